import { defer, tap } from 'rxjs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createBudget, sendReply } from '../../index.js';
import type { Budget } from '../../index.js';
import { wasThrottled } from '../fakes/fake.js';
import { audit } from './audit.js';
import { generateReply, MODES } from './replies.js';
import { onFakeTimers, readerOf } from './round.js';
import { LARGE, SUBJECTS } from './subjects.js';

const REPLIES = 200;

/** Counts the previews that start ahead of a waiting message, when the message needs no key that they do not. */
function watched(budget: Budget) {
  const waiting = new Set<readonly string[]>();
  const seen = { previews: 0, overtakings: 0 };
  const acquire: Budget['acquire'] = (rates, urgent, user) =>
    defer(() => {
      // The messages' part of a burst is part of the same limit.
      const keys = rates.map(({ key }) => key.replace(/#messages$/, ''));
      const leave = () => void waiting.delete(keys);
      const start = () => {
        if (urgent) return leave();
        seen.previews += 1;
        if ([...waiting].some((needed) => needed.every((key) => keys.includes(key)))) seen.overtakings += 1;
      };
      if (urgent) waiting.add(keys);
      return budget.acquire(rates, urgent, user).pipe(tap({ next: start, finalize: leave }));
    });
  return { budget: { ...budget, acquire }, seen };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe.for(SUBJECTS)(`${REPLIES} replies at once on $name`, { timeout: 600_000 }, (subject) => {
  async function crowd(variantOf: (n: number) => string, mode: keyof typeof MODES) {
    const platform = subject.create();
    const transportFor = subject.connect(platform.fake.inProcess(80));
    const { budget, seen } = watched(createBudget());
    const replies = Array.from({ length: REPLIES }, async (_, n) => {
      const transport = transportFor(variantOf(n), n);
      const { parts, source } = generateReply(n, !LARGE);
      let writtenAt = NaN;
      const timed = source.pipe(tap({ complete: () => (writtenAt = Date.now()) }));
      const { receipts } = await sendReply(timed, transport, { ...MODES[mode], budget });
      const chat = platform.read(variantOf(n), n);
      const { faults } = audit(parts.join('\n\n'), { receipts, undelivered: [] }, chat, readerOf(transport));
      return { faults, lagMs: Date.now() - writtenAt };
    });
    const results = await onFakeTimers(Promise.all(replies));
    const lags = results.map(({ lagMs }) => lagMs).toSorted((a, b) => a - b);
    return {
      calls: platform.fake.calls.length,
      throttled: platform.fake.calls.filter(wasThrottled).length,
      ...seen,
      medianLagMs: lags[REPLIES / 2],
      longestLagMs: lags.at(-1),
      faults: results.flatMap(({ faults }) => faults),
    };
  }

  const { variants } = subject;
  const mixes = [...(LARGE ? variants : []), 'mixed'];

  it.for(mixes)('draw no 429 in %s chats, and no draft goes ahead of a message', async (mix) => {
    const variantOf = (n: number) => (mix === 'mixed' ? variants[n % variants.length]! : mix);
    const outcome = await crowd(variantOf, 'draft');
    if (LARGE) {
      console.log(`${subject.name}, ${mix}, drafts:`, JSON.stringify(outcome));
      console.log(`${subject.name}, ${mix}, no drafts:`, JSON.stringify(await crowd(variantOf, 'final')));
    }
    expect(outcome).toMatchObject({ throttled: 0, overtakings: 0, faults: [] });
  });
});
