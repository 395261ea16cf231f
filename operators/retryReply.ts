import { defer, Observable, retry, tap, type OperatorFunction, type RetryConfig } from 'rxjs';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { choice } from '../lib/support/options.js';

export interface RetryReplyConfig extends RetryConfig {
  /** Also retries once a tool has started or a text part or file has ended, which may then come twice. Default: `false`. */
  afterProgress?: boolean | undefined;
}

/** The events that a `text_reset` undoes, or that do no harm twice. */
const REPEATABLE = new Set<ReplyEvent['type']>(['text_delta', 'text_reset', 'reasoning_delta', 'source', 'held']);

/**
 * RxJS's `retry`, with a `text_reset` before each new attempt, so that its text takes the place of the broken one.
 * Put it straight after a source that makes a new request for each subscription.
 *
 * ```text
 * source  -a-#         the second time: -a-b|
 *         retryReply(1)
 * result  -a-va-b|     v: text_reset
 * ```
 *
 * Once a tool has started, or a text part or file has ended, an error passes: a new attempt would run the tool or send the
 * message again. Completion passes straight through. After the last attempt the error passes, with no reset.
 */
export function retryReply<T extends ReplyInput>(
  config: number | RetryReplyConfig = {},
): OperatorFunction<T, T | ReplyEvent> {
  const given = typeof config === 'number' ? { count: config } : config;
  knownOptions<RetryReplyConfig>(given, { count: true, delay: true, resetOnSuccess: true, afterProgress: true });
  const afterProgress = choice('afterProgress', given.afterProgress, [false, true]);

  return (source) =>
    new Observable<T | ReplyEvent>((subscriber) => {
      let attempts = 0;
      let hasText = false;
      let hasProgress = false;
      const next = (input: ReplyInput): void => {
        const type = typeof input === 'string' ? 'text_delta' : input?.type;
        hasText ||= type === 'text_delta' && input !== '';
        hasProgress ||= type === 'text_end' || type === 'message_end' ? hasText : !REPEATABLE.has(type);
      };
      // The reset and this error go past `retry`, which would take them for a success and a reason to try again.
      const error = (cause: unknown): void => {
        if (hasProgress && !afterProgress) subscriber.error(cause);
      };
      const attempt = defer(() => {
        if (attempts++ > 0) subscriber.next({ type: 'text_reset' });
        hasText = false;
        return source.pipe(tap<T>({ next, error }));
      });
      return attempt.pipe(retry(given)).subscribe(subscriber);
    });
}
