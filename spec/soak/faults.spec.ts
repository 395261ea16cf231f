// To run one round again: `SOAK_SEED=17 SOAK_ROUNDS=1 npm run soak -- -t 'slack.*virtual'`.
// An unhandled rejection needs no check here, since vitest fails the run for it.
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Subject } from '../fakes/fake.js';
import { REPLIES_IN_A_ROUND, runRound, total } from './round.js';
import { LARGE, SUBJECTS } from './subjects.js';

const FIRST_SEED = Number(process.env['SOAK_SEED'] ?? 1);
const ROUNDS = Number(process.env['SOAK_ROUNDS'] ?? (LARGE ? 100 : 2));
const ROUNDS_OVER_HTTP = 4;

async function soak(subject: Subject, rounds: number, share: number, wire: 'virtual time' | 'HTTP') {
  const results = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + rounds; seed++) {
    if (wire === 'virtual time') vi.useFakeTimers({ now: 1_800_000_000_000 }).clearAllTimers();
    results.push(...(await runRound(subject, seed, share)));
  }
  const { counts, faults } = total(results);
  if (LARGE)
    console.log(
      `${subject.name}, ${wire}, ${share * 100}% failing:`,
      JSON.stringify({ ...counts, faults: faults.length }),
    );
  expect(faults).toEqual([]);
  expect(counts['replies']).toBe(rounds * REPLIES_IN_A_ROUND);
  return counts;
}

afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('$name', { timeout: 1_800_000 }, (subject) => {
  it('shows nearly every reply whole, and holds the rest, when a fifth of the calls fail on virtual time', async () => {
    const { failed, replies } = await soak(subject, ROUNDS, 0.2, 'virtual time');
    expect(failed).toBeLessThanOrEqual(replies! / 100);
  });

  it('loses nothing when most calls fail on virtual time', async () => {
    await soak(subject, Math.ceil(ROUNDS / 5), 0.8, 'virtual time');
  });
});

it.runIf(LARGE)('holds over HTTP as well', { timeout: 1_800_000 }, async () => {
  const runs = SUBJECTS.map((subject) => soak(subject, ROUNDS_OVER_HTTP, 0.2, 'HTTP'));
  await Promise.allSettled(runs);
  expect(await Promise.all(runs)).toHaveLength(SUBJECTS.length);
});
