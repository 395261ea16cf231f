import { pipe } from 'rxjs';
import { describe, it } from 'vitest';
import { finalAnswerOnly } from '../../operators/finalAnswerOnly.js';
import { delta, endAfter, events, expectMarbles, withoutHeld } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const values = {
  n: 'Let me look.',
  a: 'It is ',
  b: '42.',
  N: delta('Let me look.'),
  X: delta('It is 42.'),
  1: endAfter('finalAnswerOnly', 12),
  2: endAfter('finalAnswerOnly', 24),
};
const answerOnly = pipe(finalAnswerOnly(), withoutHeld());

describe('finalAnswerOnly', () => {
  stockCases(answerOnly, ['Let me look.', events.s, 'It is ', '42.'], [events.s, values.X, events.t, values[1]]);

  it.for([
    ['holds the answer until completion', '-a-b-|', '-----(Xtm|)'],
    ['keeps only the text after the last tool', '-n-s-f-n-s-f-a-b-|', '---s-f---s-f-----(Xt2|)'],
    ['drops every part that a tool follows', '-n-t-n-t-s-|', '---------s-(2|)'],
    ['drops text whose tool comes in a later message', '-n-m-s----a-b-|', '-----(1s)-----(Xtm|)'],
    ['keeps the parts and messages of an answer apart', '-n-m-a-b-|', '---------(NtmXtm|)'],
    ['passes reasoning, and the end of a message without text, at once', '-r-s-m-f-|', '-r-s-m-f-|'],
    ['drops what may be a working note on an error', '-n-t-a-#', '-------#'],
  ])('%s', ([, source, result]) => expectMarbles(answerOnly, { source, result, values }));

  it('passes on a copy of what it holds, for a stop further down', () =>
    expectMarbles(finalAnswerOnly(), {
      source: '-a-v-#',
      result: '-A-V-#',
      values: { a: 'It', A: { type: 'held', as: 'text_delta', text: 'It' }, V: { type: 'held', as: 'text_reset' } },
    }));
});
