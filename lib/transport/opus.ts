// Opus in an Ogg file is what most platforms take as a voice message. The format is in RFC 7845 and RFC 3533.
import type { ReplyFile } from '../model/files.js';
import { baseTypeOf } from '../model/mediaType.js';

/** Where things are in a page's header. The sizes of its segments follow their count, and its data follows those. */
const SAMPLES_SO_FAR_AT = 6;
const SEGMENT_COUNT_AT = 26;
const HEADER_BYTES = 27;
/** The first page has one segment, which names the codec and says how many samples a player skips. */
const CODEC_AT = HEADER_BYTES + 1;
const SKIPPED_AT = CODEC_AT + 10;
const SAMPLES_PER_MS = 48;

const hasAt = (data: Uint8Array, at: number, text: string): boolean =>
  String.fromCharCode(...data.subarray(at, at + text.length)) === text;

/** Whether a file is Ogg audio in Opus. Vorbis has the same media type, so the first bytes are asked too. */
export const isOpus = (file: ReplyFile): boolean =>
  /^audio\/(?:ogg|opus)$/.test(baseTypeOf(file)) &&
  (!hasAt(file.data, 0, 'OggS') || hasAt(file.data, CODEC_AT, 'OpusHead'));

/** How long an Ogg Opus file plays, if it is one and says so. */
export function opusDurationMs({ data }: ReplyFile): number | undefined {
  if (!hasAt(data, CODEC_AT, 'OpusHead') || data.length < SKIPPED_AT + 2) return undefined;
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  let samples = 0;
  for (let page = 0; page + HEADER_BYTES <= data.length && hasAt(data, page, 'OggS');) {
    // A page in which no packet ends says -1.
    samples = Math.max(samples, Number(view.getBigInt64(page + SAMPLES_SO_FAR_AT, true)));
    const start = page + HEADER_BYTES + view.getUint8(page + SEGMENT_COUNT_AT);
    page = data.subarray(page + HEADER_BYTES, start).reduce((end, size) => end + size, start);
  }
  const ms = Math.round((samples - view.getUint16(SKIPPED_AT, true)) / SAMPLES_PER_MS);
  return ms > 0 ? ms : undefined;
}
