// npm run bench: the time of every public path.
import { readFileSync } from 'node:fs';
import { parseConfig, planReply, sendReply, telegram } from 'rxjs-reply';
import { memoryTransport } from 'rxjs-reply/testing';
import { chosen } from './flags.js';
import { BLOCKS, CHUNKS, DRAFTS, FILTERS, MODES, NO_OPERATOR, TOKENS_PER_SECOND } from './jobs.js';
import type { Job } from './jobs.js';
import { importTime, median, runNode, timeRounds } from './measure.js';
import { ABOUT_TEXTS, TEXTS, tokenized } from './replies.js';
import { figure, openTable } from './report.js';
import { SHAPES } from './shapes.js';
import { SOURCES } from './sources.js';

const LONG = 200_000;
const oneLine = [tokenized('Yes, the **ferry** leaves at noon.')];
// A large file is sampled evenly, so that a run stays short.
const typical = TEXTS.filter((_, index) => index % Math.ceil(TEXTS.length / 100) === 0).map(tokenized);
const veryLong = [tokenized(SHAPES.replies(LONG))];

const CONFIG_FILE = `${import.meta.dirname}/config.json5`;
const CONFIG = readFileSync(CONFIG_FILE, 'utf8');
const config = parseConfig(CONFIG);

/** The median of five rounds, after two that warm up. */
const microseconds = async (work: () => unknown): Promise<number> =>
  1000 * median((await timeRounds(work, 7, 50)).slice(2));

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
    const job: Job = ({ text }) => runNode(['dist/bin/main.js', ...args, '--channel', 'telegram'], text);
    return [await perReply(job, oneLine), '', await perReply(job, veryLong)];
  };
const once = (work: () => unknown) => async () => [await microseconds(work), '', ''];

const jobs: Record<string, Job> = {
  'no operator': NO_OPERATOR,
  ...FILTERS,
  ...BLOCKS,
  ...CHUNKS,
  ...DRAFTS,
  ...MODES,
  sendReply: ({ tokens }) => sendReply(tokens, memoryTransport(telegram)),
  ...SOURCES,
};

const rows = chosen<() => Promise<(number | string)[]>>({
  ...Object.fromEntries(Object.entries(jobs).map(([name, job]) => [name, () => onEachSize(job)])),
  parseConfig: once(() => parseConfig(CONFIG)),
  planReply: once(() => planReply(config, telegram)),
  'command line: split': command('split'),
  'command line: replay --instant': command('replay', '--instant'),
  'command line: explain': once(() => runNode(['dist/bin/main.js', 'explain', CONFIG_FILE])),
  'Node, doing nothing': once(() => runNode(['--eval', ''])),
  'import, with rxjs': async () => [1000 * importTime('rxjs-reply'), '', ''],
});

const row = openTable(
  `Microseconds for one reply, the median of five rounds. Typical: a sample of ${ABOUT_TEXTS}.
Very long: those joined, ${figure(LONG)} characters. Operators get ${TOKENS_PER_SECOND} tokens a second on a virtual clock, whose own cost is
the row "no operator"; sendReply gets them all at once. "deliver" is streamReply and deliver into an in-memory chat.
A path that takes no reply has one figure.`,
  rows.map(([name]) => name),
  ['Path', 'One line', 'Typical', 'Very long'],
);
for (const [name, measure] of rows) row(name, ...(await measure()));
