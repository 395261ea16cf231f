import { expect, it } from 'vitest';
import { draft, message } from '../../support/marbles.js';
import { play, type Scene } from './play.js';

const status = (...done: boolean[]) => ({
  ...draft('Working'),
  status: true as const,
  tools: done.map((isDone, at) => ({ id: `${at}`, name: `t${at}`, done: isDone })),
});
const values = { s: status(false), t: status(true, false), a: draft('one two'), A: message('one two') };
const run = (diagram: string, scene: Scene = {}) =>
  play(diagram, { has: ['editing', 'stream', 'cards', 'upload'], values, ...scene });

it('shows what has changed, in the stream of the text that follows, and closes tasks before it stops', () => {
  expect(run('s--s--t--A|')).toMatchObject({
    calls: [
      '0 streamTools new t0…',
      '6 streamTools #1 t0✓ t1…',
      '9 appendStream #1 "one two"',
      '11 streamTools #1 t1✓',
      '13 stopStream #1',
    ],
    receipts: ['#1 one two'],
  });
});

it('closes tasks once the answer shows', () => {
  expect(run('s--a--a---').calls).toEqual(['0 streamTools new t0…', '3 appendStream #1 "one"', '6 streamTools #1 t0✓']);
});

it('shows no tool again in a later stream', () => {
  expect(run('s--A--------t--').calls.at(-1)).toBe('12 streamTools new t1…');
});

it('takes the place of an edited status', () => {
  expect(run('w--s--').calls).toEqual(['0 send Working', '3 remove #1', '5 streamTools new t0…']);
});

it('closes and removes cards that no text follows', () => {
  const tidied = ['0 streamTools new t0…', '3 streamTools #1 t0✓', '5 stopStream #1', '7 remove #1'];
  expect(run('s--|').calls).toEqual(tidied);
  expect(run('s--', { cancelAt: 3 })).toMatchObject({ calls: tidied, settled: { seen: '' } });
  expect(run('s--F|').calls).toEqual([...tidied, '9 upload f.csv']);
});

it('falls back to an edited status if cards are refused', () => {
  expect(run('s-----A|', { answers: { streamTools: ['fatal'] } })).toMatchObject({
    calls: ['0 streamTools new t0…', '2 send Working', '6 edit #1 one two'],
    notes: ['preview-fallback'],
  });
});
