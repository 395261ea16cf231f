import { asyncScheduler, Observable, type SchedulerLike, type Subscription } from 'rxjs';
import { knownOptions } from '../lib/support/knownOptions.js';
import { count, type Options } from '../lib/support/options.js';

export type StreamTokensOptions = Options<{
  /** Default 60. With `Infinity` the whole text comes on subscription. */
  tokensPerSecond: number;
  /** Code points in a token. Default 4. */
  tokenChars: number;
}>;

/**
 * Emits `text` as a model would write it, in small tokens at a steady speed, and completes with the last one.
 *
 * ```text
 * streamTokens('Hello, world', { tokensPerSecond: 250 })
 * ----a---b---(c|)      a = 'Hell', b = 'o, w', c = 'orld'
 * ```
 */
export function streamTokens(
  text: string,
  options: StreamTokensOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): Observable<string> {
  knownOptions(options, { tokensPerSecond: true, tokenChars: true });
  const tokensPerSecond = count('tokensPerSecond', options.tokensPerSecond ?? 60);
  const tokenChars = Math.min(count('tokenChars', options.tokenChars ?? 4), text.length);
  const tokens = text.match(new RegExp(`.{1,${tokenChars || 1}}`, 'gsu')) ?? [];

  return new Observable((subscriber) => {
    const start = scheduler.now();
    let sent = 0;
    let timer: Subscription | undefined;

    // Counting from the start keeps the speed right when timers run late or tokens come faster than timers can.
    const emitDue = (): void => {
      for (let token = tokens[sent]; token !== undefined && !subscriber.closed; token = tokens[++sent]) {
        const wait = start + Math.round(((sent + 1) * 1000) / tokensPerSecond) - scheduler.now();
        if (wait > 0) {
          // A new action each time: one that reschedules itself overflows the stack on virtual time.
          timer = scheduler.schedule(emitDue, wait);
          return;
        }
        subscriber.next(token);
      }
      subscriber.complete();
    };

    emitDue();
    return () => timer?.unsubscribe();
  });
}
