import { asyncScheduler, defer, map, of, pipe, race, ReplaySubject, take, tap, timer } from 'rxjs';
import type { MonoTypeOperatorFunction, Observable, SchedulerLike } from 'rxjs';
import { carryResets } from '../lib/blocks/carryResets.js';
import { inTurnUnlessVoid, voidedBy } from '../lib/blocks/inTurnUnlessVoid.js';
import { isPicture, type Message } from '../lib/model/index.js';
import { aborts, type Stop } from '../lib/support/aborts.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { callback, choice, duration, refuse, type Options } from '../lib/support/options.js';

export type HumanDelayOptions = Options<{
  /**
   * `natural` draws each gap from 800 to 2500 ms, and `custom` from `minMs` to `maxMs`. `typing` allows 30 ms for each
   * character of the value about to leave (a string, or its `text`). Default: `custom` if a bound is given, else
   * `natural`.
   */
  mode: 'natural' | 'custom' | 'typing';
  /** The shortest gap. Default: 800. */
  minMs: number;
  /** The longest gap. Default: 2500, or 6000 in `typing` mode. */
  maxMs: number;
  /** Gives a number from 0 to 1. Default: `Math.random`. */
  random: () => number;
  /** Ends the pauses when it aborts or emits: the values that wait leave at once. */
  signal: Stop;
}>;

const OPTIONS = { mode: true, minMs: true, maxMs: true, random: true, signal: true };

/**
 * Paces values as a person would send them. The first passes at once, and each later one a gap after the one before.
 * Time spent waiting for the source counts towards the gap. A block or message whose text part is reset meanwhile is
 * dropped. There is no gap before a caption or buttons, or between two images, which a chat may show as one message.
 *
 * ```text
 * source  -abc------------d-e|      with a gap of four frames
 * result  -a---b---c------d---(e|)
 * ```
 *
 * It completes with the last value. On an error it stops pausing, hands on the values that wait, and then the error.
 */
export function humanDelay<T>(
  options: HumanDelayOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<T> {
  return pipe(humanDelayWithResets<T>(options, scheduler), carryResets());
}

/** `humanDelay`, as `streamReply` and `sendTo` run it. A `Reset` goes on as it is, so `deliver` need not wait for a message. */
export function humanDelayWithResets<T>(
  options: HumanDelayOptions,
  scheduler: SchedulerLike,
): MonoTypeOperatorFunction<T> {
  const gapBefore = gapRule(knownOptions(options, OPTIONS));
  const stop = aborts(options.signal);
  return (source) =>
    defer(() => {
      const hurry = new ReplaySubject<unknown>(1);
      let sentAt: number | undefined;
      let isAfterPicture = false;
      const paced = (value: T): Observable<T> => {
        const { file, isCaption, buttons }: Partial<Message> = Object(value);
        const belongsToLast = isCaption || buttons || (isAfterPicture && isPicture(file));
        if (!isCaption) isAfterPicture = isPicture(file);
        const wait = sentAt === undefined || belongsToLast ? 0 : restOfGap(gapBefore(value), scheduler.now() - sentAt);
        return wait === 0
          ? of(value)
          : race(hurry, timer(wait, scheduler)).pipe(
              take(1),
              map(() => value),
            );
      };
      const listening = stop.subscribe({ next: () => hurry.next(true), error: () => hurry.next(true) });

      return source.pipe(
        tap({ error: () => hurry.next(true) }),
        inTurnUnlessVoid((value) => (isOnlyReset(value) ? of(value) : paced(value))),
        tap({
          next: (value) => isOnlyReset(value) || (sentAt = scheduler.now()),
          finalize: () => listening.unsubscribe(),
        }),
      );
    });
}

const isOnlyReset = (value: unknown): boolean => voidedBy(value) !== undefined && Object(value).type !== 'message';

interface GapRange {
  readonly minMs: number;
  readonly maxMs: number;
}

const NATURAL: GapRange = { minMs: 800, maxMs: 2500 };
const TYPING: GapRange = { minMs: 800, maxMs: 6000 };
const TYPING_MS_PER_CHAR = 30;

function gapRule(options: HumanDelayOptions): (value: unknown) => number {
  const bounded = options.minMs !== undefined || options.maxMs !== undefined;
  const mode = choice('mode', options.mode ?? (bounded ? 'custom' : undefined), ['natural', 'custom', 'typing']);
  if (bounded && mode === 'natural') refuse('mode', '"custom" or "typing" when minMs or maxMs is given', mode);
  const range = gapRange(options, mode === 'typing' ? TYPING : NATURAL);
  const random = callback('random', options.random ?? Math.random);
  return mode === 'typing' ? (value) => typingGap(range, textLength(value)) : () => drawnGap(range, random());
}

/** Fills in the missing end of a range. A default that a given value crosses moves to that value. */
function gapRange(given: Options<GapRange>, defaults: GapRange): GapRange {
  const least = duration('minMs', given.minMs ?? 0);
  const maxMs = duration('maxMs', given.maxMs ?? Math.max(defaults.maxMs, least));
  const minMs = given.minMs ?? Math.min(defaults.minMs, maxMs);
  if (minMs > maxMs) refuse('minMs', `at most maxMs (${maxMs})`, minMs);
  return { minMs, maxMs };
}

function drawnGap({ minMs, maxMs }: GapRange, draw: number): number {
  if (!(draw >= 0 && draw <= 1)) refuse('The result of random', 'a number from 0 to 1', draw);
  return minMs + Math.round(draw * (maxMs - minMs));
}

function typingGap({ minMs, maxMs }: GapRange, length: number): number {
  return clamp(length * TYPING_MS_PER_CHAR, minMs, maxMs);
}

/** Never more than the gap, even if the clock was set back. */
function restOfGap(gap: number, elapsed: number): number {
  return clamp(gap - elapsed, 0, gap);
}

function textLength(value: unknown): number {
  const text: unknown = typeof value === 'string' ? value : Object(value).text;
  return typeof text === 'string' ? text.length : 0;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
