import { concat, from, throwError } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { citeSources, finalAnswerOnly, markdown, streamReply } from '../../index.js';
import { collect, delta, events, expectMarbles, texts } from '../support/marbles.js';
import { stockCases } from './stockCases.js';

const source = (url, title?) => ({ type: 'source', url, title });
const a = source('https://a.example/', 'A');
const b = source('https://b.example/');
const LIST = '1. [A](https://a.example/)';
const sent = (inputs, options = {}) =>
  texts(collect(from(inputs).pipe(streamReply(markdown, { mode: 'final', ...options }))).values);

describe('citeSources', () => {
  stockCases(citeSources(), ['One', ' two'], [delta('One'), delta(' two'), events.t, events.m]);

  it('marks the place when the next text shows it, and lists on completion', () =>
    expectMarbles(citeSources(), {
      source: '-y-c-n----|',
      result: '-Y---(XN)-(tmLtm|)',
      values: { y: 'Yes.', c: a, n: ' No.', Y: delta('Yes.'), X: delta(' [1]'), N: delta(' No.'), L: delta(LIST) },
    }));

  it.for([
    ['a word', ['It is bl', a, 'ue. So'], 'It is blue. [1] So'],
    ['a code span', ['Run `ls', a, ' -l` now'], 'Run `ls -l` [1] now'],
    ['a link', ['See [the', a, ' page](https://c.example) now'], 'See [the page](https://c.example) [1] now'],
    ['a code block', ['```\nx', a, ' = 1\n```\nSo'], '```\nx = 1\n```\nSo'],
    ['a closing fence', ['```\nx\n```', a], '```\nx\n```'],
    ["a row's end", ['| a |\n|---|\n| b |', a], '| a |\n|---|\n| b |'],
    ['text that may be the silent token', ['NO', a, ' way'], 'NO [1] way'],
    ['text that may begin an image', ['Yes!', a, ' So'], 'Yes! [1] So'],
    ['a sentence without spaces', ['晴れ', a, 'です。明日'], '晴れです。 [1] 明日'],
  ])('keeps the mark out of %s', ([, inputs, text]) => expect(sent(inputs)).toEqual([text, LIST]));

  it('numbers each address once', () =>
    expect(sent(['One.', a, b, a, ' Two.', a])).toEqual(['One. [1] [2] Two. [1]', `${LIST}\n2. <https://b.example/>`]));

  it.for([
    ['that the text links', ['See ([a](https://a.example)).', a], 'See ([a](https://a.example)).'],
    ['that is no web address', ['Hi', source('javascript:alert(1)'), source('file:///a')], 'Hi'],
    ['of void text', ['No', a, ' way', { type: 'text_reset' }, 'Hi'], 'Hi'],
  ])('leaves out a source %s', ([, inputs, text]) => expect(sent(inputs)).toEqual([text]));

  it('keeps a title literal, and a password out', () =>
    expect(sent(['Hi', source('https://me:pw@a.example/(x)', '*a*\n](b)')])[1]).toBe(
      String.raw`1. [\*a\* \](b)](https://a.example/%28x%29)`,
    ));

  it('follows the text that finalAnswerOnly holds or drops', () =>
    expect(sent(['Note', b, events.s, 'One.', a, ' Two.'], { filter: finalAnswerOnly() })).toEqual([
      'One. [1] Two.',
      LIST,
    ]));

  it('lists the marked sources before an error', () =>
    expectMarbles(citeSources(), {
      source: '-y-c-n----d-#',
      result: '-Y---(XN)---(uLtm#)',
      values: { y: 'Yes.', c: a, d: b, n: ' No', Y: delta('Yes.'), X: delta(' [1]'), N: delta(' No'), L: delta(LIST) },
    }));

  it.for(['draft', 'blocks', 'final'] as const)('mends the broken text before that list, in %s mode', (mode) => {
    const failing = concat(
      from<any>(['Yes.', a, ' See [it](https://exa']),
      throwError(() => 'error'),
    );
    const { values, error } = collect((failing as any).pipe(streamReply(markdown, { mode })));
    const messages = texts(values.filter(({ type }: any) => type === 'message') as any);
    expect([messages.join('\n\n'), error]).toEqual([`Yes. [1] See it\n\n${LIST}`, 'error']);
  });

  it('lists nothing for a silent reply', () => expect(sent([a, 'NO_REPLY'])).toEqual([]));
  it('can be turned off', () => expect(sent(['Hi', a], { sources: 'off' })).toEqual(['Hi']));
});
