import { inspect } from 'node:util';
import { concat, Observable, of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { deliver, DeliveryError, plainText } from '../../../index.js';
import type { Budget, BudgetUser, DeliverOptions, DeliveryEvent, Transport } from '../../../index.js';
import { collect, message } from '../../support/marbles.js';
import { OK, play, times, wait } from './play.js';

it('tells of each call, wait and id, and then that the reply has settled', () => {
  expect(play('a---B|', { has: ['editing'], answers: { edit: [wait(500), 'retry', OK] } }).events).toEqual([
    { type: 'call', call: 'send', outcome: 'ok', ms: 2, attempt: 1 },
    { type: 'preview', id: '#1' },
    { type: 'call', call: 'edit', outcome: 'wait', ms: 2, attempt: 1 },
    { type: 'wait', cause: 'rate-limit', call: 'edit', ms: 500 },
    {
      type: 'note',
      code: 'rate-limited',
      message: 'The platform asked for a wait of 500 ms before the next edit call.',
    },
    { type: 'call', call: 'edit', outcome: 'retry', ms: 2, attempt: 2 },
    { type: 'wait', cause: 'back-off', call: 'edit', ms: 1000, reason: 'It said retry.' },
    { type: 'note', code: 'retrying', message: 'The edit call failed, and is tried again in 1000 ms: It said retry.' },
    { type: 'call', call: 'edit', outcome: 'ok', ms: 2, attempt: 3 },
    { type: 'message', id: '#1', maybeRepeated: false },
    { type: 'settled', seen: 'b', stopped: false },
  ]);
});

it('tells of a wait for the budget, and of a removal', () => {
  const transport = { rates: () => [{ key: 'events', calls: 1, perMs: 1000 }] };
  const { events } = play('w---|', { has: ['editing'], transport });
  expect(events).toContainEqual({ type: 'wait', cause: 'budget', call: 'remove', ms: 998 });
  expect(events).toContainEqual({ type: 'removed', id: '#1' });
});

describe('the ids on each event', () => {
  const idsOfTwoReplies = (options: DeliverOptions, conversation?: string) => {
    const chat: Transport = { channel: plainText, chat: 'private', conversation, send: () => of({ id: '1' }) };
    const events: DeliveryEvent[] = [];
    const reply = of(message('a')).pipe(deliver(chat, { ...options, onEvent: (event) => events.push(event) }));
    collect(concat(reply, reply));
    expect(events.map(({ type }) => type).join()).toBe('call,message,settled,call,message,settled');
    return { events, replies: events.map((event) => event.reply) };
  };

  it('are a fresh one for each subscription, and no conversation if the transport has none', () => {
    const { events, replies } = idsOfTwoReplies({});
    const [first, second] = new Set(replies);
    expect(replies).toEqual([first, first, first, second, second, second]);
    expect(events.filter((event) => 'conversation' in event)).toEqual([]);
  });

  it("are replyId and the transport's conversation", () => {
    for (const event of idsOfTwoReplies({ replyId: 'r1' }, 'room').events)
      expect(event).toMatchObject({ reply: 'r1', conversation: 'room' });
  });

  it.for([7, ' '])('cannot be %j', (replyId) => {
    expect(() => play('A|', { options: { replyId: replyId as string } })).toThrow(/^replyId must be a string/);
  });
});

it("tells of the budget's notes, but of none after the reply has settled", () => {
  const note = { code: 'budget-local', key: 'budget', message: 'Redis is down.' } as const;
  let user: BudgetUser | undefined;
  const budget: Budget = {
    acquire: (_rates, _urgent, given) =>
      new Observable((subscriber) => {
        (user = given).onNote(note);
        subscriber.next();
      }),
    pause() {},
  };
  const { events, notes } = play('A|', { options: { budget } });
  user?.onNote(note);
  expect(events[0]).toEqual({ type: 'note', ...note });
  expect(events.map(({ type }) => type)).toEqual(['note', 'call', 'message', 'settled']);
  expect(notes).toEqual(['budget-local', 'budget-local']);
});

const throws = () => {
  throw new Error('No logger');
};

it.for([throws, async () => throws()])('survives a callback that fails', async (callback) => {
  const { ending } = play('A|', { answers: { send: ['retry'] }, options: { onNote: callback, onEvent: callback } });
  // An unhandled rejection would fail the run by now.
  await new Promise((resolve) => setTimeout(resolve));
  expect(ending).toBe('1004 complete');
});

it.for([
  ['fatal', 'rejected'],
  ['gone', 'gone'],
  ['tooLong', 'too-long'],
  ['badMarkup', 'bad-markup'],
  ['unsure', 'unavailable'],
  [wait(1e9), 'rate-limited'],
] as const)('fails on %j with the code %s, and what was seen', ([answer, code]) => {
  const { error } = play('AB|', { answers: { send: [OK, ...times(7, answer)] } });
  expect([error.code, error.seen]).toEqual([code, 'a']);
});

it('prints no secret of an error, its cause or its text', () => {
  const key = 'sk-abcdefghijklmnop';
  const cause = new Error('Refused', { cause: { headers: { authorization: `Bearer ${key}` } } });
  const error = new DeliveryError(`Bad key ${key}`, [], [message(key)], { cause, seen: key }).with({ markdown: key });
  expect(inspect(error, { depth: null })).not.toContain(key);
  expect([error.seen, error.markdown, error.undelivered]).toEqual([key, key, [message(key)]]);
});
