import type { MonoTypeOperatorFunction, SchedulerLike } from 'rxjs';
import { isCutShort, type ReplyInput } from '../model/index.js';
import { joinable } from '../support/join.js';

/**
 * Sources end the text first, and then say that it was cut short. So a `text_end` waits a tick, and is left to a
 * `message_end` that follows at once, which implies it. One that says so itself has nothing to wait for.
 */
export const awaitFinish = (scheduler: SchedulerLike): MonoTypeOperatorFunction<ReplyInput> =>
  joinable(({ emit, alarm }) => {
    let held: ReplyInput | undefined;
    const release = (): void => {
      timer.clear();
      if (held) emit(held);
      held = undefined;
    };
    const timer = alarm(scheduler, release);

    return {
      next(input) {
        const event = typeof input === 'string' ? undefined : input;
        if (event?.type === 'message_end') held = undefined;
        if (held) release();
        if (event?.type !== 'text_end' || isCutShort(event)) return emit(input);
        held = input;
        timer.set(0);
      },
      flush: release,
    };
  });
