import { Observable, Subscription, type MonoTypeOperatorFunction } from 'rxjs';
import { CUT_SHORT, endsHolding, fromHeld, HeldEvents, type MessageEnd, type ReplyInput } from '../lib/model/index.js';
import { aborts, type Stop } from '../lib/support/aborts.js';
import { subscribeWithin } from '../lib/support/subscribeWithin.js';

/**
 * Stops the model when `signal` aborts or emits, and ends the reply with what it wrote. Unlike `takeUntil`, it tells the
 * operators after it that the text was cut short, so that they send no half link, open mark or fragment of a tag.
 *
 * ```text
 * source  -a-b-c-d-|
 * signal  ----x
 * result  -a-b(tm|)     t: text_end, cut short    m: message_end, with the finish 'stopped'
 * ```
 *
 * What a `finalAnswerOnly` in front of it was holding leaves first. After `AbortSignal.timeout` the text ends with `[…]`.
 *
 * Completion and errors pass straight through. If the signal has already come, the source is never subscribed to.
 */
export function wrapUp(signal: Stop): MonoTypeOperatorFunction<ReplyInput> {
  const stop = aborts(signal);

  return (source) =>
    new Observable((subscriber) => {
      const held = new HeldEvents();
      const reading = new Subscription();
      const error = (cause: unknown): void => subscriber.error(cause);
      subscriber.add(reading);

      subscribeWithin(reading, stop, {
        next(reason) {
          reading.unsubscribe();
          for (const event of [...held.take(), CUT_SHORT, stoppedFor(reason)]) subscriber.next(event);
          subscriber.complete();
        },
        error,
      });
      subscribeWithin(reading, source, {
        next(input) {
          if (typeof input === 'object' && input?.type === 'held') return held.add(fromHeld(input));
          if (!held.isEmpty && endsHolding(input)) held.take();
          subscriber.next(input);
        },
        error,
        complete: () => subscriber.complete(),
      });
    });
}

const stoppedFor = (reason: unknown): MessageEnd => ({
  type: 'message_end',
  finish: 'stopped',
  ...(Object(reason).name === 'TimeoutError' && { timedOut: true }),
});
