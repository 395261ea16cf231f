// How much memory one upload takes beside the file itself. Each is made by a process of its own, over loopback HTTP.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { SUBJECTS } from '../soak/subjects.js';
import { chosen } from './flags.js';
import { openTable } from './report.js';

const RUNS = 3;
/** Teams takes no file of this size. */
const cases = chosen(Object.fromEntries(SUBJECTS.filter(({ name }) => name !== 'teams').map((one) => [one.name, one])));

async function measure(subject: (typeof SUBJECTS)[number]): Promise<number> {
  const { fake } = subject.create();
  // As in a boosted server, which takes more than the fake's 10 MiB.
  const accepted = { kind: 'answer', response: { body: { id: '1' } } } as const;
  if (subject.name === 'discord') fake.injectAlways(() => accepted);
  const wire = await fake.listen();
  const bot = fork(new URL('uploadingBot.ts', import.meta.url), [subject.name, wire.url], {
    execArgv: ['--import', 'tsx', '--expose-gc'],
  });
  const failed = once(bot, 'exit').then(() => Promise.reject(new Error(`The upload to ${subject.name} failed.`)));
  const [bytes] = await Promise.race([once(bot, 'message'), failed]).finally(() => wire.close());
  return bytes / 1e6;
}

const row = openTable(
  `The peak of resident memory during the upload of a 20 MB file, above what it was before, in ${RUNS} runs.`,
  cases.map(([name]) => name),
  ['Platform', 'Least MB', 'Most MB'],
);
for (const [name, subject] of cases) {
  const runs: number[] = [];
  while (runs.length < RUNS) runs.push(await measure(subject));
  row(name, Math.round(Math.min(...runs)), Math.round(Math.max(...runs)));
}
