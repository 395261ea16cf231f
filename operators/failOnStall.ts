import { asyncScheduler, identity, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import { ToolTracker, type ReplyInput } from '../lib/model/index.js';
import { StallError } from '../lib/reply/stallError.js';
import { joinable } from '../lib/support/join.js';
import { duration } from '../lib/support/options.js';

/**
 * Fails a reply whose model is silent for `stallMs` while no tool runs.
 *
 * ```text
 * source  -a-s------f-b-------    s: tool_start, f: tool_end
 *         failOnStall(4)
 * result  -a-s------f-b---#
 * ```
 *
 * The time counts from the subscription too. Completion and errors pass straight through.
 */
export function failOnStall<T extends ReplyInput>(
  stallMs: number,
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<T> {
  if (stallMs === Infinity) return identity;
  duration('stallMs', stallMs);

  return joinable<T, T>(({ emit, alarm }) => {
    const tools = new ToolTracker();
    let heardAt = scheduler.now();

    // Setting a timer for each token would be slow, so one timer looks how long ago the last came.
    const timer = alarm(scheduler, () => {
      if (tools.isAnyRunning) return;
      heardAt = Math.min(heardAt, scheduler.now());
      const silence = scheduler.now() - heardAt;
      if (silence >= stallMs) throw new StallError(stallMs);
      timer.set(stallMs - silence);
    });
    timer.set(stallMs);

    return {
      next(input) {
        heardAt = scheduler.now();
        const wasWaiting = tools.isAnyRunning;
        tools.hear(input);
        if (wasWaiting && !tools.isAnyRunning) timer.set(stallMs);
        emit(input);
      },
      flush: () => timer.clear(),
    };
  });
}
