import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { DeliveryError } from '../../../index.js';
import { message } from '../../support/marbles.js';
import { OK, play, times, wait } from './play.js';

it('tells of each call, wait and id, and then that the reply has settled', () => {
  expect(play('a---B|', { has: ['editing'], answers: { edit: [wait(500), 'retry', OK] } }).events).toEqual([
    { type: 'call', call: 'send', outcome: 'ok', ms: 2, attempt: 1 },
    { type: 'preview', id: '#1' },
    { type: 'call', call: 'edit', outcome: 'wait', ms: 2, attempt: 1 },
    { type: 'wait', cause: 'rate-limit', call: 'edit', ms: 500 },
    { type: 'call', call: 'edit', outcome: 'retry', ms: 2, attempt: 2 },
    { type: 'wait', cause: 'back-off', call: 'edit', ms: 1000, reason: 'It said retry.' },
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
