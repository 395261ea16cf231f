import { concat, defer, EMPTY, of, takeUntil, tap, type MonoTypeOperatorFunction } from 'rxjs';
import { BROKEN_OFF, type ReplyInput } from '../lib/model/index.js';
import { aborts } from '../lib/support/aborts.js';

/**
 * Stops the model when `signal` aborts, and ends the reply with what it wrote. Unlike `takeUntil`, it tells the
 * operators after it that the text broke off, so that they send no half link, open mark or fragment of a tag.
 *
 * ```text
 * source  -a-b-c-d-|
 * signal  ----x
 * result  -a-b(t|)      t: text_end
 * ```
 *
 * Completion and errors pass straight through. If the signal has already aborted, the source is never subscribed to.
 */
export function wrapUp(signal: AbortSignal): MonoTypeOperatorFunction<ReplyInput> {
  const stop = aborts(signal);
  return (source) =>
    defer(() => {
      let stopped = false;
      return concat(
        source.pipe(takeUntil(stop.pipe(tap(() => (stopped = true))))),
        defer(() => (stopped ? of(BROKEN_OFF) : EMPTY)),
      );
    });
}
