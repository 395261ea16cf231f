import * as E from 'fp-ts/lib/Either.js';
import { concatMap, defer, EMPTY, takeWhile, type Observable } from 'rxjs';
import { toContent, type Button, type Content, type Message, type Receipt } from '../model/index.js';
import type { Caller } from './calls/caller.js';
import type { Outcome } from './calls/outcome.js';
import { sendContent } from './calls/send.js';

/** Where some buttons go, once the messages before them have arrived. */
export interface ButtonPlace {
  /** The last message and its content as it was sent, unless it is a file, went as plain text or has buttons. */
  readonly last: { readonly id: string; readonly content: Content } | undefined;
  /** How many more messages there may be. */
  readonly room: number;
  readonly reply: boolean;
  /** Takes a status away, which would else stand above a new message and later turn into the text that follows that. */
  clearPreview(this: void): Observable<unknown>;
  onGivenUp(this: void): void;
}

/** Puts buttons under a message whose send did not carry them. It emits a receipt for each message that this takes. */
export function placeButtons(caller: Caller, buttons: readonly Button[], place: ButtonPlace): Observable<Receipt> {
  const { last, room, reply, clearPreview, onGivenUp } = place;
  const ability = caller.transport.buttons;
  const giveUp = (reason: string): Observable<never> => {
    if (ability) onGivenUp();
    if (!caller.stop.isHalted) caller.absorb('buttons-not-sent', reason);
    return EMPTY;
  };
  const sendAll = (messages: readonly Message[], carried?: readonly Button[]): Observable<Receipt> => {
    if (messages.length > room) return giveUp('maxMessages leaves no room for them.');
    return clearPreview().pipe(
      concatMap(() => messages),
      concatMap((message) =>
        sendContent(caller, message, toContent(message), () => ({ reply, ...(carried && { buttons: carried }) })),
      ),
      takeWhile((outcome: Outcome<Receipt>) => E.isRight(outcome), true),
      concatMap((outcome) => (E.isRight(outcome) ? [outcome.right] : giveUp(outcome.left.reason))),
    );
  };

  if (!ability) {
    const links = buttons.filter((button) => 'url' in button);
    giveUp('This chat has no buttons. Those with a url go as links.');
    return links.length > 0 ? sendAll(caller.markup.linkList(links)) : EMPTY;
  }
  const onTheirOwn = defer(() => sendAll(caller.markup.linkList([]), buttons));
  if (!last || !ability.add || !canCarry(caller, last.content)) return onTheirOwn;
  return caller
    .required('buttons', () => ability.add?.(last.id, last.content, buttons) ?? EMPTY)
    .pipe(
      concatMap(({ outcome }) => {
        if (E.isRight(outcome)) return EMPTY;
        return outcome.left.kind === 'stopped' ? giveUp(outcome.left.reason) : onTheirOwn;
      }),
    );
}

/** The short message that buttons go under when they need one of their own. */
export const pointerOf = ({ markup }: Caller): Message | undefined => markup.linkList([])[0];

/** Whether buttons can go under a text message. */
export const canCarry = ({ transport: { buttons } }: Caller, content: Content): boolean =>
  buttons !== undefined && (buttons.fit?.(content) ?? true);
