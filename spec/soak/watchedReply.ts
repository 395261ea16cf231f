// A seeded reply that can be disturbed at a random moment, and that keeps all there is to judge it by.
import { getEventListeners } from 'node:events';
import { concat, firstValueFrom, of, ReplaySubject, takeUntil, tap, timer } from 'rxjs';
import { chunkText, DeliveryError, sendReply } from '../../index.js';
import type { DeliveryEvent, ReplyInput, SendReplyOptions, Transport } from '../../index.js';
import { streamTokens } from '../../testing/streamTokens.js';
import { seededRandom } from '../fakes/fake.js';
import type { Shown } from '../fakes/fake.js';
import { compare } from '../platforms/check/compare.js';
import { generateReply } from './replies.js';
import { readerOf } from './round.js';

const LATEST_MOMENT_MS = 20_000;
const CANCEL_DEADLINE_MS = 5000;
const VOID = /Voided thought \d+ goes here\./g;
const voidSentence = (_: unknown, index: number) => `Voided thought ${index} goes here.\n\n`;

export type WatchedReply = ReturnType<typeof watchedReply>;

export function watchedReply(seed: number, transport: Transport, read: () => Shown[], options: SendReplyOptions) {
  const random = seededRandom(~seed);
  const { parts, source: answer } = generateReply(seed);
  // One reply in three begins with text that is reset, often after some of it has become messages.
  const voided = Array.from({ length: seed % 3 === 0 ? random() * 400 : 0 }, voidSentence).join('');
  const falseStart = streamTokens(voided, { tokenChars: 40, tokensPerSecond: 20 });
  const source = voided ? concat(falseStart, of<ReplyInput>({ type: 'text_reset' }), answer) : answer;
  const [signal, cancel] = [new AbortController(), new AbortController()];
  const [reached, settled] = [new ReplaySubject<void>(), new ReplaySubject<void>()];
  const events: DeliveryEvent[] = [];
  // One moment in ten comes after the last token, while messages are still on their way.
  let charsToGo = Math.min(1, random() * 1.1) * (voided + parts.join('')).length;
  let isModelOpen = false;
  let cancelledAt = Infinity;

  const model = source.pipe(
    tap({
      subscribe: () => (isModelOpen = true),
      next: (input) => typeof input === 'string' && (charsToGo -= input.length) <= 0 && reached.next(),
      finalize: () => (isModelOpen = false),
    }),
  );

  /** A reply that says it was not cut short must have shown everything, and void text only where it owns up to that. */
  function missing(seen: string): string[] {
    const platform = readerOf(transport);
    const hasOwnedUp = events.some((event) => event.type === 'absorbed' && event.code === 'not-taken-back');
    const messages = chunkText(hasOwnedUp ? seen.replaceAll(VOID, '') : seen, transport.channel);
    const texts = messages.map((message) => platform.read(message));
    const links = messages.flatMap((message) => platform.links(message));
    return compare(parts.join('\n\n'), texts, links).map((fault) => `not stopped, yet ${fault}`);
  }

  async function run() {
    const stops = { signal: signal.signal, cancel: cancel.signal };
    const onEvent = (event: DeliveryEvent) => events.push(event);
    const ending = await sendReply(model, transport, { ...options, ...stops, onEvent }).catch((error: unknown) =>
      error instanceof DeliveryError ? error : Promise.reject(error),
    );
    const chat = structuredClone(read());
    settled.next();
    const failed = ending instanceof DeliveryError;
    const stopped = !failed && ending.stopped;
    const faults = [
      ...(failed || stopped ? [] : missing(ending.seen)),
      ...(isModelOpen ? ['the model is still open'] : []),
      ...(Date.now() - cancelledAt > CANCEL_DEADLINE_MS ? ['settled after the deadline'] : []),
      ...Object.values(stops).flatMap((given) => getEventListeners(given, 'abort').map(() => 'a listener is left')),
    ];
    return { seen: ending.seen, receipts: ending.receipts, events, chat, failed, stopped, faults };
  }

  const wait = (ms: number) => firstValueFrom(timer(ms).pipe(takeUntil(settled)), { defaultValue: 0 });
  const delay = () => wait(Math.floor(random() ** 3 * LATEST_MOMENT_MS));
  const willBeCancelled = () => void (cancelledAt = Date.now());
  return {
    /** Resolves at a random moment of the reply, or at its end if that comes first. */
    moment: firstValueFrom(reached.pipe(takeUntil(settled)), { defaultValue: undefined }).then(delay),
    ending: run(),
    delay,
    willBeCancelled,
    wrapUp: () => signal.abort(),
    cancel() {
      willBeCancelled();
      cancel.abort();
    },
  };
}
