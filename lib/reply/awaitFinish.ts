import type { MonoTypeOperatorFunction, SchedulerLike } from 'rxjs';
import type { ReplyInput } from '../model/index.js';
import { joinable } from '../support/join.js';

/**
 * Sources end the text first, and then say that it was cut short. So a `text_end` waits a tick, and is left to a
 * `message_end` that follows at once, which implies it.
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
        const type = typeof input === 'string' ? 'text_delta' : input?.type;
        if (type === 'message_end') held = undefined;
        if (held) release();
        if (type !== 'text_end') return emit(input);
        held = input;
        timer.set(0);
      },
      flush: release,
    };
  });
