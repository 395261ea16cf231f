import * as E from 'fp-ts/lib/Either.js';
import { concatMap, EMPTY, of, type Observable } from 'rxjs';
import type { Message, Receipt, ReplyFile } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import type { Outcome } from './outcome.js';
import { forUploading } from './retryPolicy.js';
import { idOf } from './send.js';

/** Uploads a file. If the platform refuses an image as a picture, sends it as a document. */
export function upload(
  caller: Caller,
  message: Message,
  file: ReplyFile,
  reply: boolean,
): Observable<Outcome<Receipt>> {
  const attempt = (wasUnanswered: boolean, asDocument?: true): Observable<Outcome<Receipt>> => {
    const options = { reply, nonce: newNonce(), ...(asDocument && { asDocument }) };
    return caller
      .required('upload', () => caller.transport.upload?.(file, options) ?? EMPTY, forUploading(file.data.byteLength))
      .pipe(
        concatMap(({ outcome, unansweredAt }) => {
          const maybeRepeated = wasUnanswered || unansweredAt !== undefined;
          if (E.isRight(outcome)) return of(E.right({ message, id: idOf(outcome.right), maybeRepeated }));
          if (outcome.left.kind !== 'badFile' || asDocument || !file.mediaType.startsWith('image/'))
            return of(E.left({ ...outcome.left, mayHaveArrived: maybeRepeated }));
          caller.absorb('sent-as-document', outcome.left.reason);
          return attempt(maybeRepeated, true);
        }),
      );
  };
  return attempt(false);
}
