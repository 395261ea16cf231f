import { catchError, defer, map, of, tap, throwError, type Observable } from 'rxjs';
import { KnownFailure, type ReplyFile } from '../../lib/transport/index.js';
import { postMedia } from './cloudApi.js';
import type { WhatsAppSettings } from './options.js';

const MB = 1024 * 1024;
const LARGEST_PICTURE = 5 * MB;
const LARGEST_FILE = 100 * MB;
const PICTURE = /^image\/(png|jpeg)$/;
/** Of all the kinds of text, WhatsApp takes only `text/plain`. */
const TEXT = /^text\/|[/+-](json|ndjson|xml|yaml|toml|sql|javascript|typescript|sh)$/;

/** The file's bytes were not stored, so no message was made. */
export class NotStored extends Error {}

/** Without parameters, such as a charset. */
const essence = ({ mediaType }: ReplyFile): string => mediaType.replace(/;.*/s, '').trim().toLowerCase();

/** Gives a function that stores a file with Meta, and emits its id. A file whose message is tried again is stored once. */
export function mediaStore(settings: WhatsAppSettings): (file: ReplyFile) => Observable<string> {
  const ids = new WeakMap<ReplyFile, string>();
  return (file) =>
    defer(() => {
      if (file.data.length > LARGEST_FILE)
        throw new KnownFailure({ kind: 'badFile', reason: `WhatsApp takes no file over ${LARGEST_FILE / MB} MB.` });
      const stored = ids.get(file);
      if (stored) return of(stored);
      const type = TEXT.test(essence(file)) ? 'text/plain' : essence(file);
      return postMedia(settings, new Blob([file.data as Uint8Array<ArrayBuffer>], { type }), file.name).pipe(
        map(({ id }) => {
          if (!id) throw new Error("WhatsApp's answer holds no media id.");
          return id;
        }),
        tap((id) => ids.set(file, id)),
        catchError((cause: unknown) => throwError(() => new NotStored('WhatsApp did not store the file.', { cause }))),
      );
    });
}

export const mediaMessage = (file: ReplyFile, id: string, asDocument = false): object =>
  !asDocument && PICTURE.test(essence(file)) && file.data.length <= LARGEST_PICTURE
    ? { type: 'image', image: { id } }
    : { type: 'document', document: { id, filename: file.name } };
