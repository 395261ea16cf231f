// To run one round again: `SOAK_SEED=17 SOAK_ROUNDS=1 npx vitest run spec/soak/stops -t slack`.
import { from } from 'rxjs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import type { Subject } from '../fakes/fake.js';
import { subject as whatsapp } from '../fakes/whatsapp.js';
import { total } from './round.js';
import { REPLIES_IN_A_STOP_ROUND, runStopRound } from './stopRound.js';
import { LARGE, SUBJECTS } from './subjects.js';

const FIRST_SEED = Number(process.env['SOAK_SEED'] ?? 1);
const ROUNDS = Number(process.env['SOAK_ROUNDS'] ?? (LARGE ? Math.ceil(1000 / REPLIES_IN_A_STOP_ROUND) : 2));

async function soak(subject: Subject, rounds: number, share: number) {
  const results = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + rounds; seed++) {
    vi.useFakeTimers({ now: 1_800_000_000_000 }).clearAllTimers();
    results.push(...(await runStopRound(subject, seed, share)));
  }
  return total(results);
}

afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)('$name', { timeout: 1_800_000 }, (subject) => {
  it('knows what was seen of replies that are disturbed while a fifth of the calls fail', async () => {
    const { counts, faults } = await soak(subject, ROUNDS, 0.2);
    if (LARGE) console.log(`${subject.name}, disturbed:`, JSON.stringify({ ...counts, faults: faults.length }));
    expect(faults).toEqual([]);
    expect(counts['replies']).toBe(ROUNDS * REPLIES_IN_A_STOP_ROUND);
    expect(counts['stopped']).toBeGreaterThan(counts['replies']! / 4);
    expect(counts['exact']).toBeGreaterThan(counts['replies']! / 2);
  });
});

it('catches a client that answers at once and sends a minute later', async () => {
  const connect: Subject['connect'] = (wire) => (variant, n) => {
    const transport = whatsapp.connect(wire)(variant, n);
    const send: typeof transport.send = async (...args) => {
      setTimeout(() => from(transport.send(...args)).subscribe(), 60_000);
      return { id: 'queued' };
    };
    return { ...transport, send };
  };
  const faults = (await soak({ ...whatsapp, connect }, 1, 0)).faults.join();
  for (const kind of ['wrong text', 'untrue receipt', 'after its reply had settled', 'timers left', 'calls left'])
    expect(faults).toContain(kind);
});
