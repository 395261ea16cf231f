// npm run bench: the time of every public path.
import { readFileSync } from 'node:fs';
import { parseConfig, planReply, telegram } from 'rxjs-reply';
import { FEATURES } from './features.js';
import { chosen } from './flags.js';
import { BLOCKS, CHUNKS, DRAFTS, FILTERS, MODES, NO_OPERATOR, TOKENS_PER_SECOND } from './jobs.js';
import type { Job } from './jobs.js';
import { importTime, processTime, timeRounds } from './measure.js';
import { ABOUT_TEXTS, TEXTS, tokenized } from './replies.js';
import { figure, openTable } from './report.js';
import { SHAPES } from './shapes.js';
import { SOURCES } from './sources.js';

const LONG = 100_000;
const SIZES = [1000, 10_000, LONG];
const SAMPLE = 20;
const oneLine = [tokenized('Yes, the **ferry** leaves at noon.')];
// The replies are sampled evenly, so that a run stays short.
const typical = TEXTS.filter((_, index) => index % Math.ceil(TEXTS.length / SAMPLE) === 0).map(tokenized);
const veryLong = [tokenized(SHAPES.replies(LONG))];

const CONFIG_FILE = `${import.meta.dirname}/config.json5`;
const CONFIG = readFileSync(CONFIG_FILE, 'utf8');
const config = parseConfig(CONFIG);

/** The best of four rounds, of which the first ones warm up. */
const microseconds = async (work: () => unknown): Promise<number> =>
  1000 * Math.min(...(await timeRounds(work, 4, 15)));

async function perReply(job: Job, replies: typeof typical): Promise<number> {
  const all = async (): Promise<void> => {
    for (const reply of replies) await job(reply);
  };
  return replies.length === 1 ? microseconds(() => job(replies[0]!)) : (await microseconds(all)) / replies.length;
}

async function onEachSize(job: Job): Promise<number[]> {
  const usual = await perReply(job, typical);
  return [await perReply(job, oneLine), usual, await perReply(job, veryLong)];
}

const command =
  (...args: string[]) =>
  async (): Promise<(number | string)[]> => {
    const time = ([reply]: typeof typical): number =>
      1000 * processTime(['dist/bin/main.js', ...args, '--channel', 'telegram'], reply!.text);
    return [time(oneLine), '', time(veryLong)];
  };
const once = (work: () => unknown) => async () => [await microseconds(work), '', ''];

const jobs: Record<string, Job> = {
  'no operator': NO_OPERATOR,
  ...FILTERS,
  ...BLOCKS,
  ...CHUNKS,
  ...DRAFTS,
  ...MODES,
  ...SOURCES,
};

const paths: Record<string, () => Promise<(number | string)[]>> = {
  ...Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, () => onEachSize(job)])),
  parseConfig: once(() => parseConfig(CONFIG)),
  planReply: once(() => planReply(config, telegram)),
  'command line: split': command('split'),
  'command line: replay --instant': command('replay', '--instant'),
  'command line: explain': async () => [1000 * processTime(['dist/bin/main.js', 'explain', CONFIG_FILE]), '', ''],
  'Node, doing nothing': async () => [1000 * processTime(['--eval', '']), '', ''],
  'import, with rxjs': async () => [1000 * importTime('rxjs-reply'), '', ''],
};

const wanted = new Map(chosen<unknown>({ ...paths, ...FEATURES }));
const among = <T>(cases: Record<string, T>): [string, T][] =>
  Object.entries(cases).filter(([name]) => wanted.has(name));

if (among(paths).length > 0) {
  const row = openTable(
    `Microseconds of CPU for one reply, the best of four rounds. Typical: a sample of ${ABOUT_TEXTS}.
Very long: those joined, ${figure(LONG)} characters. Operators get ${TOKENS_PER_SECOND} tokens a second on a virtual clock, whose own cost is
the row "no operator". "deliver" is streamReply and deliver into an in-memory chat. A path that takes no reply has one
figure, and a new process is timed by the clock.`,
    among(paths).map(([name]) => name),
    ['Path', 'One line', 'Typical', 'Very long'],
  );
  for (const [name, measure] of among(paths)) row(name, ...(await measure()));
  console.log();
}

if (among(FEATURES).length > 0) {
  const row = openTable(
    `Microseconds of CPU for one sendReply, by the characters or bytes in it, the best of four rounds. It gets all its tokens
at once. The chat is Telegram in memory, unless another is named. A "transport" is the real one, with no rates, on a client
that answers at once. Growth is the last time over the one before: 10 is linear.`,
    among(FEATURES).map(([name]) => name),
    ['Reply', ...SIZES.map(figure), 'Growth'],
  );
  for (const [name, prepare] of among(FEATURES)) {
    const times: number[] = [];
    // The largest goes first, and warms up for the others.
    for (const size of SIZES.toReversed()) times.unshift(await microseconds(prepare(size)));
    row(name, ...times, times.at(-1)! / times.at(-2)!);
  }
}
