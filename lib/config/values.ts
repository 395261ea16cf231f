import * as v from 'valibot';

/** A kind of value. Its schema forgives case, quotes and `true` for `"on"`, and puts out the one proper spelling. */
export interface Kind<T> {
  readonly schema: v.GenericSchema<unknown, T>;
  /** Completes "must be …". */
  readonly allowed: string;
  /** Words that OpenClaw knows and that have no effect here. */
  readonly foreign?: readonly string[];
}

/** Past any useful size, and the longest that a timer can wait. */
const LARGEST = 2 ** 31 - 1;

export const toWord = (value: unknown): unknown =>
  typeof value === 'string' || typeof value === 'boolean' ? String(value).trim().toLowerCase() : value;

const respelled = <T>(respell: (value: unknown) => unknown, schema: v.GenericSchema<T>): Kind<T>['schema'] =>
  v.pipe(v.unknown(), v.transform(respell), v.any(), schema);

function withAliases(aliases: Record<string, unknown>): (value: unknown) => unknown {
  const meanings = new Map<unknown, unknown>(Object.entries(aliases));
  return (value) => meanings.get(toWord(value)) ?? toWord(value);
}

export const word = <const T extends string>(
  words: readonly T[],
  { aliases = {}, foreign = [] }: { aliases?: Record<string, NoInfer<T>>; foreign?: readonly string[] } = {},
): Kind<T> => ({
  schema: respelled(withAliases({ true: 'on', false: 'off', ...aliases }), v.picklist(words)),
  allowed: `one of ${words.map((name) => `"${name}"`).join(', ')}`,
  foreign,
});

export const flag: Kind<boolean> = {
  schema: respelled(withAliases({ true: true, on: true, false: false, off: false }), v.boolean()),
  allowed: 'true or false',
};

export const whole = (least: number): Kind<number> => ({
  schema: respelled(
    (value) => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
    v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(LARGEST)),
  ),
  allowed: `a whole number from ${least} to ${LARGEST}`,
});

export const name: Kind<string> = { schema: v.string(), allowed: 'a string' };
