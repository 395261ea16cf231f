// npm run bench:growth: whether the work is linear in the length of a reply, whatever its shape.
import { BLOCKS, CHUNKS, DRAFTS, FILTERS, MODES } from './jobs.js';
import type { Job } from './jobs.js';
import { timeRounds } from './measure.js';
import { tokenized } from './replies.js';
import type { Reply } from './replies.js';
import { figure, openTable, verdict } from './report.js';
import { byShape, SHAPES } from './shapes.js';

const SMALL = 20_000;
const LARGE = 200_000;
const MOST_GROWTH = 20;

const byCharacter = (text: string): Reply => ({ text, tokens: Array.from(text) });

const usual = { ...FILTERS, ...BLOCKS, ...CHUNKS, ...DRAFTS, ...MODES };
const fine = (
  ['hideReasoning', 'dropSilentReply', 'bufferBlocks', 'deliver, draft by edits', 'deliver, blocks'] as const
).map((name) => [`${name}, 1-character tokens`, { job: usual[name], read: byCharacter }] as const);
const rows = byShape(
  Object.fromEntries([
    ...Object.entries(usual).map(([name, job]) => [name, { job, read: tokenized }] as const),
    ...fine,
  ]),
);

const fastest = async (job: Job, reply: Reply): Promise<number> =>
  Math.min(...(await timeRounds(() => job(reply), 3, 15)));

const row = openTable(
  `Growth is the time for ${figure(LARGE)} characters over that for ${figure(SMALL)}, each the best of three rounds: 10 is linear.
A row shows the worst of ${Object.keys(SHAPES).length} shapes. --only matches "job / shape".`,
  rows.map(({ name }) => name),
  ['Job', 'Most growth', 'On shape', 'Slowest, ms', 'On shape', `At most ${MOST_GROWTH}`],
);
for (const {
  name,
  subject: { job, read },
  shapes,
} of rows) {
  const results = [];
  for (const [shape, textOf] of shapes) {
    const ms = await fastest(job, read(textOf(LARGE)));
    results.push({ shape, ms, growth: ms / (await fastest(job, read(textOf(SMALL)))) });
  }
  const steepest = results.reduce((a, b) => (b.growth > a.growth ? b : a));
  const slowest = results.reduce((a, b) => (b.ms > a.ms ? b : a));
  row(name, steepest.growth, steepest.shape, slowest.ms, slowest.shape, verdict(steepest.growth <= MOST_GROWTH));
}
