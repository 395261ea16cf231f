import { from, lastValueFrom, of, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, DeliveryError, plainText } from '../../index.js';
import type { Message, Transport } from '../../index.js';
import { OK, play, times, wait } from '../lib/delivery/play.js';
import { collect, marbles, message, texts } from '../support/marbles.js';
import { refusalCases, stockCases } from './stockCases.js';

const instant: Transport = { channel: plainText, chat: 'private', send: ({ text }) => of({ id: text }) };
const receipt = (text: string) => ({ message: message(text), id: text, maybeRepeated: false });

stockCases(deliver(instant), ['a', 'b', 'c'].map(message), ['a', 'b', 'c'].map(receipt));

refusalCases(
  (options) => deliver(instant, options),
  [
    [{ replyToMode: 'batched' }, 'replyToMode'],
    [{ typing: 'yes' }, 'typing'],
    [{ budget: 5 }, 'budget'],
    [{ onNote: 'log' }, 'onNote'],
  ],
);

it('refuses a channel in place of a transport', () => {
  expect(() => deliver(plainText as never)).toThrow(/transport must be/);
});

it('fails on a token and points to streamReply, after the messages before it', () => {
  const { values, error } = collect(from([message('a'), 'token' as never]).pipe(deliver(instant)));
  expect(values).toEqual([receipt('a')]);
  expect(String(error)).toMatch(/TypeError: .*streamReply/);
});

describe('order', () => {
  it(
    'makes one call at a time, though the first is slow and the second fast',
    marbles((m) => {
      const slow = m.cold('     ------(x|)', { x: { id: 'a' } });
      const fast = m.cold('           -(x|)', { x: { id: 'b' } });
      const source = m.cold('  -AB|', { A: message('a'), B: message('b') });
      const expected = '       -------a(b|)';
      const transport: Transport = { ...instant, send: ({ text }) => (text === 'a' ? slow : fast) };
      m.expect(source.pipe(deliver(transport))).toBeObservable(expected, { a: receipt('a'), b: receipt('b') });
      m.expect(slow).toHaveSubscriptions('-^-----!');
      m.expect(fast).toHaveSubscriptions('-------^!');
    }),
  );

  it('sends equal messages, each with its own nonce', () => {
    const { receipts, sends } = play('AA|');
    expect(receipts).toEqual(['#1 a', '#2 a']);
    expect(sends[0]!.nonce).not.toBe(sends[1]!.nonce);
  });

  it('delivers what it holds before the error of its source', () => {
    expect(play('AB#')).toMatchObject({ receipts: ['#1 a', '#2 b'], ending: '4 error', error: 'error' });
  });

  it('takes thousands of synchronous messages', () => {
    expect(collect(from(Array<Message>(5000).fill(message('a'))).pipe(deliver(instant))).values).toHaveLength(5000);
  });
});

describe('replyToMode', () => {
  it.for([
    [undefined, [true, false, false]],
    ['all', [true, true, true]],
    ['off', [false, false, false]],
  ] as const)('%s quotes in %j', ([replyToMode, expected]) => {
    expect(play('ABC|', { options: { replyToMode } }).sends.map(({ reply }) => reply)).toEqual(expected);
  });

  it('quotes in every try of the first message', () => {
    const { sends } = play('AB|', { answers: { send: ['retry'] } });
    expect(sends.map(({ reply }) => reply)).toEqual([true, true, false]);
  });

  it('quotes in the first preview, and again in the message that replaces it', () => {
    const { sends } = play('a--BC|', { has: ['editing'], answers: { edit: ['gone'] } });
    expect(sends.map(({ text, reply }) => `${text} ${reply}`)).toEqual(['a true', 'b true', 'c false']);
  });
});

describe('retries', () => {
  it('backs off, keeps the nonce, and holds later messages back', () => {
    const { calls, sends, receipts, notes } = play('AB|', { answers: { send: ['retry', 'retry'] } });
    expect(calls).toEqual(['0 send a', '1002 send a', '3004 send a', '3006 send b']);
    expect(new Set(sends.slice(0, 3).map(({ nonce }) => nonce)).size).toBe(1);
    expect(sends[0]!.nonce.length).toBeLessThanOrEqual(25);
    expect(receipts).toEqual(['#1 a', '#2 b']);
    expect(notes).toEqual(['retrying', 'retrying']);
  });

  it('gives up after seven tries', () => {
    const { calls, error } = play('A|', { answers: { send: times(7, 'retry') } });
    expect(calls.map((call) => Math.floor(parseInt(call) / 1000))).toEqual([0, 1, 3, 7, 15, 31, 61]);
    expect(error.undelivered).toEqual([message('a')]);
  });

  it('flags only the message that may have got through before', () => {
    const { receipts, notes } = play('AB|', { answers: { send: ['unsure', 'retry', wait(500)] } });
    expect(receipts).toEqual(['#1 a (maybe repeated)', '#2 b']);
    expect(notes).toContain('maybe-repeated');
  });

  it('flags nothing where a nonce prevents a repeat', () => {
    expect(play('A|', { answers: { send: ['unsure'] }, transport: { idempotent: true } }).receipts).toEqual(['#1 a']);
  });

  it.for([
    [undefined, 30_000],
    [50, 50],
  ] as const)('with timeoutMs %s, aborts a call that hangs after %i ms and tries again', ([timeoutMs, limit]) => {
    expect(play('A|', { answers: { send: ['hang'] }, transport: { timeoutMs } })).toMatchObject({
      aborted: [`${limit} send`],
      calls: ['0 send a', `${limit + 1000} send a`],
      receipts: ['#1 a (maybe repeated)'],
    });
  });
});

describe('a rate limit', () => {
  it('is waited out as told', () => {
    expect(play('AB|', { answers: { send: [wait(200_000)] } })).toMatchObject({
      calls: ['0 send a', '200002 send a', '200004 send b'],
      receipts: ['#1 a', '#2 b'],
      notes: ['rate-limited'],
    });
  });

  it('drops the drafts that come meanwhile', () => {
    const { calls } = play('a--b 1s c 1s D|', { has: ['editing'], answers: { edit: [wait(200_000)] } });
    expect(calls).toEqual(['0 send a', '3 edit #1 b', '200005 edit #1 d']);
  });

  it('is followed by the newest draft', () => {
    const { calls } = play('a--b 1s c 1s d', { has: ['editing'], answers: { edit: [wait(5000)] } });
    expect(calls).toEqual(['0 send a', '3 edit #1 b', '5005 edit #1 d']);
  });

  it('is waited out 20 times and no more', () => {
    expect(play('A|', { answers: { send: times(20, wait(1000)) } }).receipts).toEqual(['#1 a']);
    expect(play('A|', { answers: { send: times(21, wait(1000)) } }).error.undelivered).toEqual([message('a')]);
  });

  it('of hours fails the reply at once', () => {
    expect(play('A|', { answers: { send: [wait(7_200_000)] } })).toMatchObject({ ending: '2 error', idleAt: 2 });
  });
});

describe('a refused message', () => {
  const bold: Message = { ...message('a'), entities: [{ type: 'bold', offset: 0, length: 1 }] };

  it('goes again as plain text, with a new nonce', () => {
    const { sends, notes } = play('A|', { values: { A: bold }, answers: { send: ['badMarkup'] } });
    expect(sends[1]).toEqual({ text: 'a', plain: true, reply: true, nonce: expect.any(String) });
    expect(sends[1]!.nonce).not.toBe(sends[0]!.nonce);
    expect(notes).toEqual(['sent-plain']);
  });

  it('keeps the target of a link in plain text', () => {
    const A = {
      ...message('see docs now'),
      entities: [{ type: 'text_link', offset: 4, length: 4, url: 'https://e.com' }],
    };
    expect(play('A|', { values: { A }, answers: { send: ['badMarkup'] } }).receipts).toEqual([
      '#1 see docs (https://e.com) now',
    ]);
  });

  it('stays flagged as plain text if an earlier try may have got through', () => {
    const { receipts } = play('A|', { values: { A: bold }, answers: { send: ['unsure', 'badMarkup'] } });
    expect(receipts).toEqual(['#1 a (maybe repeated)']);
  });

  it('fails the reply if plain text is refused too', () => {
    const { calls, error } = play('A|', { values: { A: bold }, answers: { send: times(5, 'badMarkup') } });
    expect(calls).toHaveLength(2);
    expect(error.undelivered).toEqual([bold]);
  });

  const [one, two] = ['One sentence that is long enough to be a half.', 'Another one that makes up the other half.'];

  it('goes in halves if it is too long, with its formatting and ahead of the next', () => {
    const A = { ...message(`${one}\n${two}`), entities: [{ type: 'bold', offset: 4, length: one.length + 4 }] };
    const { sends, notes } = play('AB|', { values: { A }, answers: { send: ['tooLong'] } });
    expect(sends.slice(1)).toMatchObject([
      { text: one, reply: true, entities: [{ offset: 4, length: one.length - 4 }] },
      { text: two, reply: false, entities: [{ offset: 0, length: 7 }] },
      { text: 'b' },
    ]);
    expect(notes).toEqual(['sent-smaller']);
  });

  it('has its code block closed and opened again in each half', () => {
    const lines = Array.from({ length: 20 }, (_, n) => `line(${n});`);
    const A = message(['```js', ...lines, '```'].join('\n'));
    const halves = texts(play('A|', { values: { A }, answers: { send: ['tooLong'] } }).sends.slice(1));
    expect(halves.flatMap((half) => /^```js\n(.*)\n```$/s.exec(half)![1]!.split('\n'))).toEqual(lines);
  });

  it('is not halved without end, and the error holds all of it', () => {
    const text = 'word '.repeat(200).trim();
    const { error } = play('A|', { values: { A: message(text) }, answers: { send: times(100, 'tooLong') } });
    expect(texts(error.undelivered).join(' ')).toBe(text);
  });
});

describe('a permanent failure', () => {
  it('ends the calls, and gives an error that holds the whole rest once the source has ended', () => {
    const { calls, ending, error } = play('A-B---c 9s CD|', {
      has: ['editing', 'typing'],
      answers: { send: [OK, 'fatal'] },
    });
    expect(calls.filter((call) => parseInt(call) > 4)).toEqual([]);
    expect(ending).toBe('9009 error');
    expect(error).toBeInstanceOf(DeliveryError);
    expect(error).toMatchObject({ receipts: [{ id: '#1' }], undelivered: ['b', 'c', 'd'].map(message) });
    expect(error.message).toMatch(/It said fatal.*1 delivered.*3 not/);
  });

  it('still holds the rest when the source fails too', () => {
    expect(play('A--B#', { answers: { send: ['fatal'] } }).error.undelivered).toEqual(['a', 'b'].map(message));
  });

  it("carries the transport's reason and not the SDK's error", () => {
    const classify = () => ({ kind: 'fatal', reason: 'The bot was blocked.' }) as const;
    const { error } = play('A|', { answers: { send: ['fatal'] }, transport: { classify } });
    expect(error.message).toContain('The bot was blocked.');
    expect(error.cause).toBeUndefined();
  });

  it('holds the rest when classify itself throws', () => {
    const classify = () => {
      throw new Error('Unknown shape');
    };
    const { error } = play('AB|', { answers: { send: ['fatal'] }, transport: { classify } });
    expect(error).toMatchObject({
      reason: expect.stringContaining('Unknown shape'),
      undelivered: ['a', 'b'].map(message),
    });
  });
});

describe('typing', () => {
  const has = ['typing' as const];

  it('shows from the start, is kept lit, and ends with the reply', () => {
    expect(play('9s A|', { has })).toMatchObject({
      calls: ['0 typing', '4000 typing', '8000 typing', '9000 send a'],
      idleAt: 9002,
    });
  });

  it('is lit again after a message if more is coming', () => {
    expect(play('5ms A 2s |', { has }).calls).toEqual(['0 typing', '5 send a', '1007 typing']);
  });

  it('gives way to a preview', () => {
    expect(play('5ms a 9s A|', { has: ['typing', 'editing'] }).calls).toEqual(['0 typing', '5 send a']);
  });

  it('can be switched off', () => {
    expect(play('9s A|', { has, options: { typing: false } }).calls).toEqual(['9000 send a']);
  });

  it('is given up when refused, and fails nothing', () => {
    expect(play('9s A|', { has, answers: { typing: ['fatal'] } })).toMatchObject({
      calls: ['0 typing', '9000 send a'],
      notes: ['typing-failed'],
      ending: '9002 complete',
    });
  });

  it('holds a message up for 3 s at most', () => {
    expect(play('-A|', { has, answers: { typing: ['hang'] } }).calls).toEqual(['0 typing', '3000 send a']);
  });
});

describe('stopping', () => {
  it.for([
    ['a retry', 'retry'],
    ['a rate-limit wait', wait(200_000)],
  ] as const)('by unsubscribing leaves no call or timer, with messages queued and %s pending', ([, answer]) => {
    expect(play('ABC', { has: ['typing'], answers: { send: [answer] }, unsubscribeAt: 500 })).toMatchObject({
      calls: ['0 typing', '2 send a'],
      sourceLeftAt: 500,
      idleAt: 500,
    });
  });

  it('by unsubscribing aborts the call in flight after three seconds', () => {
    expect(play('AB', { answers: { send: ['hang'] }, unsubscribeAt: 9 })).toMatchObject({
      aborted: ['3009 send'],
      idleAt: 3009,
    });
  });

  it("by the platform's stop button completes the reply and leaves the source", () => {
    expect(play('A-BC 9s D|', { answers: { send: [OK, 'stopped'] } })).toMatchObject({
      calls: ['0 send a', '2 send b'],
      receipts: ['#1 a'],
      notes: ['stopped'],
      ending: '4 complete',
      sourceLeftAt: 4,
    });
  });
});

it('gives a transport with only send its order, quoting and errors', async () => {
  const chat: string[] = [];
  const transport: Transport = {
    channel: plainText,
    chat: 'private',
    async send({ text }, { reply }) {
      if (text === 'c') throw new Error('The line is down');
      // The first takes longest, so it would be overtaken.
      await new Promise((resolve) => setTimeout(resolve, text === 'a' ? 10 : 0));
      return { id: String(chat.push(reply ? `> ${text}` : text)) };
    },
  };

  const sending = from(['a', 'b', 'c', 'd'].map(message)).pipe(deliver(transport), toArray());
  await expect(lastValueFrom(sending)).rejects.toMatchObject({
    name: 'DeliveryError',
    message: expect.stringContaining('The line is down'),
    receipts: [{ id: '1' }, { id: '2' }],
    undelivered: ['c', 'd'].map(message),
  });
  expect(chat).toEqual(['> a', 'b']);
});
