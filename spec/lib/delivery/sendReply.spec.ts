import { getEventListeners } from 'node:events';
import { inspect } from 'node:util';
import { asyncScheduler, concat, NEVER, of, tap, throwError } from 'rxjs';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { chunkText, defineChannel, DeliveryError, plainText, ProviderError, sendReply } from '../../../index.js';
import type { Note, SendReplyOptions } from '../../../index.js';
import { ChannelError } from '../../../lib/model/channelError.js';
import { streamTokens } from '../../../testing/streamTokens.js';
import { events, message, texts } from '../../support/marbles.js';
import { OK, scripted } from './play.js';
import type { Script } from './play.js';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

/** Gives the result, or `error`, beside the transport's log. */
async function send(source: Parameters<typeof sendReply>[0], script: Script = {}, options: SendReplyOptions = {}) {
  const { transport, log } = scripted(script, asyncScheduler);
  const sending: Promise<any> = sendReply(source, transport, options).catch((error: unknown) => ({ error }));
  await vi.runAllTimersAsync();
  const result = await sending;
  return { ...result, ...log, delivered: result.receipts?.map(({ message }: any) => message.text) };
}

it('resolves with the Markdown as written, and a receipt for each message', async () => {
  expect(await send(of('**Hel', 'lo**'))).toMatchObject({
    markdown: '**Hello**',
    receipts: [{ id: '#1', message: message('Hello'), maybeRepeated: false }],
    stopped: false,
  });
});

it('takes a whole text, a promise of one, or an async iterable', async () => {
  async function* tokens() {
    yield* ['Hel', 'lo'];
  }
  for (const source of ['Hello', Promise.resolve('Hello'), tokens()])
    expect((await send(source)).delivered).toEqual(['Hello']);
});

it('leaves reasoning out of the Markdown, and parts text parts with a blank line', async () => {
  const { markdown } = await send(of('<think>plan</think>One.', events.s, events.f, events.r, 'Two.'));
  expect(markdown).toBe('One.\n\nTwo.');
});

it('shows nothing for a silent reply', async () => {
  expect(await send(of('NO_', 'REPLY'), { has: ['editing'] }, { mode: 'draft' })).toMatchObject({
    markdown: '',
    receipts: [],
    calls: [],
  });
});

it('delivers the last tokens though they come inside a throttle window', async () => {
  const { calls } = await send(
    streamTokens('One two three'),
    { has: ['editing'] },
    { mode: 'draft', draft: { firstChars: 0 } },
  );
  expect(calls).toEqual(['17 send One', '67 edit #1 One two three']);
});

it('rolls a long preview over into new messages, with no text repeated', async () => {
  const text = Array.from({ length: 600 }, (_, n) => `Sentence ${n} ends.`).join(' ');
  const { calls, delivered } = await send(streamTokens(text), { has: ['editing'] }, { mode: 'draft' });
  const chat: string[] = [];
  for (const call of calls) {
    const [, id, shown] = /^\d+ (?:send|edit #(\d+)) (.*)$/s.exec(call)!;
    chat[id ? Number(id) - 1 : chat.length] = shown!;
  }
  expect(chat.join(' ')).toBe(text);
  expect([chat, delivered]).toEqual(Array(2).fill(texts(chunkText(text, plainText))));
});

it('passes options and notes of both halves', async () => {
  const notes: Note[] = [];
  const options = { mode: 'blocks', replyToMode: 'off', onNote: (note: Note) => notes.push(note) } as const;
  const { sends } = await send(of('Hello'), { answers: { send: ['retry'] } }, options);
  expect(sends[0].reply).toBe(false);
  expect(notes.map(({ code }) => code).toSorted()).toEqual(['no-flush-point', 'retrying']);
});

it('rejects with what was and was not delivered', async () => {
  const { error } = await send(of('a', events.m, 'b', events.m, 'c'), { answers: { send: [OK, 'fatal'] } });
  expect(error).toBeInstanceOf(DeliveryError);
  expect(error).toMatchObject({ receipts: [{ id: '#1' }], undelivered: ['b', 'c'].map(message) });
});

it("delivers half an answer when the source fails, and rejects with the source's error as the cause", async () => {
  const cause = new Error('Overloaded');
  const { error } = await send(
    concat(
      of('Half'),
      throwError(() => cause),
    ),
  );
  expect(error).toBeInstanceOf(DeliveryError);
  expect(error).toMatchObject({ cause, receipts: [{ message: message('Half') }], undelivered: [] });
});

it.for([new Error('Overloaded'), new DeliveryError('Overloaded', [], [])])(
  "calls a source's %s the source's",
  async (cause) => {
    const { error } = await send(throwError(() => cause));
    expect(error.reason).toMatch(/^The reply's source failed: Overloaded/);
  },
);

it.for([
  ['render', 'draft'],
  ['render', 'final'],
  ['measure', 'blocks'],
] as const)("does not blame the source when a channel's %s throws in %s mode", async ([part, mode]) => {
  const broken = () => {
    throw new Error('No such glyph');
  };
  const channel = defineChannel({ id: 'pager', textChunkLimit: 80, [part]: broken });
  const { error } = await send(of('Hi'), { has: ['editing'], transport: { channel } }, { mode });
  expect(error).toBeInstanceOf(DeliveryError);
  expect(error.reason).toContain('No such glyph');
  expect(error.reason).not.toContain('source');
});

it("names the channel in a channel's error, and no secret", () => {
  const error = new ChannelError('pager', new Error('Refused Bearer abcdefgh12345678'));
  expect(error.message).toMatch(/^The channel pager failed \(Refused Bearer \[hidden\]\)/);
  expect(inspect(error)).not.toContain('abcdefgh');
});

it('stops the model on its signal, and delivers the text so far', async () => {
  const controller = new AbortController();
  const unsubscribe = vi.fn();
  setTimeout(() => controller.abort(), 50);
  const source = concat(of('So far'), NEVER).pipe(tap({ unsubscribe }));
  expect(await send(source, {}, { signal: controller.signal })).toMatchObject({
    calls: ['50 send So far'],
    stopped: true,
  });
  expect(unsubscribe).toHaveBeenCalledOnce();
});

it('never starts the model if the signal has already aborted', async () => {
  const subscribe = vi.fn();
  const result = await send(of('Hi').pipe(tap({ subscribe })), { has: ['typing'] }, { signal: AbortSignal.abort() });
  expect(result).toMatchObject({ calls: [], stopped: true });
  expect(subscribe).not.toHaveBeenCalled();
});

it('leaves no listener on a signal', async () => {
  const { signal } = new AbortController();
  await send(of('Hi'), {}, { signal });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

it("says that the platform's stop button cut it short", async () => {
  const script: Script = { has: ['draft'], answers: { draft: ['stopped'] } };
  expect(await send(concat(of('So far'), NEVER), script, { mode: 'draft' })).toMatchObject({ stopped: true });
});

it.for([
  [{ signal: true }, 'signal'],
  [{ mode: 'fast' }, 'mode'],
  [{ replyToMode: 'none' }, 'replyToMode'],
] as const)('rejects %o before any call, naming %s', async ([options, name]) => {
  const { error, calls } = await send(of('Hi'), { has: ['typing'] }, options as never);
  expect(error.message).toMatch(new RegExp(`^${name} must be`));
  expect(calls).toEqual([]);
});

it('says that it was stopped if the signal cut only the pauses short, and not if it cut nothing', async () => {
  const paced = { chunk: { chunkMode: 'newline' }, humanDelay: { minMs: 100, maxMs: 100 } } as const;
  const stopAt = (ms: number) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), ms);
    return send('a\n\nb\n\nc\n\nd', {}, { ...paced, signal: controller.signal });
  };
  expect(await stopAt(150)).toMatchObject({
    calls: ['0 send a', '100 send b', '150 send c', expect.stringMatching(/^15\d send d/)],
    stopped: true,
  });
  expect(await stopAt(1000)).toMatchObject({ stopped: false });
});

it.for([
  [undefined, 'complete', 'Half'],
  ['length', 'length', 'Half\n\n[…]'],
  ['refusal', 'refusal', 'Half'],
] as const)('reports the finish %s, and what the reader saw', async ([given, finish, seen]) => {
  const result = await send(of('Half', { type: 'message_end', ...(given && { finish: given }) } as const));
  expect(result).toMatchObject({ markdown: 'Half', seen, finish, stopped: false });
});

it.for([
  ['source', throwError(() => new Error('Dropped')), 'complete'],
  ['refusal', throwError(() => new ProviderError('blocked')), 'refusal'],
  ['stalled', NEVER, 'stopped'],
] as const)('fails with the code %s, after the text so far', async ([code, ending, finish]) => {
  const { error } = await send(concat(of('So **far'), ending));
  expect([error.code, error.finish, error.markdown, error.seen]).toEqual([code, finish, 'So **far', 'So **far**']);
});

const crash = () => {
  throw new Error('Broken');
};

it.for<SendReplyOptions>([
  { filter: tap(crash) },
  { transform: crash, mode: 'draft' },
  { transform: crash, mode: 'blocks' },
  { transform: () => Promise.reject(new Error('Broken')), mode: 'final' },
])('fails with the code filter for %o', async (options) => {
  const { error } = await send(of('Hi'), {}, options);
  expect([error.code, error.cause.message]).toEqual(['filter', 'Broken']);
});

it.for([throwError(() => new Error('Dropped')), of(42 as never)])(
  'does not blame filter or transform for an error that only passes them (%#)',
  async (ending) => {
    const { error } = await send(concat(of('Hi'), ending), {}, { filter: tap(), transform: (text) => text });
    expect(error.code).toBe('source');
  },
);

it('fails with the code no-answer if the tokens ran out in the reasoning', async () => {
  const { error, calls } = await send(of('<think>Plan', { type: 'message_end', finish: 'length' } as const));
  expect([error.code, error.finish, calls]).toEqual(['no-answer', 'length', []]);
});

it("adds the answer to the platform's failure", async () => {
  const { error } = await send(of('a', events.m, 'b'), { answers: { send: [OK, 'fatal'] } });
  expect([error.code, error.markdown, error.seen, error.finish]).toEqual(['rejected', 'a\n\nb', 'a', 'complete']);
});
