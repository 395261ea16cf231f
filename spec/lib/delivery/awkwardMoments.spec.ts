import { inspect } from 'node:util';
import { concat, concatMap, NEVER, of, throwError, timer, VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, markdown, parseConfig, planReply, sendReply, streamReply, discord } from '../../../index.js';
import { play, type Scene } from './play.js';

const message = (text) => ({ type: 'message', text });
const draft = (text) => ({ type: 'draft', text });
const status = (text) => ({ ...draft(text), status: true });
const failing = (kind) => throwError(() => ({ kind, reason: kind }));

/** A transport that logs its calls. `answers` gives the result of a call by its log line. */
function setUp(answers = {}, parts = ['editing']) {
  const clock = new VirtualTimeScheduler();
  const calls = [];
  const call = (line) => {
    calls.push(line);
    return answers[line]?.(clock, calls) ?? of({ id: '1' });
  };
  const optional = {
    editing: { edit: (_, { text }) => call(`edit ${text}`), remove: () => call('remove') },
    stream: { start: (text) => call(`start ${text}`), append: () => call('append'), stop: () => call('stop') },
    draft: { key: 'chat', everyMs: 20_000, show: ({ text }) => call(`draft ${text}`) },
  };
  const transport = {
    channel: markdown,
    chat: 'private',
    send: ({ text }) => call(`send ${text}`),
    classify: (error) => error,
    ...Object.fromEntries(parts.map((part) => [part, optional[part]])),
  };
  const at = (ms, ...updates) => timer(ms, clock).pipe(concatMap(() => updates));
  const runUntil = (ms) => {
    clock.maxFrames = ms;
    clock.flush();
  };
  return { clock, calls, transport, at, runUntil };
}

const slowly = (ms) => (clock) => timer(ms, clock).pipe(concatMap(() => of({ id: '1' })));

describe('a reply that is left', () => {
  it('from inside onNote gives its slot in the budget back', () => {
    const { clock, calls, transport, at, runUntil } = setUp({ 'send a': () => failing('badMarkup') });
    const limited = { ...transport, rates: () => [{ key: 'one', calls: 1, perMs: 0 }] };
    const first = at(1, message('a'))
      .pipe(deliver(limited, { onNote: () => first.unsubscribe() }, clock))
      .subscribe();
    at(100, message('b'))
      .pipe(deliver(limited, {}, clock))
      .subscribe();
    runUntil(1000);
    expect(calls).toEqual(['send a', 'send b']);
  });

  it('keeps an answer that may already have replaced its status', () => {
    const { clock, calls, transport, at, runUntil } = setUp({ 'edit a': slowly(500) });
    const reply = concat(at(1, status('…')), at(10, message('a')))
      .pipe(deliver(transport, {}, clock))
      .subscribe();
    clock.schedule(() => reply.unsubscribe(), 100);
    runUntil(60_000);
    expect(calls).toEqual(['send …', 'edit a']);
  });

  it('removes a status whose id is slow to come', () => {
    const { clock, calls, transport, at, runUntil } = setUp({ 'send …': slowly(20_000) });
    at(1, status('…'))
      .pipe(deliver(transport, {}, clock))
      .subscribe();
    runUntil(60_000);
    expect(calls).toEqual(['send …', 'remove']);
  });
});

it('stops when only closing the stream finds the stop button pressed', () => {
  const { clock, calls, transport, at, runUntil } = setUp({ stop: () => failing('stopped') }, ['editing', 'stream']);
  const notes = [];
  concat(at(1, draft('a b')), at(10, message('a b'), message('c')))
    .pipe(deliver(transport, { onNote: ({ code }) => notes.push(code) }, clock))
    .subscribe();
  runUntil(60_000);
  expect({ calls, notes }).toEqual({ calls: ['start a', 'append', 'stop'], notes: ['stopped'] });
});

it("hands a chat's native draft on once its message is sent", () => {
  const { clock, calls, transport, at, runUntil } = setUp({}, ['draft']);
  concat(at(1, draft('a')), at(1000, message('a')), NEVER)
    .pipe(deliver(transport, {}, clock))
    .subscribe();
  concat(at(500, draft('b')), NEVER)
    .pipe(deliver(transport, {}, clock))
    .subscribe();
  runUntil(3000);
  expect(calls).toEqual(['draft a', 'send a', 'draft b']);
});

it('delivers though onNote and classify throw', () => {
  const { clock, calls, transport, at, runUntil } = setUp({ 'draft a': () => failing('retry') }, ['draft']);
  const broken = () => {
    throw new Error('Broken');
  };
  concat(at(1, draft('a')), at(10, message('a')))
    .pipe(deliver({ ...transport, classify: broken }, { onNote: broken }, clock))
    .subscribe();
  runUntil(60_000);
  expect(calls).toEqual(['draft a', 'send a']);
});

describe('an error', () => {
  const errorOf = (changes, source = of('Hi')) =>
    sendReply(source, { channel: markdown, chat: 'private', ...changes }, { mode: 'final' }).catch((error) => error);

  it("holds no token, though a bare transport's own error did", async () => {
    const token = `123456789:${'A'.repeat(35)}`;
    const thrown = Object.assign(new Error('Network'), { error: { url: `/bot${token}/sendMessage` } });
    const error = await errorOf({ send: () => Promise.reject(thrown) });
    expect(error.cause.message).toBe('Network');
    expect(inspect(error, { depth: 10 })).not.toContain(token);
  });

  it.for([
    [{ send: () => Promise.reject({ message: 'Blocked' }) }, 'markdown: Blocked'],
    [{ send: () => ({ id: '1' }) }, 'send call must return a promise'],
    [{ send: () => of({ id: '1' }), rates: () => [{ key: 'a', limit: 5, perMs: 1 }] }, '{ key, calls, perMs }'],
    [{ send: () => of({ id: '1' }), timeoutMs: Infinity }, 'transport.timeoutMs must be'],
  ])('names the cause, in case %#', async ([changes, cause]) => {
    expect((await errorOf(changes)).message).toContain(cause);
  });

  it('tells of the source too, when both fail', async () => {
    const source = concat(
      of('Hi'),
      throwError(() => new Error('Overloaded')),
    );
    const error = await errorOf({ send: () => Promise.reject(new Error('Blocked.')) }, source);
    expect(error.reason).toMatch(/Blocked\. Its source also failed: Overloaded/);
  });
});

it('names the coalescing key that is in force', () => {
  const config = parseConfig({
    agents: { defaults: { blockStreamingChunk: { minChars: 1 } } },
    channels: { discord: { blockStreaming: true, blockStreamingCoalesce: { minChars: 1500 } } },
  });
  const keys = [];
  of('a\n\n', 'b')
    .pipe(streamReply(discord, { ...planReply(config, discord), onNote: ({ key }) => keys.push(key) }))
    .subscribe();
  expect(keys).toEqual(['channels.discord.blockStreamingCoalesce.minChars']);
});

it('treats an update that comes twice as it treats a copy, and changes neither', () => {
  const same = Object.freeze({ type: 'message', text: 'a' } as const);
  const scene: Scene = { has: ['mention', 'buttons'], options: { buttons: [{ label: 'Again', data: 'again' }] } };
  const { calls, receipts } = play('A---(B|)', { ...scene, values: { A: same, B: same } });
  expect(calls).toEqual(['0 send @ann a', '4 send a + buttons']);
  expect(receipts).toEqual(['#1 a', '#2 a']);
});

it("awaits the repeat of a stream's lost start after an unsubscribe, and then stops that stream", () => {
  const { calls } = play('a', {
    has: ['editing', 'stream'],
    values: { a: { type: 'draft', text: 'one two' } },
    transport: { idempotent: true },
    answers: { startStream: ['unsure', 10_000] },
    unsubscribeAt: 3000,
  });
  expect(calls).toEqual(['0 startStream one', '2002 startStream one', '12002 stopStream #1']);
});
