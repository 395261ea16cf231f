import { parseArgs, type ParseArgsConfig } from 'node:util';
import { UsageError } from './command.js';

type Flags = NonNullable<ParseArgsConfig['options']>;
type Values<T extends Flags> = ReturnType<typeof parseArgs<{ options: T }>>['values'];

/** Reads the arguments of a command that takes flags and at most one file. */
export function readArgs<T extends Flags>(args: string[], options: T): { file: string | undefined; flags: Values<T> } {
  const { positionals, values } = asUsage(() => parseArgs({ args, options, allowPositionals: true }));
  if (positionals.length > 1) throw new UsageError(`Expected one file, but got ${positionals.join(', ')}.`);
  return { file: positionals[0], flags: values };
}

function asUsage<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    // Node follows its first sentence with advice on escaping dashes, which seldom applies.
    const [problem] = (error as Error).message.split(/\.\s/);
    throw new UsageError(`${problem}. Try --help.`);
  }
}

export function wholeNumber(flag: string, value: string | undefined, least: number, most: number): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new UsageError(`--${flag} must be a whole number from ${least} to ${most}, but it is "${value}".`);
}

/** One of `allowed`, of which the first is the default. */
export function oneOf<T extends string>(flag: string, value: string | undefined, allowed: readonly [T, ...T[]]): T {
  const found = value === undefined ? allowed[0] : allowed.find((name) => name === value);
  if (found !== undefined) return found;
  throw new UsageError(`--${flag} must be one of ${allowed.join(', ')}, but it is "${value}".`);
}
