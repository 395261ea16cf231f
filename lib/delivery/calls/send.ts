import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import { toContent, type Message, type Receipt, type SendOptions } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import type { Outcome, Setback } from './outcome.js';

/** The refusals that a message's buttons may have caused. */
const MAY_BE_BUTTONS = new Set<Setback['kind']>(['fatal', 'badMarkup', 'tooLong']);

/** A transport that forgets to return an id has still sent its message. */
export const idOf = (sent: { readonly id: string } | undefined): string => sent?.id ?? '';

/** Marks a receipt when the chat may also show an earlier copy. */
export const flaggedIf = (isRepeated: () => boolean): MonoTypeOperatorFunction<Outcome<Receipt>> =>
  map(E.map((receipt) => (isRepeated() ? { ...receipt, maybeRepeated: true } : receipt)));

/** Sends a new message in one form. Its options are chosen when its turn first comes, and kept for every try. */
export function sendOnce(
  caller: Caller,
  message: Message,
  choose: () => Omit<SendOptions, 'nonce'>,
): Observable<Outcome<Receipt>> {
  let options: SendOptions | undefined;
  return caller
    .insist('send', () => caller.transport.send(toContent(message), (options ??= { ...choose(), nonce: newNonce() })))
    .pipe(
      map(({ outcome, doubtedAt }) => {
        const mayHaveArrived = doubtedAt !== undefined;
        if (E.isLeft(outcome)) return E.left({ ...outcome.left, mayHaveArrived });
        const maybeRepeated = mayHaveArrived && !caller.remembersNonce(doubtedAt);
        return E.right({ message, id: idOf(outcome.right), maybeRepeated });
      }),
    );
}

/** Sends a new message. If the platform refuses it, leaves its buttons off, and if it refuses the markup, that too. */
export function send(caller: Caller, message: Message, reply: boolean): Observable<Outcome<Receipt>> {
  const attempt = (form: Message, step: 'whole' | 'bare' | 'plain'): Observable<Outcome<Receipt>> => {
    let buttons: SendOptions['buttons'];
    const choose = (): Omit<SendOptions, 'nonce'> => {
      if (step === 'whole') buttons = caller.cargo?.buttonsFor(form);
      return { reply, ...(buttons && { buttons }), ...(step === 'plain' && { plain: true }) };
    };
    return sendOnce(caller, form, choose).pipe(
      concatMap((outcome) => {
        if (E.isRight(outcome)) {
          if (buttons) caller.cargo?.onCarried();
          return of(outcome);
        }
        const { kind, reason, mayHaveArrived = false } = outcome.left;
        if (buttons && MAY_BE_BUTTONS.has(kind)) return attempt(form, 'bare').pipe(flaggedIf(() => mayHaveArrived));
        if (kind !== 'badMarkup' || step === 'plain') return of(outcome);
        caller.absorb('sent-plain', reason);
        return attempt(caller.origins.originOf(form).plain(), 'plain').pipe(flaggedIf(() => mayHaveArrived));
      }),
    );
  };
  return attempt(message, 'whole');
}
