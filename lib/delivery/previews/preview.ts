import * as E from 'fp-ts/lib/Either.js';
import type { Observable } from 'rxjs';
import type { Draft, Message, Receipt, Update } from '../../model/index.js';
import type { Outcome } from '../calls/outcome.js';

/** What to do after a try at showing a draft: nothing, or another try at once or in a moment. */
export type Verdict = 'done' | 'again' | 'soon';

/** What the chat has of the message being written. */
export type Presence =
  | 'absent'
  /** The reader sees a draft that is no message. */
  | 'floating'
  /** A call is in flight whose result `close` needs, so it is awaited even if the reply is left. */
  | 'opening'
  | 'posted'
  /** It was sent with no answer. That can be repeated safely, but not for long. */
  | 'unconfirmed'
  /** It is out of reach: deleted by the reader, or sent with no answer for good. */
  | 'lost';

/** What a message in the chat shows of one that is not finished. If partial, that is only its settled start. */
export interface Shown {
  readonly update: Update;
  readonly isPartial: boolean;
}

export const isStatus = (shown: Shown | undefined): boolean =>
  shown?.update.type === 'draft' && shown.update.status === true;

/** How a reply ends. */
export interface Closing {
  /** What the preview shows is no longer part of the reply. */
  readonly isOutdated: boolean;
  /** The source completed, and all of it has arrived. */
  readonly isWhole: boolean;
}

/** One way to show a message while it is being written. Each step makes its calls one after another. */
export interface Preview {
  /** What it is called in a note. */
  readonly name: string;
  /** How long it may stand before it must be shown again. */
  readonly refreshMs?: number;
  readonly presence: Presence;
  readonly shown?: Shown | undefined;
  /** Whether it can hold no further message. */
  readonly isSpent?: boolean;
  /** Makes at most one call towards showing the newest draft, which it reads only when the call's turn has come. */
  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>>;
  /** Puts the message in the preview's place. */
  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>>;
  /** Takes the preview away, for a message that cannot take its place. It emits once. */
  clear(): Observable<unknown>;
  /** Leaves nothing open, and nothing that only told of work in progress or that is outdated. */
  close(closing: Closing): Observable<unknown>;
  /** Gives up what other replies need, until it is next shown. */
  rest?(): void;
}

export const DONE: Outcome<Verdict> = E.right('done');
export const AGAIN: Outcome<Verdict> = E.right('again');
export const SOON: Outcome<Verdict> = E.right('soon');

export const NO_ANSWER = 'It was sent with no answer.';
