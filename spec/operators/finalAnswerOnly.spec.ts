import { describe, it } from 'vitest';
import { finalAnswerOnly } from '../../operators/finalAnswerOnly.js';
import { delta, events, expectMarbles } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const values = { n: 'Let me look.', a: 'It is ', b: '42.', N: delta('Let me look.'), X: delta('It is 42.') };

describe('finalAnswerOnly', () => {
  stockCases(finalAnswerOnly(), ['Let me look.', events.s, 'It is ', '42.'], [events.s, values.X, events.t, events.m]);

  it.for([
    ['holds the answer until completion', '-a-b-|', '-----(Xtm|)'],
    ['keeps only the text after the last tool', '-n-s-f-n-s-f-a-b-|', '---s-f---s-f-----(Xtm|)'],
    ['drops every part that a tool follows', '-n-t-n-t-s-|', '---------s-(m|)'],
    ['drops text whose tool comes in a later message', '-n-m-s----a-b-|', '-----(ms)-----(Xtm|)'],
    ['keeps the parts and messages of an answer apart', '-n-m-a-b-|', '---------(NtmXtm|)'],
    ['passes reasoning, and the end of a message without text, at once', '-r-s-m-f-|', '-r-s-m-f-|'],
    ['drops what may be a working note on an error', '-n-t-a-#', '-------#'],
  ])('%s', ([, source, result]) => expectMarbles(finalAnswerOnly(), { source, result, values }));
});
