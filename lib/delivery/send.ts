import * as E from 'fp-ts/lib/Either.js';
import { concatMap, of } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Message } from '../types.js';
import { newNonce } from './caller.js';
import type { Caller, Outcome } from './caller.js';
import { withoutEntities } from './salvage.js';
import type { Receipt } from './transport.js';

/** A transport that forgets to return an id has still sent its message. */
export const idOf = (sent: { readonly id: string } | undefined): string => sent?.id ?? '';

/** Sends a new message. If the platform refuses its markup, sends it as plain text. */
export function send(caller: Caller, message: Message, reply: boolean, plain?: true): Observable<Outcome<Receipt>> {
  const { transport, onNote } = caller;
  const options = { reply, nonce: newNonce(), ...(plain && { plain }) };
  const { type: _type, ...content } = message;
  return caller
    .insist('send', () => transport.send(content, options))
    .pipe(
      concatMap(({ outcome, doubtedAt }) => {
        if (E.isRight(outcome)) {
          const maybeRepeated = doubtedAt !== undefined && !caller.remembersNonce(doubtedAt);
          return of(E.right({ message, id: idOf(outcome.right), maybeRepeated }));
        }
        if (outcome.left.kind !== 'badMarkup' || plain) return of(outcome);
        onNote({
          code: 'sent-plain',
          message: `The markup was refused, so the message goes as plain text: ${outcome.left.reason}`,
        });
        return send(caller, withoutEntities(message), reply, true);
      }),
    );
}
