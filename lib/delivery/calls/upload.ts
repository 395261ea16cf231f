import * as E from 'fp-ts/lib/Either.js';
import { concatMap, EMPTY, map, of, type Observable, type ObservableInput } from 'rxjs';
import { isMedia, toContent, type AlbumItem, type Message, type Receipt, type ReplyFile } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import { mayBeOfExtras, type Outcome } from './outcome.js';
import { forUploading } from './retryPolicy.js';
import { idOf, withPossibleCopies, type Delivered } from './send.js';

/** A file's message, and its caption if the same call is to carry that. */
export interface FileToSend {
  readonly message: Message;
  readonly file: ReplyFile;
  readonly caption?: Message | undefined;
}

export const albumItemOf = ({ file, caption }: FileToSend): AlbumItem =>
  caption ? { file, caption: toContent(caption) } : { file };

/**
 * Uploads a file. If the platform refuses it as a picture, audio or video, sends it as a document. If it refuses the
 * caption, sends the file alone, and the receipt then has no `caption`.
 */
export function upload(
  caller: Caller,
  toSend: FileToSend,
  reply: boolean,
  asDocument = toSend.file.as === 'document',
): Delivered {
  const { file, caption } = albumItemOf(toSend);
  const options = { reply, nonce: newNonce(), ...(asDocument && { asDocument }), ...(caption && { caption }) };
  return tryUpload(caller, [toSend], () => caller.transport.upload?.(file, options)).pipe(
    concatMap((outcome) => {
      if (E.isRight(outcome)) return of(E.right(receiptOf(toSend, idOf(outcome.right.answer), outcome.right)));
      const { kind, reason, possibleCopies } = outcome.left;
      const again = (changed: FileToSend, isDocument: boolean): Delivered =>
        upload(caller, changed, reply, isDocument).pipe(withPossibleCopies(possibleCopies));
      if (toSend.caption && mayBeOfExtras(outcome.left)) return again({ ...toSend, caption: undefined }, asDocument);
      if (kind !== 'badFile' || asDocument || !isMedia(file)) return of(outcome);
      caller.absorb('sent-as-document', reason);
      return again(toSend, true);
    }),
  );
}

/** Uploads several images as one album, and gives a receipt for each. */
export function uploadAlbum(
  caller: Caller,
  images: readonly FileToSend[],
  reply: boolean,
): Observable<Outcome<Receipt[]>> {
  const items = images.map(albumItemOf);
  const options = { reply, nonce: newNonce() };
  return tryUpload(caller, images, () => caller.transport.albums?.send(items, options)).pipe(
    map(E.map((sent) => images.map((image, index) => receiptOf(image, sent.answer?.ids?.[index] ?? '', sent)))),
  );
}

interface Uploaded<Answer> {
  readonly answer: Answer | undefined;
  readonly maybeRepeated: boolean;
}

function tryUpload<Answer>(
  caller: Caller,
  files: readonly FileToSend[],
  call: () => ObservableInput<Answer> | undefined,
): Observable<Outcome<Uploaded<Answer>>> {
  const bytes = files.reduce((sum, { file }) => sum + file.data.byteLength, 0);
  return caller
    .required('upload', () => call() ?? EMPTY, forUploading(bytes))
    .pipe(
      map(({ outcome, unansweredAt }) =>
        E.isRight(outcome) ? E.right({ answer: outcome.right, maybeRepeated: unansweredAt !== undefined }) : outcome,
      ),
    );
}

const receiptOf = ({ message, caption }: FileToSend, id: string, { maybeRepeated }: Uploaded<unknown>): Receipt => ({
  message,
  id,
  maybeRepeated,
  ...(caption && { caption }),
});
