import { concatWith, NEVER, of, pipe, timer } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { finalAnswerOnly, hideReasoning, markdown, streamReply } from '../../index.js';
import { collect, delta, texts, endAfter, events, expectMarbles, withoutHeld } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const values = {
  n: 'Let me look.',
  a: 'It is ',
  b: '42.',
  N: delta('Let me look.'),
  X: delta('It is 42.'),
  c: { type: 'text_end', commentary: true },
  k: { type: 'buttons', buttons: [] },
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
    ['drops commentary, though no tool follows', '-n-c-a-b-|', '---------(Xt1|)'],
    ['releases the text that buttons go under, though a tool follows', '-n-k-----s-|', '---(Ntk)-s-(m|)'],
    ['keeps the parts and messages of an answer apart', '-n-m-a-b-|', '---------(NtmXtm|)'],
    ['passes reasoning, and the end of a message without text, at once', '-r-s-m-f-|', '-r-s-m-f-|'],
    ['drops what may be a working note on an error', '-n-t-a-#', '-------#'],
  ])('%s', ([, source, result]) => expectMarbles(answerOnly, { source, result, values }));

  it.for([
    ['as the filter', (options) => streamReply(markdown, { ...options, filter: finalAnswerOnly() })],
    ['in front of a filter', (options) => pipe(finalAnswerOnly(), hideReasoning(), streamReply(markdown, options))],
  ])('drops commentary on a stop too, %s', ([, reply]) => {
    const source = of(values.n, values.c, events.m, 'It is').pipe(concatWith(NEVER));
    expect(texts(collect(source.pipe(reply({ mode: 'final', signal: timer(5) }))).values)).toEqual(['It is']);
  });

  it('passes on a copy of what it holds, for a stop further down', () =>
    expectMarbles(finalAnswerOnly(), {
      source: '-a-v-#',
      result: '-A-V-#',
      values: { a: 'It', A: { type: 'held', as: 'text_delta', text: 'It' }, V: { type: 'held', as: 'text_reset' } },
    }));
});
