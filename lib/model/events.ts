import type { Approval, Button, ReplyFile } from './files.js';

/** A text part is complete. If it was `cutShort`, it may end in the middle of a tag, a link or other markup. */
export interface TextEnd {
  readonly type: 'text_end';
  readonly cutShort?: true;
  /** The provider marked the part as a working note, such as "Let me look", and not as the answer. */
  readonly commentary?: true;
}

/** One model response is complete; an agent loop has several. Implies `text_end`. */
export interface MessageEnd {
  readonly type: 'message_end';
  /** Why the response is not whole. An ordinary end has none. */
  readonly finish?: 'length' | 'refusal' | 'stopped' | 'loop';
  /** A time-out stopped it, and not the reader, who is therefore shown that something is missing. */
  readonly timedOut?: true;
  /** A filter removed the answer on purpose, such as `NO_REPLY`, so its absence is no error. */
  readonly silent?: true;
  /** How many characters each filter has removed since its last report. */
  readonly filtered?: readonly { readonly by: string; readonly chars: number }[];
}

/** What a model does while it replies. */
export type ModelEvent =
  | { readonly type: 'text_delta'; readonly text: string }
  | TextEnd
  /** The open text part is void. Text that follows begins it afresh. */
  | { readonly type: 'text_reset' }
  | MessageEnd
  | { readonly type: 'reasoning_delta'; readonly text: string }
  /** Implies `text_end`. */
  | { readonly type: 'tool_start'; readonly id: string; readonly name: string }
  /** A tool call's arguments are complete. */
  | { readonly type: 'tool_input'; readonly id: string; readonly input: unknown }
  /** What a running tool says of itself, such as "3 of 10 files". It replaces what the tool said before. */
  | { readonly type: 'tool_progress'; readonly id: string; readonly text: string }
  /** With `error`, the tool failed or was denied. */
  | { readonly type: 'tool_end'; readonly id: string; readonly error?: true }
  /** `toolId` names the tool call that waits, where that has another id. */
  | ({ readonly type: 'approval'; readonly toolId?: string } & Approval)
  /** They go under the text before them, and later text begins a new message. Implies `text_end`. */
  | { readonly type: 'buttons'; readonly buttons: readonly Button[] }
  /** Implies `text_end`. */
  | { readonly type: 'file'; readonly file: ReplyFile }
  /** Backs the text before it. */
  | { readonly type: 'source'; readonly url: string; readonly title?: string }
  /** The reader should have seen something that no message can carry. `what` names it, and quotes no model text. */
  | { readonly type: 'unsendable'; readonly what: string };

type Held<Event> = Event extends ModelEvent
  ? Omit<Event, 'type'> & { readonly type: 'held'; readonly as: Event['type'] }
  : never;

/**
 * A copy of an event that `finalAnswerOnly` is holding back, such as `{ type: 'held', as: 'text_delta', text }`. A stop
 * unsubscribes from that operator, so `wrapUp` keeps these copies and ends the reply with them. Nothing else shows them.
 */
export type HeldEvent = Held<ModelEvent>;

export type ReplyEvent = ModelEvent | HeldEvent;

/** A string stands for a `text_delta`. Completion ends the reply. */
export type ReplyInput = string | ReplyEvent;
