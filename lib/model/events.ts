import type { ReplyFile } from './files.js';

/** What a model does while it replies. */
export type ReplyEvent =
  | { readonly type: 'text_delta'; readonly text: string }
  /** A text part is complete. */
  | { readonly type: 'text_end' }
  /** The open text part is void. Text that follows begins it afresh. */
  | { readonly type: 'text_reset' }
  /** One model response is complete; an agent loop has several. Implies `text_end`. An ordinary end has no `finish`. */
  | { readonly type: 'message_end'; readonly finish?: 'length' | 'refusal' }
  | { readonly type: 'reasoning_delta'; readonly text: string }
  /** Implies `text_end`. */
  | { readonly type: 'tool_start'; readonly id: string; readonly name: string }
  /** A tool call's arguments are complete. */
  | { readonly type: 'tool_input'; readonly id: string; readonly input: unknown }
  | { readonly type: 'tool_end'; readonly id: string }
  /** Implies `text_end`. */
  | { readonly type: 'file'; readonly file: ReplyFile }
  /** Backs the text before it. */
  | { readonly type: 'source'; readonly url: string; readonly title?: string }
  /** The reader should have seen something that no message can carry. `what` names it, and quotes no model text. */
  | { readonly type: 'unsendable'; readonly what: string };

/** A string stands for a `text_delta`. Completion ends the reply. */
export type ReplyInput = string | ReplyEvent;
