import { catchError, defer, map, of, tap, throwError, type Observable } from 'rxjs';
import {
  baseTypeOf,
  isOpus,
  KnownFailure,
  type Content,
  type ReplyFile,
  type UploadOptions,
} from '../../lib/transport/index.js';
import { postMedia } from './cloudApi.js';
import type { WhatsAppSettings } from './options.js';

const MB = 1024 * 1024;
const LARGEST_PICTURE = 5 * MB;
const LARGEST_PLAYABLE = 16 * MB;
const LARGEST_FILE = 100 * MB;
const LONGEST_CAPTION = 1024;
const PICTURE = /^image\/(png|jpeg)$/;
const VIDEO = /^video\/(mp4|3gpp)$/;
const AUDIO = /^audio\/(aac|amr|mpeg|mp4)$/;
/** Of all the kinds of text, WhatsApp takes only `text/plain`. */
const TEXT = /^text\/|[/+-](json|ndjson|xml|yaml|toml|sql|javascript|typescript|sh)$/;

/** The file's bytes were not stored, so no message was made. */
export class NotStored extends Error {}

/** Meta knows each type by one name only. */
export function typeOf(file: ReplyFile): string {
  const type = baseTypeOf(file);
  if (isOpus(file)) return 'audio/ogg';
  if (TEXT.test(type)) return 'text/plain';
  return type.replace(/^audio\/mp3$/, 'audio/mpeg').replace(/^audio\/(x-)?m4a$/, 'audio/mp4');
}

export function kindOf(file: ReplyFile): 'image' | 'video' | 'audio' | 'document' {
  const [type, bytes] = [typeOf(file), file.data.length];
  if (file.as === 'document' || bytes > LARGEST_PLAYABLE) return 'document';
  if (PICTURE.test(type) && bytes <= LARGEST_PICTURE) return 'image';
  if (VIDEO.test(type)) return 'video';
  return AUDIO.test(type) || isOpus(file) ? 'audio' : 'document';
}

/** Gives a function that stores a file with Meta, and emits its id. A file whose message is tried again is stored once. */
export function mediaStore(settings: WhatsAppSettings): (file: ReplyFile) => Observable<string> {
  const ids = new WeakMap<ReplyFile, string>();
  return (file) =>
    defer(() => {
      if (file.data.length > LARGEST_FILE)
        throw new KnownFailure({ kind: 'badFile', reason: `WhatsApp takes no file over ${LARGEST_FILE / MB} MB.` });
      const stored = ids.get(file);
      if (stored) return of(stored);
      return postMedia(settings, { ...file, mediaType: typeOf(file) }).pipe(
        map(({ id }) => {
          if (!id) throw new Error("WhatsApp's answer holds no media id.");
          return id;
        }),
        tap((id) => ids.set(file, id)),
        catchError((cause: unknown) => throwError(() => new NotStored('WhatsApp did not store the file.', { cause }))),
      );
    });
}

export const captionFits = ({ text }: Content, file: ReplyFile): boolean =>
  text.length <= LONGEST_CAPTION && kindOf(file) !== 'audio';

export function mediaMessage(file: ReplyFile, id: string, { asDocument, caption }: UploadOptions): object {
  const type = asDocument ? 'document' : kindOf(file);
  const media = {
    id,
    ...(caption && { caption: caption.text }),
    ...(type === 'document' && { filename: file.name }),
    ...(type === 'audio' && file.as === 'voice' && isOpus(file) && { voice: true }),
  };
  return { type, [type]: media };
}
