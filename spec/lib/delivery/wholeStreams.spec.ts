import { describe, expect, it } from 'vitest';
import { draft, message } from '../../support/marbles.js';
import { play, times, wait, type Scene } from './play.js';

const values = { a: draft('a '), b: draft('a b '), c: draft('a b c '), D: message('a b c d'), X: message('x') };

describe.for(['extends', 'revises'] as const)('a stream that %s its whole text', (whole) => {
  const stream = (diagram: string, scene: Scene = {}) =>
    play(diagram, { has: ['stream', 'editing'], whole, values, ...scene });
  const calls = (...args: Parameters<typeof stream>) =>
    stream(...args).calls.map((call) => call.replace(/ +(?="?$)/, ''));

  it('gets all the text in each call, and the last with its stop', () => {
    expect(calls('a--b--D|')).toEqual(['0 startStream a', '3 appendStream #1 "a b"', '6 stopStream #1 a b c d']);
  });

  it('needs no edit for formatting', () => {
    const D = { ...values.D, entities: [{ type: 'bold' as const, offset: 0, length: 1 }] };
    expect(calls('a--D|', { values: { ...values, D } })).toEqual(['0 startStream a', '3 stopStream #1 a b c d']);
  });

  it('goes on after a lost answer', () => {
    expect(calls('a--b--c--D|', { answers: { appendStream: ['unsure'] } }).slice(2)).toEqual([
      '6 appendStream #1 "a b c"',
      '9 stopStream #1 a b c d',
    ]);
  });

  it.for([wait(1000), 'retry', 'unsure'] as const)('repeats its stop after %j, and posts no copy', (answer) => {
    expect(stream('a--D|', { answers: { stopStream: [answer] } })).toMatchObject({
      calls: [expect.anything(), '3 stopStream #1 a b c d', '1005 stopStream #1 a b c d'],
      receipts: ['#1 a b c d'],
    });
  });

  it('is finished by an edit once it has expired', () => {
    const { calls, receipts } = stream('a--D|', { answers: { stopStream: times(2, 'gone') } });
    expect([calls.at(-1), receipts]).toEqual(['7 edit #1 a b c d', ['#1 a b c d']]);
  });

  it('is only closed when the reply breaks off, and owns up to a lost answer', () => {
    const { calls, notes } = stream('a--b--#', { answers: { appendStream: ['unsure'] } });
    expect([calls.at(-1), notes.at(-1)]).toEqual(['6 stopStream #1', 'unconfirmed']);
  });

  it.for([
    ['at its end', 'a--#', {}],
    ['and no edit gets through', 'a--b---------#', { appendStream: ['gone'], edit: [wait(9000)] }],
  ] as const)('owns up that it may have been deleted, when it is found gone %s', ([, diagram, answers]) => {
    const scene = { answers: { ...answers, stopStream: ['gone'] } } as Scene;
    expect(stream(diagram, scene).notes.at(-1)).toBe('unconfirmed');
  });

  it('is in no doubt once an edit has found it', () => {
    const answers = { appendStream: times(1, 'gone'), stopStream: times(1, 'gone') };
    expect(stream('a--b---------#', { answers }).notes).toEqual(['stream-ended']);
  });

  it('takes changed text only if it revises', () => {
    expect(calls('a--X|').slice(1)).toEqual(
      whole === 'revises' ? ['3 stopStream #1 x'] : ['3 stopStream #1', '5 edit #1 x'],
    );
  });
});

it('does not stop a stream with less than an unanswered call may have given it', () => {
  const scene: Scene = { has: ['stream', 'editing'], whole: 'extends', answers: { appendStream: ['unsure'] } };
  const { calls } = play('a--b--X|', { ...scene, values: { ...values, X: message('a x') } });
  expect(calls.slice(2)).toEqual(['6 stopStream #1', '8 edit #1 a x']);
});

describe('a status in a stream that revises', () => {
  const stream = (diagram: string) => play(diagram, { has: ['stream', 'editing'], whole: 'revises' }).calls;

  it('gives way to the answer, which may change', () => {
    expect(stream('w--a--a--b--C|')).toEqual([
      '0 startStream Working',
      '3 appendStream #1 "a"',
      '9 appendStream #1 "b"',
      '12 stopStream #1 c',
    ]);
  });

  it.for(['w--|', 'w--#', 'wa#'])('is taken away if no answer was shown, in %s', (diagram) => {
    expect(stream(diagram).map((call) => call.split(' ')[1])).toEqual(['startStream', 'stopStream', 'remove']);
  });
});
