import * as E from 'fp-ts/lib/Either.js';
import type { Observable } from 'rxjs';
import type { Draft, Receipt, Update } from '../../model/index.js';
import type { Outcome } from '../calls/outcome.js';
import type { Outgoing } from '../calls/send.js';

/** What to do after a try at showing a draft: nothing, or another try at once or in a moment. */
export type NextTry = 'done' | 'again' | 'soon';

/** What the chat has of the message being written. */
export type Presence =
  /** The chat has nothing of it. */
  | 'absent'
  /** The reader sees the platform's own draft, which is not a message. */
  | 'nativeDraft'
  /** A call is in flight whose result `close` needs, so it is awaited even if the reply is left. */
  | 'opening'
  /** It is a message in the chat, whose id is known. */
  | 'posted'
  /** It was sent with no answer. For a short time, the same nonce makes it safe to send again. */
  | 'unconfirmed'
  /** The reader deleted it, or it was sent with no answer and its id can no longer be learnt. */
  | 'lost';

/** The update that a preview shows. If `isPartial`, it shows only the start that later drafts are likely to keep. */
export interface Shown {
  /** The id of the preview's message. */
  readonly id: string;
  readonly update: Update;
  readonly isPartial: boolean;
}

export const isStatus = (shown: Shown | undefined): boolean =>
  shown?.update.type === 'draft' && shown.update.status === true;

/** How a reply ends. */
export interface Closing {
  /** What the preview shows is no longer part of the reply. */
  readonly isOutdated: boolean;
  /** Whether any finished message or file of the reply is in the chat. */
  readonly hasDelivered: boolean;
}

/** One way to show a message while it is being written. Each step makes its calls one after another. */
export interface Preview {
  /** What it is called in a note. */
  readonly name: string;
  /** How long it may stand before it must be shown again. */
  readonly refreshMs?: number;
  readonly presence: Presence;
  readonly shown?: Shown | undefined;
  /** Whether later messages must use the next kind of preview. */
  readonly isUsedUp?: boolean;
  /** Makes at most one call towards showing the newest draft, which it reads only when the call starts. */
  show(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>>;
  /** Puts the message in the preview's place. */
  finish(outgoing: Outgoing): Observable<Outcome<Receipt>>;
  /** Takes the preview away, for a message that cannot take its place. It emits once. */
  clear(): Observable<unknown>;
  /** Stops any stream, and removes a status or an outdated preview. */
  close(closing: Closing): Observable<unknown>;
  /** Lets other replies use the chat's one native draft, until this preview is next shown. */
  release?(): void;
}

export const DONE: Outcome<NextTry> = E.right('done');
export const AGAIN: Outcome<NextTry> = E.right('again');
export const SOON: Outcome<NextTry> = E.right('soon');

export const NO_ANSWER = 'It was sent with no answer.';
export const NOT_KNOWN = 'What its preview shows is not known.';
export const CANNOT_REMOVE = 'This chat cannot remove a message.';
