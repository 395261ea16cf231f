import type { AbsorbedCode, Note } from './notes.js';
import type { CallName, Failure } from './transport.js';

/** What happens while a reply is delivered. Times are in milliseconds, and a `reason` holds no secret. */
export type DeliveryEvent = EventDetails & {
  /** The `replyId` option, or else a random id. */
  readonly reply: string;
  /** The transport's `conversation`, if it has one. */
  readonly conversation?: string;
};

/** What cut a reply short. An unsubscribe counts as `cancel`, and `reader` is the platform's own stop button. */
export type StoppedBy = 'signal' | 'cancel' | 'interrupt' | 'reader';

/** An event, before the ids of its reply are added. */
export type EventDetails =
  | CallEvent
  /** A call was held up for `ms` by the budget, or the reply by those before it in its conversation. */
  | { readonly type: 'wait'; readonly cause: 'budget'; readonly call: CallName; readonly ms: number }
  | { readonly type: 'wait'; readonly cause: 'overlap'; readonly ms: number }
  /** A call is not made again for `ms`, because the platform asked for that or because it failed. */
  | { readonly type: 'wait'; readonly cause: 'rate-limit'; readonly call: CallName; readonly ms: number }
  | BackOffEvent
  /** The chat has a message that is not finished. Until it is `removed`, its id is one for `replace` after a crash. */
  | { readonly type: 'preview'; readonly id: string }
  | { readonly type: 'message'; readonly id: string; readonly maybeRepeated: boolean }
  | { readonly type: 'removed'; readonly id: string }
  | AbsorbedEvent
  /** What `onNote` is told. */
  | ({ readonly type: 'note' } & Note)
  /** The filter named `by` removed so many characters. The text is left out, since events get logged. */
  | { readonly type: 'filtered'; readonly by: string; readonly chars: number }
  | SettledEvent;

/** The last event. */
interface SettledEvent {
  readonly type: 'settled';
  /** The Markdown of what the chat shows. */
  readonly seen: string;
  /** Whether anything was cut short. */
  readonly stopped: boolean;
  /** Present exactly when `stopped`. Of several stops, it is the first. */
  readonly stoppedBy?: StoppedBy;
}

/** A call has ended, after `ms`. */
interface CallEvent {
  readonly type: 'call';
  readonly call: CallName;
  readonly outcome: 'ok' | Exclude<Failure['kind'], 'unchanged'>;
  readonly ms: number;
  /** 1 for the first try. */
  readonly attempt: number;
}

interface BackOffEvent {
  readonly type: 'wait';
  readonly cause: 'back-off';
  readonly call: CallName;
  readonly ms: number;
  readonly reason: string;
}

/** Something did not go as planned, and the reply went on, or ended, another way. */
export interface AbsorbedEvent {
  readonly type: 'absorbed';
  readonly code: AbsorbedCode;
  readonly reason: string;
}
