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
  | { readonly type: 'tool_end'; readonly id: string };

/** A string stands for a `text_delta`. Completion ends the reply. */
export type ReplyInput = string | ReplyEvent;
