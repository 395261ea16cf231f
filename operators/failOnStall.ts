import { asyncScheduler, identity, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import { ToolTracker, type ReplyInput } from '../lib/model/index.js';
import { StallError } from '../lib/reply/stallError.js';
import type { Backlog } from '../lib/support/gate.js';
import { inspectable } from '../lib/support/inspectable.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { timeLimit, type Options } from '../lib/support/options.js';

export type StallOptions = Options<{
  /** How long the model may be silent while no tool runs. Default: `Infinity`. */
  stallMs: number;
  /** How long the source may be silent while a tool runs. Default: an hour, or `stallMs` if that is longer. */
  toolStallMs: number;
}>;

const HOUR_MS = 3_600_000;

/** How long a tool may be silent, unless an option says so. */
export const defaultToolStallMs = (stallMs: number): number => Math.max(stallMs, HOUR_MS);

/**
 * Fails a reply whose model is silent for `stallMs`, or whose running tool is silent for `toolStallMs`.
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
  limits: number | StallOptions,
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<T> {
  return failOnStallAfter(undefined, limits, scheduler);
}

/** `failOnStall`, as `streamReply` runs it. Tokens may wait at the gate, so it asks there when they came. */
export function failOnStallAfter<T extends ReplyInput>(
  gate: Backlog | undefined,
  limits: number | StallOptions,
  scheduler: SchedulerLike,
): MonoTypeOperatorFunction<T> {
  const given =
    typeof limits === 'object'
      ? knownOptions(limits, { stallMs: true, toolStallMs: true })
      : { stallMs: limits ?? NaN };
  const stallMs = timeLimit('stallMs', given.stallMs ?? Infinity);
  const toolStallMs = timeLimit('toolStallMs', given.toolStallMs ?? defaultToolStallMs(stallMs));
  if (stallMs === Infinity && toolStallMs === Infinity) return identity;

  return inspectable<T, T>(({ emit, alarm }) => {
    const tools = new ToolTracker();
    let heardAt = scheduler.now();

    // Setting a timer for each token would be slow, so one timer looks how long ago the last came.
    const check = (): void => {
      heardAt = Math.min(heardAt, scheduler.now());
      const leftMs = heardAt + (tools.isAnyRunning ? toolStallMs : stallMs) - scheduler.now();
      if (leftMs > 0) return leftMs === Infinity ? timer.clear() : timer.set(leftMs);
      throw new StallError(
        tools.isAnyRunning
          ? `A tool was silent for ${toolStallMs} ms. If it needs longer, raise toolStallMs.`
          : `The model was silent for ${stallMs} ms while no tool ran. If it needs longer, raise stallMs.`,
      );
    };
    const timer = alarm(scheduler, () => {
      gate?.release();
      check();
    });
    if (stallMs < Infinity) timer.set(stallMs);

    return {
      next(input) {
        heardAt = gate?.lastInputAt ?? scheduler.now();
        const wasRunning = tools.isAnyRunning;
        tools.hear(input);
        emit(input);
        if (wasRunning !== tools.isAnyRunning) check();
      },
      flush: () => timer.clear(),
      plainRoom: () => Infinity,
    };
  });
}
