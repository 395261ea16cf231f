// One round of replies that are stopped, cancelled, interrupted or replaced, on a wire that keeps failing.
import { asyncScheduler } from 'rxjs';
import { vi } from 'vitest';
import { createBudget } from '../../index.js';
import type { DeliveryEvent, SendReplyOptions } from '../../index.js';
import { openConversations } from '../../lib/delivery/turn.js';
import { randomFaults, seededRandom } from '../fakes/fake.js';
import type { Shown, Subject } from '../fakes/fake.js';
import { auditSeen, changes } from './auditSeen.js';
import { MODES } from './replies.js';
import { LATENCY_MS, onFakeTimers, ownTimers, readerOf } from './round.js';
import { watchedReply, type WatchedReply } from './watchedReply.js';

const AFTERMATH_MS = 3_600_000;

type Start = (options?: SendReplyOptions) => WatchedReply;

/** The ids that a bot would have stored, to replace a reply by. */
function idsIn(events: readonly DeliveryEvent[]): string[] {
  const ids = new Set<string>();
  for (const event of events) {
    if (event.type === 'removed') ids.delete(event.id);
    else if ('id' in event) ids.add(event.id);
  }
  return [...ids];
}

async function cancelled(reply: WatchedReply) {
  await reply.moment;
  reply.cancel();
  return reply.ending;
}

/** What can happen in a chat. */
const STORIES: Record<string, (start: Start) => Promise<unknown>> = {
  async stop(start) {
    const reply = start();
    await reply.moment;
    reply.wrapUp();
  },
  cancel: (start) => cancelled(start()),
  async shutdown(start) {
    const reply = start();
    await reply.moment;
    reply.wrapUp();
    await reply.delay();
    reply.cancel();
  },
  async interrupt(start) {
    const first = start();
    await first.moment;
    first.willBeCancelled();
    start({ overlap: 'interrupt' });
  },
  regenerate: async (start) => void start({ replace: idsIn((await start().ending).events) }),
  mend: async (start) => void start({ replace: idsIn((await cancelled(start())).events) }),
  'cancel a replacement': async (start) => cancelled(start({ replace: idsIn((await start().ending).events) })),
};

const CHATS = Object.keys(STORIES).length;
/** The last four stories have two replies each. */
export const REPLIES_IN_A_STOP_ROUND = CHATS + 4;

/** It needs fake timers. */
export async function runStopRound(subject: Subject, seed: number, share: number) {
  const platform = subject.create();
  platform.fake.injectAlways(randomFaults(seed, { share }));
  const transportFor = subject.connect(platform.fake.inProcess(LATENCY_MS));
  const budget = createBudget();
  const modes = Object.entries(MODES);

  async function play([story, tell]: [string, (start: Start) => Promise<unknown>], n: number) {
    const [mode, modeOptions] = modes[(seed + n) % modes.length]!;
    const variant = subject.variants[(seed + n) % subject.variants.length]!;
    const transport = transportFor(variant, n);
    const read = () => platform.read(variant, n);
    const started: { reply: WatchedReply; replace: readonly string[] }[] = [];
    await tell((options = {}) => {
      const number = (seed * CHATS + n) * 2 + started.length;
      const humanDelay = mode === 'blocks' ? { random: seededRandom(number) } : undefined;
      const reply = watchedReply(number, transport, read, { ...modeOptions, humanDelay, budget, ...options });
      started.push({ reply, replace: options.replace ?? [] });
      return reply;
    });
    const endings = await Promise.all(started.map(({ reply }) => reply.ending));

    return () =>
      endings.map((ending, index) => {
        const { chat, seen, failed, stopped } = ending;
        // A reply that has shown nothing, or cannot edit, leaves the earlier messages as they were.
        const replaced = transport.editing && seen !== '' ? started[index]!.replace : [];
        const before = endings[index - 1];
        // An interaction's response that was filled with no answer is filled again by the next reply.
        const refilled = idsIn(ending.events).filter((id) => !idsIn(before?.events ?? []).includes(id));
        const earlier = (before?.chat ?? []).filter(({ id }) => ![...replaced, ...refilled].includes(id));
        const isEarlier = (shown: Shown) => earlier.some(({ id }) => id === shown.id);
        const own = chat.filter((shown) => !isEarlier(shown));
        // Where there are no edits, the note that says so excuses nothing.
        const events = transport.editing ? ending.events : ending.events.filter((event) => !isNotReplaced(event));
        const { verdict, faults } = auditSeen({ ...ending, events }, own, readerOf(transport));
        faults.push(...ending.faults);
        if (started[index]!.replace.length === 0) faults.push(...changes(earlier, chat.filter(isEarlier)));
        if (index === endings.length - 1) faults.push(...changes(chat, read()));
        return {
          faults: faults.map((fault) => `seed ${seed}, ${story} (${variant}, ${mode}), reply ${index}: ${fault}`),
          counts: { replies: 1, stopped: Number(stopped), failed: Number(failed), [verdict]: 1 },
        };
      });
  }

  const timersBefore = ownTimers(subject);
  const audits = await onFakeTimers(Promise.all(Object.entries(STORIES).map(play)));
  const { calls } = platform.fake;
  const callsBefore = calls.length;
  // A timer that is due at once holds no process up. Any that it sets in turn still counts.
  await vi.advanceTimersByTimeAsync(1);
  const left = { timers: ownTimers(subject) - timersBefore, conversations: openConversations(asyncScheduler) };
  await vi.advanceTimersByTimeAsync(AFTERMATH_MS);
  const wireResult = {
    faults: Object.entries({ ...left, calls: calls.length - callsBefore })
      .filter(([, count]) => count > 0)
      .map(([what, count]) => `seed ${seed}: ${count} ${what} left`),
    counts: { calls: calls.length, injected: calls.filter(({ fault }) => fault).length },
  };
  return [...audits.flatMap((audit) => audit()), wireResult];
}

const isNotReplaced = (event: DeliveryEvent) => event.type === 'absorbed' && event.code === 'not-replaced';
