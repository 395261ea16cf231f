import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { ReasoningFilter } from '../lib/filters/reasoningFilter.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';

/**
 * Turns the `<think>` sections of a model's text into `reasoning_delta` events, so that only the answer is sent.
 *
 * ```text
 * tokens  -a-b-c-d-|       a: '<th', b: 'ink>Plan', c: '</think>\n\n', d: 'Hi'
 *         hideReasoning()
 * events  ---r---D-(tm|)   r: reasoning 'Plan', D: text 'Hi', t: text_end, m: message_end
 * ```
 *
 * It knows the formats of most open models, such as `<thinking>`, `[THINK]` and the channels of gpt-oss. A tag in code,
 * or one that the answer mentions or shows, stays. A section that opens in mid-answer is held until its closer, and
 * without one it was text. A closer with no opener voids the text before it, with a `text_reset`.
 *
 * On completion, text that never became a tag or a section is emitted. On an error it is dropped.
 */
export function hideReasoning(): OperatorFunction<ReplyInput, ReplyEvent> {
  return filterReply((pass) => new ReasoningFilter(pass), 'hideReasoning');
}
