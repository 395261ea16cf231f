import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import type { Button, Content, Message, Receipt, SendOptions } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import type { CallFailure, Outcome } from './outcome.js';

/** A finished message on its way to the chat. */
export interface Outgoing {
  readonly message: Message;
  /** Whether it quotes the message that is being answered. */
  readonly reply: boolean;
  /** The buttons that a send of it should carry. Ask as late as possible, since only the reply's last message has them. */
  buttons(): readonly Button[] | undefined;
  onButtonsSent(): void;
}

type Delivered = Observable<Outcome<Receipt>>;

/** The refusals that a message's buttons may have caused. */
const MAY_BE_BUTTONS = new Set<CallFailure['kind']>(['fatal', 'badMarkup', 'tooLong']);

/** A transport that forgets to return an id has still sent its message. */
export const idOf = (sent: { readonly id: string } | undefined): string => sent?.id ?? '';

/** Marks a receipt when the chat may also show an earlier copy. */
export const flaggedIf = (isRepeated: () => boolean): MonoTypeOperatorFunction<Outcome<Receipt>> =>
  map(E.map((receipt) => (isRepeated() ? { ...receipt, maybeRepeated: true } : receipt)));

/** Sends `content` as a new message. Its options are chosen when the first try starts, and kept for every other. */
export function sendContent(
  caller: Caller,
  message: Message,
  content: Content,
  choose: () => Omit<SendOptions, 'nonce'>,
): Delivered {
  let options: SendOptions | undefined;
  return caller
    .required('send', () => caller.transport.send(content, (options ??= { ...choose(), nonce: newNonce() })))
    .pipe(
      map(({ outcome, unansweredAt }) => {
        const mayHaveArrived = unansweredAt !== undefined;
        if (E.isLeft(outcome)) return E.left({ ...outcome.left, mayHaveArrived });
        const maybeRepeated = mayHaveArrived && !caller.remembersNonce(unansweredAt);
        return E.right({ message, id: idOf(outcome.right), maybeRepeated });
      }),
    );
}

/** Sends a new message. If the platform refuses it, tries without its buttons, and then without its markup. */
export function send(caller: Caller, outgoing: Outgoing, mayHaveButtons = true): Delivered {
  const { message, reply } = outgoing;
  let buttons: SendOptions['buttons'];
  const choose = (): Omit<SendOptions, 'nonce'> => {
    if (mayHaveButtons) buttons = outgoing.buttons();
    return { reply, ...(buttons && { buttons }) };
  };
  return sendContent(caller, message, caller.mention.contentOf(message), choose).pipe(
    concatMap((outcome) => {
      if (E.isRight(outcome)) {
        if (buttons) outgoing.onButtonsSent();
        return of(outcome);
      }
      const { kind, reason, mayHaveArrived = false } = outcome.left;
      const flagged = flaggedIf(() => mayHaveArrived);
      if (buttons && MAY_BE_BUTTONS.has(kind)) return send(caller, outgoing, false).pipe(flagged);
      if (kind !== 'badMarkup') return of(outcome);
      caller.absorb('sent-plain', reason);
      return sendPlain(caller, outgoing).pipe(flagged);
    }),
  );
}

function sendPlain(caller: Caller, { message, reply }: Outgoing): Delivered {
  const plain = caller.origins.alternativesTo(message).plain();
  // The mention can bring an entity of its own.
  const { entities: _entities, ...content } = caller.mention.contentOf(plain);
  return sendContent(caller, plain, content, () => ({ reply, plain: true }));
}
