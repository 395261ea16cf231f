import { expect, it } from 'vitest';
import { draft, message } from '../../support/marbles.js';
import { play } from './play.js';

it('mentions in the first text message only, and not in what the bot is told', () => {
  expect(play('FAB|', { has: ['mention', 'upload'] })).toMatchObject({
    calls: ['0 upload f.csv', '2 send @ann a', '4 send b'],
    receipts: ['#1 f.csv', '#2 a', '#3 b'],
    settled: { seen: 'f.csv\n\na\n\nb' },
  });
});

it("keeps it through that message's edits", () => {
  const { calls } = play('a--b--C--d|', { has: ['mention', 'editing'] });
  expect(calls).toEqual(['0 send @ann a', '3 edit #1 @ann b', '6 edit #1 @ann c', '9 send d']);
  expect(play('a--', { has: ['mention', 'editing'], cancelAt: 5 }).settled?.seen).toBe('a');
});

it('keeps it through a stream', () => {
  const values = { a: draft('one two'), A: message('one two three') };
  const { calls } = play('a--A|', { has: ['mention', 'editing', 'stream'], values });
  expect(calls).toEqual(['0 startStream @ann one', '3 appendStream #1 " two three"', '5 stopStream #1']);
});

it('leaves it out of a native draft', () => {
  expect(play('a--A|', { has: ['mention', 'draft'] }).calls).toEqual(['0 draft a', '3 send @ann a']);
});

it.each(['w--A----|', 'w--a----A|'])('sends it anew after a status, since an edit notifies nobody: %s', (diagram) => {
  const { calls } = play(diagram, { has: ['mention', 'editing'] });
  expect(calls).toEqual(['0 send Working', '3 remove #1', '5 send @ann a']);
});

it('keeps it when the markup is refused', () => {
  expect(play('AB|', { has: ['mention'], answers: { send: ['badMarkup'] } })).toMatchObject({
    calls: ['0 send @ann a', '2 send @ann a', '4 send b'],
    receipts: ['#1 a', '#2 b'],
  });
});
