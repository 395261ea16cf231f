// One round of a soak: a fresh platform, one bot, and a few replies at once on a wire that keeps failing.
import { inspect } from 'node:util';
import { vi } from 'vitest';
import { createBudget, DeliveryError, sendReply } from '../../index.js';
import type { Note, Transport } from '../../index.js';
import { randomFaults, seededRandom } from '../fakes/fake.js';
import type { Subject } from '../fakes/fake.js';
import { SUBJECTS as READERS } from '../platforms/check/subjects.js';
import { audit } from './audit.js';
import { generateReply, MODES } from './replies.js';

export const REPLIES_IN_A_ROUND = 10;
export const LATENCY_MS = 80;
const LONGEST_ROUND_MS = 24 * 3_600_000;

export const readerOf = (transport: Transport) =>
  READERS.find(({ channel }) => channel.id === transport.channel.id)!.platform;

/** Moves fake timers on until `work` is done, and no further. */
export async function onFakeTimers<T>(work: Promise<T>): Promise<T> {
  const deadline = Date.now() + LONGEST_ROUND_MS;
  let done = false;
  const finish = () => (done = true);
  work.then(finish, finish);
  for (await vi.advanceTimersByTimeAsync(0); !done; await vi.advanceTimersToNextTimerAsync()) {
    // The last timer may have ended the work, whose promises have then yet to settle.
    if (vi.getTimerCount() === 0) await vi.advanceTimersByTimeAsync(0);
    if (!done && (vi.getTimerCount() === 0 || Date.now() > deadline)) throw new Error('A reply never ended.');
  }
  return work;
}

/** The timers that are set, but for those of calls that the client has no means to abort. */
export const ownTimers = (subject: Subject) => vi.getTimerCount() - (subject.callsInFlight?.() ?? 0);

/** It runs over HTTP, unless timers are fake. The same seed then gives the same round. */
export async function runRound(subject: Subject, seed: number, share: number) {
  const virtual = vi.isFakeTimers();
  const platform = subject.create();
  platform.fake.injectAlways(randomFaults(seed, { share, maxMs: virtual ? 40_000 : 2000 }));
  const wire = virtual ? platform.fake.inProcess(LATENCY_MS) : await platform.fake.listen();
  const transportFor = subject.connect(wire);
  const budget = createBudget();
  const modes = Object.entries(MODES);

  async function send(n: number) {
    const number = seed * REPLIES_IN_A_ROUND + n;
    const [mode, options] = modes[number % modes.length]!;
    const variant = subject.variants[Math.floor(number / modes.length) % subject.variants.length]!;
    const transport = transportFor(variant, n);
    const { parts, source } = generateReply(number, !virtual);
    const notes: Note[] = [];
    const humanDelay = mode === 'blocks' ? { random: seededRandom(number) } : undefined;
    const ending = await sendReply(source, transport, {
      ...options,
      humanDelay,
      budget,
      onNote: (note) => notes.push(note),
    }).then(
      ({ receipts }) => ({ receipts, undelivered: [] }),
      (error: unknown) => (error instanceof DeliveryError ? error : Promise.reject(error)),
    );

    return () => {
      const { faults, repeats } = audit(parts.join('\n\n'), ending, platform.read(variant, n), readerOf(transport));
      // When most calls fail, every try to find or remove a preview can, and a flag is all that is left.
      if (transport.idempotent === true && repeats > 0 && share < 0.5) faults.push('repeated in spite of a nonce');
      const told = inspect([ending, notes, transport.rates?.('send'), transport.draft?.key], {
        depth: null,
        maxArrayLength: null,
      });
      if (subject.secrets.some((secret) => told.includes(secret))) faults.push('a token in an error, note or key');
      return {
        faults: faults.map((fault) => `seed ${seed}, chat ${n} (${variant}, ${mode}): ${fault}`),
        counts: {
          replies: 1,
          failed: Number(ending instanceof DeliveryError),
          messages: ending.receipts.length,
          flagged: ending.receipts.filter(({ maybeRepeated }) => maybeRepeated).length,
          repeats,
        },
      };
    };
  }

  // An SDK's client may keep timers of its own from the start.
  const timersBefore = virtual ? ownTimers(subject) : 0;
  const sending = Promise.all(Array.from({ length: REPLIES_IN_A_ROUND }, (_, n) => send(n)));
  const audits = await (virtual ? onFakeTimers(sending) : sending).finally(() => wire.close());
  const timersLeft = virtual ? ownTimers(subject) - timersBefore : 0;
  // A call that an SDK still holds would land now, and spoil a chat that was right when its reply ended.
  if (virtual && vi.getTimerCount() > timersBefore) await vi.advanceTimersByTimeAsync(3_600_000);

  const { calls } = platform.fake;
  const wireResult = {
    faults: timersLeft > 0 ? [`seed ${seed}: ${timersLeft} timers left`] : [],
    counts: { calls: calls.length, injected: calls.filter(({ fault }) => fault).length },
  };
  return [...audits.map((run) => run()), wireResult];
}

export function total(results: readonly { faults: string[]; counts: Record<string, number> }[]) {
  const counts: Record<string, number> = {};
  for (const [name, count] of results.flatMap((result) => Object.entries(result.counts))) {
    counts[name] = (counts[name] ?? 0) + count;
  }
  return { counts, faults: results.flatMap(({ faults }) => faults) };
}
