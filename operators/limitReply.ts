import { noop, type MonoTypeOperatorFunction } from 'rxjs';
import type { ReplyInput } from '../lib/model/index.js';
import { LimitError } from '../lib/reply/limitError.js';
import { joinable } from '../lib/support/join.js';

/** Each is many times what a long agent's turn needs. */
const LIMITS = {
  'characters of answer': 4_000_000,
  'characters of reasoning': 20_000_000,
  'events other than text': 50_000,
};

/**
 * Fails a reply that does not end: past 4 million characters of answer, 20 million of reasoning, or 50,000 other events,
 * such as the ends of text parts, tool calls and files.
 *
 * ```text
 * source  -a-b-c-d-    c: the token that passes a limit
 *         limitReply()
 * result  -a-b-#
 * ```
 *
 * Completion and errors pass straight through.
 */
export function limitReply<T extends ReplyInput>(): MonoTypeOperatorFunction<T> {
  return joinable<T, T>(({ emit }) => {
    const left = { ...LIMITS };
    const use = (what: keyof typeof LIMITS, amount: number): void => {
      left[what] -= amount;
      if (left[what] < 0) throw new LimitError(LIMITS[what], what);
    };

    return {
      next(input) {
        const event: ReplyInput = input;
        if (typeof event === 'string') use('characters of answer', event.length);
        else if (event?.type === 'text_delta') use('characters of answer', event.text.length);
        else if (event?.type === 'reasoning_delta') use('characters of reasoning', event.text.length);
        else if (event?.type !== 'held') use('events other than text', 1);
        emit(input);
      },
      flush: noop,
    };
  });
}
