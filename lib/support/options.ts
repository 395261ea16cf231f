import { noop } from 'rxjs';
import { describeValue } from './describe.js';

/** Every field is optional and accepts `undefined`. */
export type Options<T> = { readonly [Key in keyof T]?: T[Key] | undefined };

export function refuse(name: string, expected: string, value: unknown): never {
  throw new RangeError(`${name} must be ${expected}, but it is ${describeValue(value)}.`);
}

/** A number of characters or lines. `Infinity` means no limit. */
export function count(name: string, value: number, least = 1): number {
  const valid = (Number.isInteger(value) || value === Infinity) && value >= least;
  return valid ? value : refuse(name, `a whole number, ${least} or more`, value);
}

/** Timers fire at once when asked to wait longer than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export function duration(name: string, value: number): number {
  const valid = typeof value === 'number' && value >= 0 && value <= LONGEST_TIMER_MS;
  return valid ? value : refuse(name, `a number of milliseconds from 0 to ${LONGEST_TIMER_MS}`, value);
}

/** A `duration`, or `Infinity` for none. */
export const timeLimit = (name: string, ms: number): number => (ms === Infinity ? ms : duration(name, ms));

/** One of `allowed`, of which the first is the default. */
export function choice<const T>(name: string, value: T | undefined, allowed: readonly [T, ...T[]]): T {
  if (value === undefined) return allowed[0];
  return allowed.includes(value)
    ? value
    : refuse(name, `one of ${allowed.map((one) => JSON.stringify(one)).join(', ')}`, value);
}

/** A string that fits `pattern`. */
export const matching = (name: string, value: unknown, pattern: RegExp, expected: string): string =>
  typeof value === 'string' && pattern.test(value) ? value : refuse(name, expected, value);

export function callback<T>(name: string, value: T): T {
  return typeof value === 'function' ? value : refuse(name, 'a function', value);
}

/** Reads a group of options. Several groups have a `minChars`, so an error names the group too. */
export function within<Given extends object, T>(group: string, given: Given | undefined, read: (given: Given) => T): T {
  if (given !== undefined && (typeof given !== 'object' || given === null)) refuse(group, 'an object', given);
  try {
    return read(given ?? ({} as Given));
  } catch (error) {
    throw error instanceof RangeError ? new RangeError(`${group}.${error.message}`) : error;
  }
}

/** A callback that only watches. What it throws or rejects with is dropped: a broken logger must not cost a reply. */
export function listener<T>(name: string, value: ((event: T) => unknown) | undefined): (event: T) => void {
  if (value === undefined) return noop;
  const listen = callback(name, value);
  return (event) => {
    try {
      const result = listen(event);
      if (result !== undefined) Promise.resolve(result).catch(noop);
    } catch {
      // There is nowhere else to report it.
    }
  };
}

export interface CharRange {
  readonly minChars: number;
  readonly maxChars: number;
}

/** Fills in the missing end of a range. A default that a given value crosses moves past it, leaving room for a break. */
export function charRange(given: Options<CharRange>, defaults: CharRange): CharRange {
  const spread = defaults.maxChars / defaults.minChars;
  const least = count('minChars', given.minChars ?? 0, 0);
  const roomyMax = least < defaults.maxChars ? defaults.maxChars : Math.ceil(least * spread);
  const maxChars = count('maxChars', given.maxChars ?? roomyMax);
  const roomyMin = maxChars > defaults.minChars ? defaults.minChars : Math.floor(maxChars / spread);
  const minChars = given.minChars ?? roomyMin;
  if (minChars > maxChars) refuse('minChars', `at most maxChars (${maxChars})`, minChars);
  return { minChars, maxChars };
}
