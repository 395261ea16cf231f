import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import { ToolTracker, type ReplyInput } from '../lib/model/index.js';
import { LimitError } from '../lib/reply/limitError.js';
import { StallError } from '../lib/reply/stallError.js';
import { inspectable } from '../lib/support/inspectable.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { timeLimit, type Options } from '../lib/support/options.js';

export type LimitReplyOptions = Options<{
  /** How long the reply may bring nothing but reasoning and white space while no tool runs. Default: `Infinity`. */
  idleMs: number;
}>;

/** Each is many times what a long agent's turn needs. */
const LIMITS = {
  'characters of answer': 4_000_000,
  'characters of reasoning': 20_000_000,
  'events other than text': 50_000,
};

/**
 * Fails a reply that does not end: past 4 million characters of answer, 20 million of reasoning, or 50,000 other events,
 * such as the ends of text parts, tool calls and files. With `idleMs`, it also fails one that makes no progress.
 *
 * ```text
 * source  -a-b-c-d-    c: the token that passes a limit
 *         limitReply()
 * result  -a-b-#
 * ```
 *
 * Put it after the filters, so that what they remove, such as endless control tokens, does not count as progress.
 *
 * Completion and errors pass straight through.
 */
export function limitReply<T extends ReplyInput>(
  options: LimitReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<T> {
  const { idleMs = Infinity } = knownOptions(options, { idleMs: true });
  timeLimit('idleMs', idleMs);

  return inspectable<T, T>(({ emit, alarm }) => {
    const left = { ...LIMITS };
    const use = (what: keyof typeof LIMITS, amount: number): void => {
      left[what] -= amount;
      if (left[what] < 0) throw new LimitError(LIMITS[what], what);
    };

    const tools = new ToolTracker();
    let progressAt = scheduler.now();
    // Setting a timer for each token would be slow, so one timer looks how long ago the last progress was.
    const checkProgress = (): void => {
      const leftMs = tools.isAnyRunning ? Infinity : progressAt + idleMs - scheduler.now();
      if (leftMs <= 0) throw noProgress(idleMs);
      if (leftMs < Infinity) timer.set(Math.min(leftMs, idleMs));
    };
    const timer = alarm(scheduler, checkProgress);
    if (idleMs < Infinity) timer.set(idleMs);

    return {
      next(input) {
        const event: ReplyInput = input;
        if (typeof event === 'string') use('characters of answer', event.length);
        else if (event?.type === 'text_delta') use('characters of answer', event.text.length);
        else if (event?.type === 'reasoning_delta') use('characters of reasoning', event.text.length);
        else if (event?.type !== 'held') use('events other than text', 1);
        const wasRunning = tools.isAnyRunning;
        tools.hear(input);
        if (wasRunning || isProgress(input)) progressAt = scheduler.now();
        emit(input);
        if (wasRunning && !tools.isAnyRunning) checkProgress();
      },
      flush: () => timer.clear(),
      plainRoom: () => left['characters of answer'],
    };
  });
}

function isProgress(input: ReplyInput): boolean {
  if (typeof input === 'string') return input.trim() !== '';
  return input?.type === 'text_delta' ? isProgress(input.text) : input?.type !== 'reasoning_delta';
}

const noProgress = (ms: number): StallError =>
  new StallError(
    `The model gave no answer and called no tool for ${ms} ms, so it was stopped. Limit its reasoning or its tokens.`,
  );
