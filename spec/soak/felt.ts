// What a reader feels of a reply: real transports and SDKs, against a platform's fake, on fake timers.
import { map, take, tap, timer } from 'rxjs';
import { vi } from 'vitest';
import { createBudget, sendReply } from '../../index.js';
import type { Budget, CallName, DeliveryEvent, SendReplyOptions, Transport } from '../../index.js';
import type { Subject } from '../fakes/fake.js';
import { LATENCY_MS } from './round.js';

/** 50 tokens a second, of four characters each. */
const PIECE = { length: 20, everyMs: 100 };
const PARAGRAPH = `${'The **ferry** leaves the north quay every hour. '.repeat(5).trim()}\n\n`;
export const LENGTHS = { least: 400, most: 1900 };
/** Steps that share no factor with any period, so that replies start and end at every phase of a preview. */
const STEPS = { length: 617, startMs: 137 };
export const START_WITHIN_MS = 1000;

/** In milliseconds. */
export interface Felt {
  /** From the first token to the first text. */
  readonly first: number;
  /** The longest time in which text that had begun to show did not change. */
  readonly still: number;
  /** From the last token to the whole text. */
  readonly wait: number;
  readonly longestCall: number;
  /** Whether it came as a second message, beside a preview that was then removed. */
  readonly wasResent: boolean;
}

const realImmediate = setImmediate;

/** Vitest's own asynchronous steps each wait for a real timer, and a crowd takes tens of thousands of them. */
async function runTimers<T>(work: Promise<T>): Promise<T> {
  let done = false;
  const finish = () => (done = true);
  work.then(finish, finish);
  for (;;) {
    await new Promise((resolve) => realImmediate(resolve));
    if (done) return work;
    if (vi.getTimerCount() === 0) throw new Error('A reply never ended.');
    vi.advanceTimersToNextTimer();
  }
}

const showsText = (call: CallName, { stream }: Transport): boolean =>
  call === 'stopStream' ? stream?.whole !== undefined : call !== 'typing' && call !== 'remove';

async function feel(transport: Transport, n: number, options: SendReplyOptions & { budget: Budget }): Promise<Felt> {
  await new Promise((resolve) => setTimeout(resolve, (n * STEPS.startMs) % START_WITHIN_MS));
  const length = LENGTHS.least + (((n + 1) * STEPS.length) % (LENGTHS.most - LENGTHS.least));
  const text = `${PARAGRAPH.repeat(Math.ceil(length / PARAGRAPH.length)).slice(0, length)} Done.`;
  const written: number[] = [];
  const shown: number[] = [];
  let longestCall = 0;
  let wasResent = false;
  let isFinished = false;

  const source = timer(PIECE.everyMs, PIECE.everyMs).pipe(
    take(Math.ceil(text.length / PIECE.length)),
    tap(() => written.push(Date.now())),
    map((index) => text.slice(index * PIECE.length, (index + 1) * PIECE.length)),
  );
  const onEvent = (event: DeliveryEvent): void => {
    wasResent ||= event.type === 'absorbed' && event.code === 'preview-replaced';
    // Each reply fits one message, so any later call only tidies up.
    isFinished ||= event.type === 'message';
    if (event.type !== 'call' || isFinished) return;
    longestCall = Math.max(longestCall, event.ms);
    if (event.outcome === 'ok' && showsText(event.call, transport)) shown.push(Date.now());
  };
  await sendReply(source, transport, { ...options, loops: 'allow', onEvent });
  return {
    first: shown[0]! - written[0]!,
    still: Math.max(0, ...shown.slice(1).map((at, index) => at - shown[index]!)),
    wait: Math.max(0, shown.at(-1)! - written.at(-1)!),
    longestCall,
    wasResent,
  };
}

/** At least `replies` replies, `atOnce` at a time. Each group has a new bot, and each reply a chat of its own. */
export async function feelReplies(
  subject: Subject,
  variant: string,
  { atOnce, replies }: { atOnce: number; replies: number },
  mode?: 'final',
): Promise<Felt[]> {
  const felt: Felt[] = [];
  while (felt.length < replies) {
    const transportFor = subject.connect(subject.create().fake.inProcess(LATENCY_MS));
    const options = { mode, budget: createBudget() };
    const numbers = Array.from({ length: atOnce }, (_, index) => felt.length + index);
    felt.push(...(await runTimers(Promise.all(numbers.map((n) => feel(transportFor(variant, n), n, options))))));
  }
  return felt;
}

/** The most that previews add to the wait, beyond one call. Replies may change places in a queue, so ranks are compared. */
export function excessWait(previewed: readonly Felt[], final: readonly Felt[]): number {
  const ranked = (all: readonly Felt[]): number[] => all.map(({ wait }) => wait).toSorted((a, b) => a - b);
  const oneCall = Math.max(...previewed.map(({ longestCall }) => longestCall));
  const without = ranked(final);
  return Math.max(0, ...ranked(previewed).map((wait, rank) => wait - without[rank]! - oneCall));
}

/**
 * The excesses that are allowed. Teams takes one request a second for a stream, and only such a request can end it. Google
 * Chat takes one a second of any kind. So a reply that ends just after a preview waits out that second.
 */
export const allowedExcess = ({ name }: Subject, variant: string): number =>
  name === 'googleChat' || (name === 'teams' && variant === 'personal') ? 1000 : 0;
