import { asyncScheduler, map, of, timer } from 'rxjs';
import type { Observable, SchedulerLike } from 'rxjs';
import type { Channel } from '../lib/model/channel.js';
import { chunkSettings } from '../lib/chunks/options.js';
import type { CallName, Failure, Transport } from '../lib/model/transport.js';
import { callback, choice, duration } from '../lib/support/options.js';
import type { Options } from '../lib/support/options.js';
import { toTarget } from '../lib/model/target.js';
import type { Target } from '../lib/model/target.js';
import type { Content } from '../lib/model/messages.js';
import { MemoryChat } from './memoryChat.js';
import type { ChatView, ShownMessage } from './memoryChat.js';

const PREVIEWS = ['edits', 'draft', 'stream', 'none'] as const;
const REFRESH_MS = 5000;

export interface MemoryCall {
  readonly name: CallName;
  /** 1 for the first call of this name, failed ones included. */
  readonly count: number;
  readonly content: Content | undefined;
}

export type MemoryTransportOptions = Options<{
  /** How the chat shows a draft. Default: `edits` where the channel has a live preview, else `none`. */
  preview: (typeof PREVIEWS)[number];
  /** How long a call takes. It has its effect at the end. Default 0, which is synchronous. */
  latencyMs: number;
  /** Hears every call, and makes it fail by returning a failure. Only an `unsure` one still has its effect. */
  fail: (call: MemoryCall) => Failure | undefined;
}>;

export interface MemoryTransport extends Transport {
  /** What a reader sees now. */
  readonly view: () => ChatView;
  /** What a reader sees on subscription, and after each call that has an effect. It never completes. */
  readonly views: Observable<ChatView>;
}

class Refusal extends Error {
  constructor(readonly failure: Failure) {
    super(`The in-memory chat failed the call as "${failure.kind}".`);
  }
}

let chats = 0;

/**
 * A chat that exists only in memory. A bare channel stands for a private chat.
 *
 * @example
 * const chat = memoryTransport(telegram);
 * await sendReply('**Hi**', chat);
 * chat.view().messages; // [{ id: '1', text: 'Hi', entities: [{ type: 'bold', … }], … }]
 */
export function memoryTransport(
  target: Target | Channel,
  options: MemoryTransportOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): MemoryTransport {
  const where = toTarget(target);
  const { channel } = chunkSettings(where.channel, {});
  const preview = choice('preview', options.preview ?? (channel.livePreview ? 'edits' : 'none'), PREVIEWS);
  const latencyMs = duration('latencyMs', options.latencyMs ?? 0);
  const fail = callback('fail', options.fail ?? (() => undefined));
  const chat = new MemoryChat();
  const counts: Partial<Record<CallName, number>> = {};

  const call = <T>(name: CallName, content: Content | undefined, effect: () => T): Observable<T> =>
    (latencyMs > 0 ? timer(latencyMs, scheduler) : of(0)).pipe(
      map(() => {
        counts[name] = (counts[name] ?? 0) + 1;
        const failure = fail({ name, count: counts[name], content });
        if (!failure) return effect();
        if (failure.kind === 'unsure') effect();
        throw new Refusal(failure);
      }),
    );
  const shown = (id: string): ShownMessage => {
    const message = chat.find(id);
    if (!message) throw new Refusal({ kind: 'gone' });
    return message;
  };
  const change = (id: string, next: (old: ShownMessage) => ShownMessage): void => {
    const old = shown(id);
    chat.replace(old, next(old));
  };

  const editing: Transport['editing'] = {
    edit: (id, content) =>
      call('edit', content, () => change(id, ({ reply, streaming }) => ({ id, ...content, reply, streaming }))),
    remove: (id) => call('remove', undefined, () => chat.replace(shown(id))),
  };
  const draft: Transport['draft'] = {
    key: `memory:${++chats}`,
    everyMs: REFRESH_MS,
    show: (content) => call('draft', content, () => chat.show({ draft: content, typing: false })),
  };
  const stream: Transport['stream'] = {
    start: (text) => call('startStream', { text }, () => chat.post({ text, reply: false, streaming: true })),
    append: (id, text) =>
      call('appendStream', { text }, () => change(id, (old) => ({ ...old, text: old.text + text }))),
    stop: (id) => call('stopStream', undefined, () => change(id, (old) => ({ ...old, streaming: false }))),
  };

  return {
    ...where,
    view: () => chat.views.value,
    views: chat.views.asObservable(),
    send: (content, { reply }) => call('send', content, () => chat.post({ ...content, reply, streaming: false })),
    editing: preview === 'none' ? undefined : editing,
    draft: preview === 'draft' ? draft : undefined,
    stream: preview === 'stream' ? stream : undefined,
    typing: { everyMs: REFRESH_MS, show: () => call('typing', undefined, () => chat.show({ typing: true })) },
    classify: (error) => (error instanceof Refusal ? error.failure : { kind: 'fatal' }),
  };
}
