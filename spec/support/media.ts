// Files for tests. Each has bytes of its own, so that a mix-up shows.
import type { ReplyFile, ReplyInput } from '../../index.js';

export const fileOf = (name: string, mediaType: string, more: Partial<ReplyFile> = {}): ReplyFile => ({
  name,
  mediaType,
  data: new TextEncoder().encode(`the bytes of ${name}`),
  ...more,
});

export const image = (stem: string, more: Partial<ReplyFile> = {}) => fileOf(`${stem}.png`, 'image/png', more);

/** Text stays as it is, and a file becomes its event. */
export const inputsOf = (...parts: (string | ReplyFile)[]): ReplyInput[] =>
  parts.map((part) => (typeof part === 'string' ? part : { type: 'file', file: part }));

function oggPage(samplesSoFar: number, ...segments: Buffer[]) {
  const header = Buffer.alloc(27);
  header.write('OggS');
  header.writeBigInt64LE(BigInt(samplesSoFar), 6);
  header[26] = segments.length;
  return Buffer.concat([header, Buffer.from(segments.map(({ length }) => length)), ...segments]);
}

/** The pages of an Ogg file that plays so long, with no real sound in them. A player skips 312 samples. */
export const oggOf = (ms: number, codec = 'OpusHead') =>
  Buffer.concat([
    oggPage(0, Buffer.concat([Buffer.from(codec), Buffer.from([1, 1, 0x38, 1, 0x80, 0xbb, 0, 0, 0, 0, 0])])),
    oggPage(0, Buffer.from('OpusTags')),
    oggPage(-1, Buffer.alloc(255, 'OggS')),
    oggPage(312 + 48 * ms, Buffer.alloc(40), Buffer.alloc(60, 'OggS')),
  ]);

export const voice = (more: Partial<ReplyFile> = {}) =>
  fileOf('answer.ogg', 'audio/ogg; codecs=opus', { data: oggOf(2500), as: 'voice', ...more });
