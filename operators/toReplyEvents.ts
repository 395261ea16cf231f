import type { OperatorFunction } from 'rxjs';
import { readReply, type ReplyEvent, type ReplyInput } from '../lib/model/index.js';
import { operate } from '../lib/support/operate.js';

/**
 * Turns strings into `text_delta` events and makes every implied event explicit, so that a custom operator has one
 * shape of stream to handle. Empty text is dropped, and so is a `text_end` that follows no text.
 *
 * ```text
 * source  --a--b--s-----c--|       a, b, c: strings     s: tool_start
 * result  --A--B--(ts)--C--(tm|)   A, B, C: text_delta  t: text_end   m: message_end
 * ```
 *
 * On completion it ends the open text part and message. On an error it does the same, so that an operator which
 * flushes at those events loses nothing, and then passes the error on.
 */
export function toReplyEvents(): OperatorFunction<ReplyInput, ReplyEvent> {
  return operate(({ emit }) => readReply({ text: (text) => emit({ type: 'text_delta', text }), signal: emit }));
}
