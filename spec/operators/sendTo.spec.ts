import { concatWith, defer, filter, map, NEVER, of, Subject, switchMap, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import {
  deliver,
  DeliveryError,
  finalAnswerOnly,
  markdown,
  replaceText,
  sendReply,
  sendTo,
  streamReply,
} from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, events, marbles, texts } from '../support/marbles.js';

const words = { ...events, a: 'One ', b: '**two', c: ' three**.', p: 'Four.\n\n' };
const AT_ONCE = { draft: { firstChars: 0 } };
const chatOn = (m, options = {}) => ({ ...memoryTransport(markdown, options, m.scheduler), conversation: 'chat' });
const brief = () => map(({ seen, finish, stoppedBy }) => [seen, finish, stoppedBy].filter(Boolean).join(' / '));

describe('sendTo', () => {
  it(
    'emits one result, once the last call has been answered',
    marbles((m) => {
      const sent = m.cold('-a-b-c|', words).pipe(sendTo(chatOn(m, { latencyMs: 2 })), brief());
      m.expect(sent).toBeObservable('--------(r|)', { r: 'One **two three**. / complete' });
    }),
  );

  it('starts afresh for each subscription, under another id', () => {
    const ids = new Set();
    const sent = of('One.').pipe(sendTo(memoryTransport(markdown), { onEvent: ({ reply }) => ids.add(reply) }));
    const results = [...collect(sent).values, ...collect(sent).values];
    expect(results.map(({ markdown: text, receipts }) => [text, receipts.length])).toEqual([
      ['One.', 1],
      ['One.', 1],
    ]);
    expect(ids.size).toBe(2);
  });

  it('refuses a bad option or transport where it is created', () => {
    const chat = memoryTransport(markdown);
    expect(() => sendTo(chat, { signal: true })).toThrow(/signal must be an AbortSignal or an observable/);
    expect(() => sendTo(chat, { humanDelay: 5 })).toThrow(/humanDelay must be an object/);
    expect(() => sendTo(chat, { overlap: 'never' })).toThrow(/overlap must be/);
    expect(() => sendTo(markdown)).toThrow(/transport must be/);
  });

  it('fails with a DeliveryError that has a code, and what was seen', () => {
    const broken = of('One.').pipe(concatWith(defer(() => JSON.parse('{'))));
    const { error } = collect(broken.pipe(sendTo(memoryTransport(markdown))));
    expect(error).toBeInstanceOf(DeliveryError);
    expect(error).toMatchObject({ code: 'source', seen: 'One.', cause: expect.any(SyntaxError) });
  });

  describe('stopped by an observable', () => {
    it.for([
      ['signal', 'One **two** / stopped / signal'],
      ['cancel', 'One / stopped / cancel'],
    ])('as %s', ([option, result]) =>
      marbles((m) => {
        const source = m.cold('-a-b---c|', words);
        const stop = m.cold('-----x');
        m.expect(source.pipe(sendTo(chatOn(m), { ...AT_ONCE, [option]: stop }), brief())).toBeObservable('-----(r|)', {
          r: result,
        });
        m.expect(source).toHaveSubscriptions('^----!');
        m.expect(stop).toHaveSubscriptions('^----!');
      })(),
    );

    it(
      'goes on if that completes without a value, and leaves it at the end',
      marbles((m) => {
        const [empty, silent] = [m.cold('-|'), m.cold('-')];
        const sent = m.cold('-a-|', words).pipe(sendTo(chatOn(m), { signal: empty, cancel: silent }), brief());
        m.expect(sent).toBeObservable('---(r|)', { r: 'One / complete' });
        m.expect(silent).toHaveSubscriptions('^--!');
      }),
    );

    it(
      'is not stopped if the model was done by then',
      marbles((m) => {
        const sent = m
          .cold('a|', words)
          .pipe(sendTo(chatOn(m, { latencyMs: 5 }), { ...AT_ONCE, signal: timer(2), typing: false }), brief());
        m.expect(sent).toBeObservable('-----(r|)', { r: 'One / complete' });
      }),
    );

    it(
      'never opens its source if the stop came while it waited for its turn',
      marbles((m) => {
        const [chat, second] = [chatOn(m), m.cold('a|', words)];
        m.cold('a----|', words).pipe(sendTo(chat)).subscribe();
        const sent = second.pipe(sendTo(chat, { overlap: 'wait', signal: m.hot('--x') }), brief());
        m.expect(sent).toBeObservable('--(r|)', { r: 'stopped / signal' });
        m.expect(second).toHaveSubscriptions([]);
      }),
    );

    it('fails with the error of a signal that fails, after the text so far', () => {
      const signal = timer(5).pipe(map(() => JSON.parse('{')));
      const { error } = collect(of('One.').pipe(concatWith(NEVER), sendTo(memoryTransport(markdown), { signal })));
      expect(error).toMatchObject({ seen: 'One.', cause: expect.any(SyntaxError) });
    });
  });

  it.for([
    ['a pause', { humanDelay: { minMs: 50, maxMs: 50 } }, 0],
    ['a slow chat', {}, 50],
  ] as const)('lists as undelivered what a cancel finds waiting for %s', ([, options, latencyMs]) =>
    marbles((m) => {
      const all = { ...options, mode: 'final', chunk: { chunkMode: 'newline' }, typing: false, cancel: timer(9) };
      const sent = of('A\n\nB\n\nC').pipe(sendTo(chatOn(m, { latencyMs }), all));
      const result = sent.pipe(map(({ seen, undelivered, finish }) => [seen, texts(undelivered), finish]));
      m.expect(result).toBeObservable(`${Math.max(9, latencyMs)}ms (r|)`, { r: ['A', ['B', 'C'], 'complete'] });
    })(),
  );

  it(
    'keeps a history in order under switchMap',
    marbles((m) => {
      const [chat, history] = [chatOn(m, { latencyMs: 5 }), []];
      const onEvent = (event) => event.type === 'settled' && history.push(`seen: ${event.seen}`);
      const ask = (question) => defer(() => (history.push(`asked: ${question}`), m.cold('a---------|', words)));
      m.cold('x--y|')
        .pipe(switchMap((question) => ask(question).pipe(sendTo(chat, { ...AT_ONCE, onEvent, typing: false }))))
        .subscribe();
      m.flush();
      expect(history).toEqual(['asked: x', 'seen: One', 'asked: y', 'seen: One']);
    }),
  );
});

describe('a reply that a time-out stops', () => {
  async function seenAfter(reason, inputs, options = {}) {
    const stop = new AbortController();
    const source = of(...inputs).pipe(concatWith(NEVER));
    const sent = sendReply(source, memoryTransport(markdown), { ...options, signal: stop.signal });
    stop.abort(reason);
    return sent;
  }
  const timeout = new DOMException('Too slow', 'TimeoutError');

  it.for([
    { mode: 'draft' },
    { mode: 'blocks' },
    { mode: 'final' },
    { transform: String },
    { filter: finalAnswerOnly() },
  ])('ends with […], since the reader did not ask for that, with %o', async (options) => {
    expect(await seenAfter(timeout, ['It is **4'], options)).toMatchObject({
      seen: 'It is **4**\n\n[…]',
      finish: 'stopped',
    });
    expect(await seenAfter(undefined, ['It is **4'], options)).toMatchObject({
      seen: 'It is **4**',
      finish: 'stopped',
    });
  });

  it('is marked while a tool runs, but not if it has no text at all', async () => {
    expect((await seenAfter(timeout, ['Looking.', events.s])).seen).toBe('Looking.\n\n[…]');
    expect((await seenAfter(timeout, [events.r])).seen).toBe('');
  });

  it('is marked by a real AbortSignal.timeout', async () => {
    const sent = sendReply(of('One').pipe(concatWith(NEVER)), memoryTransport(markdown), {
      signal: AbortSignal.timeout(1),
    });
    expect(await sent).toMatchObject({ seen: 'One\n\n[…]', stoppedBy: 'signal' });
  });
});

describe('the events of a reply', () => {
  function told(inputs, options = {}) {
    const heard = [];
    const chat = { ...memoryTransport(markdown), conversation: 'chat' };
    collect(of(...inputs).pipe(sendTo(chat, { ...options, replyId: 'one', onEvent: (event) => heard.push(event) })));
    return heard;
  }
  const filtered = (heard) => heard.filter(({ type }) => type === 'filtered').map(({ by, chars }) => `${by} ${chars}`);

  it('name the reply and its conversation, include notes, and hold no text that was removed', () => {
    const heard = told(['<think>Secret</think>Hi<tool_call>{"name":"Secret"}</tool_call>']);
    expect(heard.filter(({ reply, conversation }) => reply !== 'one' || conversation !== 'chat')).toEqual([]);
    expect(heard).toContainEqual(expect.objectContaining({ type: 'note', code: 'tool-call-as-text' }));
    expect(filtered(heard)).toEqual(['hideReasoning 21', 'dropControlTokens 40']);
    expect(JSON.stringify(heard)).not.toContain('Secret');
    expect(heard.at(-1).type).toBe('settled');
  });

  it.for([
    [['Hi'], { filter: map((event) => event), transform: String }, []],
    [['NO_REPLY'], {}, ['dropSilentReply 8']],
    [['Void', events.v, 'Hi'], {}, []],
    [['Looking.', events.s, 'Hi'], { filter: finalAnswerOnly() }, ['finalAnswerOnly 8']],
    [['Hi', '???'], { filter: filter(({ text }) => text !== '???') }, ['filter 3']],
    [['Hi Falcon'], { filter: replaceText('Falcon', '[removed]') }, ['replaceText 6']],
    [['Hi Falcon'], { transform: (text) => text.replace('Falcon', '') }, ['transform 6']],
    [['Hi Falcon'], { mode: 'final', transform: (text) => text.replace('Falcon', '') }, ['transform 6']],
  ] as const)('say who removed how much of %j', ([inputs, options, expected]) =>
    expect(filtered(told(inputs, options))).toEqual(expected),
  );

  it('say as the result does that a signal stopped it', () => {
    const signal = of('now');
    expect(told(['Hi'], { signal }).at(-1)).toMatchObject({ type: 'settled', stopped: true, stoppedBy: 'signal' });
  });

  it('are the same from streamReply and deliver with one object of options', () => {
    const [chat, model, heard] = [memoryTransport(markdown), new Subject(), []];
    const options = { replyId: 'one', onEvent: ({ type, reply }) => heard.push(`${reply} ${type}`) };
    model.pipe(streamReply(chat, options), deliver(chat, options)).subscribe();
    model.next('NO_REPLY');
    model.complete();
    expect(heard.filter((line) => !line.endsWith('call'))).toEqual(['one filtered', 'one settled']);
  });
});
