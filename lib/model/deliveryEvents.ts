import type { CallName, Failure } from './transport.js';

/** What happens while a reply is delivered. Times are in milliseconds, and a `reason` holds no secret. */
export type DeliveryEvent =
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
  /** The last event. `seen` is the Markdown of what the chat shows, and `stopped` whether anything was cut short. */
  | { readonly type: 'settled'; readonly seen: string; readonly stopped: boolean };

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
  readonly code:
    | 'sent-plain'
    | 'sent-smaller'
    | 'sent-as-document'
    | 'sent-as-file'
    | 'file-not-sent'
    | 'buttons-not-sent'
    | 'draft-dropped'
    | 'preview-fallback'
    | 'preview-replaced'
    | 'preview-left'
    | 'stream-ended'
    | 'typing-failed'
    | 'not-replaced'
    | 'unconfirmed'
    | 'stalled'
    | 'stopped';
  readonly reason: string;
}
