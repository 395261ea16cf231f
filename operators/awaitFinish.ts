import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import type { ReplyInput } from '../lib/model/index.js';
import { inspectable } from '../lib/support/inspectable.js';

/**
 * Holds each `text_end` for one tick, in case a `message_end` follows at once. Some sources end the text first and only
 * then say that the token limit cut it short, by which time half a link would have been sent as finished.
 *
 * ```text
 * source  -a-(tl)-|    t: text_end, l: message_end with finish 'length', which implies it
 *         awaitFinish()
 * result  -a-l----|
 * ```
 *
 * Put it after `wrapUp`. It drops `held` events, which are of no use past that.
 */
export function awaitFinish(scheduler: SchedulerLike = asyncScheduler): MonoTypeOperatorFunction<ReplyInput> {
  return inspectable(({ emit, alarm }) => {
    let waiting: ReplyInput | undefined;
    const release = (): void => {
      timer.clear();
      if (waiting) emit(waiting);
      waiting = undefined;
    };
    const timer = alarm(scheduler, release);

    return {
      next(input) {
        const event = typeof input === 'string' ? undefined : input;
        if (event?.type === 'held') return;
        if (event?.type === 'message_end') waiting = undefined;
        if (waiting) release();
        if (event?.type !== 'text_end' || event.cutShort || event.commentary) return emit(input);
        waiting = input;
        timer.set(0);
      },
      flush: release,
      plainRoom: () => (waiting ? 0 : Infinity),
    };
  });
}
