import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import { toContent, type Message, type Receipt } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import type { Outcome } from './outcome.js';

/** A transport that forgets to return an id has still sent its message. */
export const idOf = (sent: { readonly id: string } | undefined): string => sent?.id ?? '';

/** Marks a receipt when the chat may also show an earlier copy. */
export const flaggedIf = (isRepeated: () => boolean): MonoTypeOperatorFunction<Outcome<Receipt>> =>
  map(E.map((receipt) => (isRepeated() ? { ...receipt, maybeRepeated: true } : receipt)));

/** Sends a new message. If the platform refuses its markup, sends it as plain text. */
export function send(caller: Caller, message: Message, reply: boolean, plain?: true): Observable<Outcome<Receipt>> {
  const { transport, origins } = caller;
  const options = { reply, nonce: newNonce(), ...(plain && { plain }) };
  return caller
    .insist('send', () => transport.send(toContent(message), options))
    .pipe(
      concatMap(({ outcome, doubtedAt }) => {
        const mayHaveArrived = doubtedAt !== undefined;
        if (E.isRight(outcome)) {
          const maybeRepeated = mayHaveArrived && !caller.remembersNonce(doubtedAt);
          return of(E.right({ message, id: idOf(outcome.right), maybeRepeated }));
        }
        if (outcome.left.kind !== 'badMarkup' || plain) return of(outcome);
        caller.absorb('sent-plain', outcome.left.reason);
        return send(caller, origins.originOf(message).plain(), reply, true).pipe(flaggedIf(() => mayHaveArrived));
      }),
    );
}
