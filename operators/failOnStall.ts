import { asyncScheduler, identity, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import type { ReplyInput } from '../lib/model/index.js';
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
    const tools = new Set<string>();
    let betweenMessages = false;
    let heardAt = scheduler.now();

    // Setting a timer for each token would be slow, so one timer looks how long ago the last came.
    const timer = alarm(scheduler, () => {
      if (tools.size > 0) return;
      heardAt = Math.min(heardAt, scheduler.now());
      const silence = scheduler.now() - heardAt;
      if (silence >= stallMs) throw new StallError(stallMs);
      timer.set(stallMs - silence);
    });
    timer.set(stallMs);

    const followTools = (input: ReplyInput): void => {
      const event = typeof input === 'string' ? undefined : input;
      const wereRunning = tools.size > 0;
      if (event?.type === 'tool_end') tools.delete(event.id);
      else {
        // A model that responds again has its results, even if the source reports no `tool_end`.
        if (betweenMessages || event?.type === 'text_reset') tools.clear();
        betweenMessages = event?.type === 'message_end';
        if (event?.type === 'tool_start') tools.add(event.id);
      }
      if (wereRunning && tools.size === 0) timer.set(stallMs);
    };

    return {
      next(input) {
        heardAt = scheduler.now();
        followTools(input);
        emit(input);
      },
      flush: () => timer.clear(),
    };
  });
}
