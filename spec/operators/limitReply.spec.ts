import { catchError, concat, concatMap, interval, map, NEVER, of, range, take, tap } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, limitReply, markdown, sendTo } from '../../index.js';
import { memoryTransport } from '../../testing/index.js';
import { collect, delta, events, expectMarbles, marbles, message } from '../support/marbles.js';

const HOUR_MS = 3_600_000;
const endless = (make) => range(0, Infinity).pipe(concatMap(make));

describe('limitReply', () => {
  it('passes an ordinary reply', () =>
    expectMarbles(limitReply(), { source: '-art-#', result: '-art-#', values: { a: 'a' } }));

  it.for([
    ['4,000,000 characters of answer', delta('a'.repeat(1000)), 4000],
    ['20,000,000 characters of reasoning', { ...events.r, text: 'a'.repeat(1000) }, 20_000],
    ['50,000 events other than text', events.t, 50_000],
  ])('fails past %s', ([limit, input, passed]) => {
    const { values, error } = collect(endless(() => of(input)).pipe(limitReply()));
    expect(values).toHaveLength(passed);
    expect(error.message).toContain(limit);
  });
});

describe('a reply without progress', () => {
  const everyMinute = (inputAt, minutes) =>
    collect(interval(60_000).pipe(take(minutes), map(inputAt), sendTo(memoryTransport(markdown), { typing: false })));

  it.for([
    ['reasoning', '', () => events.r],
    ['white space', '', () => '\n'],
    ['reasoning in tags', '<think>', (n) => `Step ${n}. `],
    ['control tokens', '', () => '<|im_end|>'],
    ['a call that never closes', '<tool_call>{"name":"a","arguments":[', (n) => `${n},`],
  ])('fails after two hours of %s', ([, first, inputAt]) => {
    const { error } = everyMinute((n) => (n === 0 ? first : inputAt(n)), 125);
    expect(error).toMatchObject({ code: 'stalled', finish: 'stopped', message: expect.stringContaining('7200000 ms') });
  });

  it.for([
    ['writes', (n) => `Word ${n}. `],
    ['calls tools', (n) => [events.r, events.s, events.f][n % 3]],
  ])('is not one that %s for longer', ([, inputAt]) => expect(everyMinute(inputAt, 300).completed).toBe(true));

  it(
    'does not count the time in which a tool runs',
    marbles((m) => {
      const limited = m.cold('-s-------f-r', events).pipe(limitReply({ idleMs: 4 }));
      m.expect(limited.pipe(catchError(() => of(events.m)))).toBeObservable('-s-------f-r-(m|)', events);
    }),
  );
});

describe('what waits for the chat', () => {
  const hanging = { ...memoryTransport(markdown), send: () => NEVER };

  it.for([
    ['5,000 messages', 'Hi', 5001],
    ['2,000,000 characters', 'a'.repeat(1000), 2001],
  ])('is limited to %s, and kept', ([limit, text, kept]) => {
    const { error } = collect(endless(() => of(message(text))).pipe(deliver(hanging)));
    expect(error).toMatchObject({ code: 'too-long', message: expect.stringContaining(limit) });
    expect(error.undelivered).toHaveLength(kept);
  });

  it('stops the model of a chat that is gone, and names both causes', () => {
    const chat = memoryTransport(markdown, { fail: () => ({ kind: 'gone', reason: 'Kicked' }) });
    const { error } = collect(endless((n) => of(`Part ${n}.`, events.m)).pipe(sendTo(chat, { mode: 'final' })));
    expect(error).toMatchObject({
      code: 'gone',
      finish: 'stopped',
      message: expect.stringMatching(/Kicked\. More than/),
    });
  });
});

describe('a chat that asks for waits', () => {
  function play(waitsMs) {
    const fail = ({ name }) =>
      name === 'send' && waitsMs.length > 0 ? { kind: 'wait', ms: waitsMs.shift() } : undefined;
    let isOpen = true;
    const model = concat(of(message('Hi')), interval(HOUR_MS).pipe(map(() => message('More')))).pipe(
      tap({ finalize: () => (isOpen = false) }),
    );
    return {
      ...collect((waitsMs.length > 1 ? model : of(message('Hi'))).pipe(deliver(memoryTransport(markdown, { fail })))),
      isOpen,
    };
  }

  it('is waited for up to an hour', () => expect(play([HOUR_MS]).values).toHaveLength(1));

  it('is given up after two hours without a message', () => {
    const { error, isOpen } = play(Array(9).fill(HOUR_MS - 1));
    expect(error).toMatchObject({ code: 'unavailable', message: expect.stringContaining('two hours') });
    expect([error.undelivered[0].text, isOpen]).toEqual(['Hi', false]);
  });
});

it.for([
  [false, 'up to 7 copies'],
  [true, '1 copy'],
])('says how many unconfirmed copies may show, if idempotent is %s', ([idempotent, copies]) => {
  const chat = { ...memoryTransport(markdown, { fail: () => ({ kind: 'unsure' }) }), idempotent };
  const notes = [];
  const { error } = collect(
    of(message('Hi')).pipe(deliver(chat, { typing: false, onNote: (note) => notes.push(note) })),
  );
  expect(error.message).toContain(copies);
  expect(notes.at(-1)).toMatchObject({ code: 'unconfirmed', message: expect.stringContaining(copies) });
});
