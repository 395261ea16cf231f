// The command line that all the benchmarks share.
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run bench[:growth|:limit|:load|:heap|:upload|:size] -- [options]

  --only <pattern>  run the rows whose name matches this regular expression
  --replies <file>  use a file of { "text" } lines, not generated replies (bench, bench:load)
  --open <count>    how many replies are open at once (bench:load, default 10000)`;

export function quit(problem: unknown): never {
  console.error(`${problem instanceof Error ? problem.message : String(problem)}\n\n${USAGE}`);
  process.exit(2);
}

function readFlags() {
  const { values } = parseArgs({
    options: { only: { type: 'string' }, replies: { type: 'string' }, open: { type: 'string', default: '10000' } },
  });
  if (!/^[1-9]\d*$/.test(values.open)) throw new Error('--open must be a whole number, 1 or more.');
  return { only: new RegExp(values.only ?? '', 'i'), replies: values.replies, open: Number(values.open) };
}

export function orQuit<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    return quit(error);
  }
}

export const flags = orQuit(readFlags);

/** The cases that `--only` asks for. */
export function chosen<T>(cases: Record<string, T>): [string, T][] {
  const entries = Object.entries(cases).filter(([name]) => flags.only.test(name));
  return entries.length > 0 ? entries : quit(`No row matches --only. The rows are:\n${Object.keys(cases).join('\n')}`);
}
