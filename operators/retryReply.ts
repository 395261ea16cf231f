import { defer, Observable, retry, type OperatorFunction, type RetryConfig } from 'rxjs';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';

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
 * Text parts that had ended stay. Completion passes straight through. After the last attempt the error passes, with no reset.
 */
export function retryReply<T extends ReplyInput>(
  config: number | RetryConfig = {},
): OperatorFunction<T, T | ReplyEvent> {
  const settings = typeof config === 'number' ? { count: config } : config;
  knownOptions<RetryConfig>(settings, { count: true, delay: true, resetOnSuccess: true });

  return (source) =>
    new Observable<T | ReplyEvent>((subscriber) => {
      let attempts = 0;
      const attempt = defer(() => {
        // The reset goes past `retry`, which would take it for a success.
        if (attempts++ > 0) subscriber.next({ type: 'text_reset' });
        return source;
      });
      return attempt.pipe(retry(settings)).subscribe(subscriber);
    });
}
