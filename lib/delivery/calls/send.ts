import * as E from 'fp-ts/lib/Either.js';
import { concatMap, identity, map, of, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import type { Button, Content, Message, Receipt, SendOptions } from '../../model/index.js';
import type { Caller } from './caller.js';
import { newNonce } from './nonce.js';
import { mayBeOfExtras, type Outcome } from './outcome.js';

/** A finished message on its way to the chat. */
export interface Outgoing {
  readonly message: Message;
  /** Whether it quotes the message that is being answered. */
  readonly reply: boolean;
  /** The buttons that a send of it should carry. Ask as late as possible, since they come after the message. */
  buttons(): readonly Button[] | undefined;
  onButtonsSent(): void;
}

export type Delivered = Observable<Outcome<Receipt>>;

/** A transport that forgets to return an id has still sent its message. */
export const idOf = (sent: { readonly id: string } | undefined): string => sent?.id ?? '';

/** Marks a receipt, since the chat may also show an earlier copy or a preview of its message. */
export const asMaybeRepeated = (outcome: Outcome<Receipt>): Outcome<Receipt> =>
  E.isRight(outcome) ? E.right({ ...outcome.right, maybeRepeated: true }) : outcome;

/** Takes into account that so many earlier sends of a message, or of its preview, were never confirmed. */
export const withPossibleCopies = (copies = 0): MonoTypeOperatorFunction<Outcome<Receipt>> =>
  copies === 0
    ? identity
    : map((outcome) =>
        E.isRight(outcome)
          ? asMaybeRepeated(outcome)
          : E.left({ ...outcome.left, possibleCopies: copies + (outcome.left.possibleCopies ?? 0) }),
      );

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
        if (E.isLeft(outcome)) return outcome;
        const maybeRepeated = unansweredAt !== undefined && !caller.remembersNonce(unansweredAt);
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
      const { kind, reason, possibleCopies } = outcome.left;
      if (buttons && mayBeOfExtras(outcome.left))
        return send(caller, outgoing, false).pipe(withPossibleCopies(possibleCopies));
      if (kind !== 'badMarkup') return of(outcome);
      caller.absorb('sent-plain', reason);
      return sendPlain(caller, outgoing).pipe(withPossibleCopies(possibleCopies));
    }),
  );
}

function sendPlain(caller: Caller, { message, reply }: Outgoing): Delivered {
  const plain = caller.markup.alternativesTo(message).plain();
  // The mention can bring an entity of its own.
  const { entities: _entities, ...content } = caller.mention.contentOf(plain);
  return sendContent(caller, plain, content, () => ({ reply, plain: true }));
}
