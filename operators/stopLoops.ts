import { pipe, takeWhile, type OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { LoopFilter } from '../lib/filters/loopFilter.js';
import { endsLoop, type ReplyEvent, type ReplyInput } from '../lib/model/index.js';

/**
 * Stops a model that writes the same stretch over and over, before that floods the chat.
 *
 * ```text
 * tokens  -a-a-a-b-|        a: 500 characters of 'ha ', b: 'Done.'
 *         stopLoops()
 * events  -A-x---y-(tm|)    x: the rest of the first 600, y: all that was held, and 'Done.'
 *
 * tokens  -a-a-a- … -a-a-
 *         stopLoops()
 * events  -A-x--- … -(ul|)  u: text_end, cut short    l: message_end, with the finish 'loop'
 * ```
 *
 * Text is held once a stretch has come ten times, over 600 characters or more. If the text then moves on, ends or fails,
 * all of it is emitted. After 8,000 characters of repeats, in the answer or in the reasoning, it drops what it holds and
 * unsubscribes. The operators that show the text then end it with `[…]`.
 *
 * Put it after `extractImages`, since an image's data may repeat for far longer.
 */
export function stopLoops(): OperatorFunction<ReplyInput, ReplyEvent> {
  return pipe(...stopLoopsParts());
}

export const stopLoopsParts = (): [
  OperatorFunction<ReplyInput, ReplyEvent>,
  OperatorFunction<ReplyEvent, ReplyEvent>,
] => [filterReply((pass) => new LoopFilter(pass), 'stopLoops'), takeWhile((event) => !endsLoop(event), true)];
