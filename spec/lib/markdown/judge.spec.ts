import { describe, expect, it } from 'vitest';
import { damage, see } from '../../support/judge.js';

const TABLE = '| a | b |\n|---|---|\n';

describe('the judge', () => {
  it('sees each character with its formatting and the space before it', () => {
    expect(see('3. **a** [b](/u)')).toEqual([
      { text: '3.', marks: ['marker'], gap: '\n\n' },
      { text: 'a', marks: ['strong'], gap: '\n\n' },
      { text: 'b', marks: ['link /u'], gap: ' ' },
    ]);
  });

  it.each([
    '<b>a</b>',
    '<div>',
    '[a]: /u',
    'https://example.com',
    'www.example.com',
    'a@example.com',
    '~a~',
    '[^1]: a',
  ])('reads %s as plain text', (text) => {
    const plain = text.replaceAll(' ', '').split('');
    expect(see(text)).toMatchObject(plain.map((character) => ({ text: character, marks: [] })));
  });

  it('reads bold beside CJK punctuation', () => {
    expect(see('**雨。**好').map(({ marks }) => marks)).toEqual([['strong'], ['strong'], []]);
  });

  it.each([
    ['a reopened span', '**a b**', ['**a**', '__b__']],
    ['a reopened fence', '```js\na\n\n  b\n```', ['```js\na\n```', '~~~js\n  b\n~~~']],
    ['a renumbered list', '1. a\n1. b', ['1. a', '2) b']],
    ['a dedented item', '- a\n  - b\n\n  c', ['- a', '- b', 'c']],
    ['a repeated header', `${TABLE}| 1 | 2 |\n| 3 | 4 |`, [`${TABLE}| 1 | 2 |`, `${TABLE}| 3 | 4 |`]],
    ['a cell that goes on in its column', `${TABLE}| 1 | 2 3 |`, [`${TABLE}| 1 | 2 |`, `${TABLE}| | 3 |`]],
    [
      'a repeated header above a table that begins alike',
      `${TABLE}| 1 | 2 |\n| 3 | 4 |\n| | |\n\n| a |\n|-|`,
      [`${TABLE}| 1 | 2 |\n| 3 | 4 |`, `${TABLE}| | |`, '| a |\n|-|'],
    ],
    ['an escaped marker', 'five - six', ['five', '\\- six']],
  ])('accepts %s', (_, reply, messages) => {
    expect(damage(reply, messages)).toBeUndefined();
  });

  it.each([
    ['lost text', 'a b', ['a'], 'text lost from "b"'],
    ['repeated text', 'a b', ['a b', 'b'], '"b" (plain) for nothing'],
    ['a blank message', 'a b', ['a', ' ', 'b'], 'no text'],
    ['a lost space', 'a b', ['ab'], '"" for " "'],
    ['merged paragraphs', 'a\n\nb', ['a\nb'], '"\\n" for "\\n\\n"'],
    ['a divided surrogate pair', '🙂', ['\ud83d', '\ude42'], 'half a surrogate pair'],
    ['a divided grapheme', '👍🏽', ['👍', '🏽'], '"👍" (plain) for "👍🏽"'],
    ['a span left open', '**a b**', ['**a', 'b**'], '"*" (plain) for "a" (strong)'],
    ['a span not reopened', '~~a b~~', ['~~a~~', 'b'], '(plain) for "b" (delete)'],
    ['a changed link', '[a b](/u)', ['[a](/u)', '[b](/v)'], '(link /v) for "b" (link /u)'],
    ['code shown as prose', '```\na\nb\n```', ['```\na', 'b\n```'], '(plain) for "b" (code block)'],
    ['a lost language', '```js\na\nb\n```', ['```js\na\n```', '```\nb\n```'], 'for "b" (code block js)'],
    ['lost indentation in code', '```\na\n  b\n```', ['```\na\n```', '```\nb\n```'], 'for "\\n  " before "b"'],
    ['prose shown as code', '-   a\n\n    b', ['- a', '    b'], '(code block) for "b" (plain)'],
    ['a restarted list', '1. a\n1. b', ['1. a', '1. b'], '"1." (marker) for "2."'],
    ['an invented list', 'five - six', ['five', '- six'], '"•" (marker) for "-"'],
    ['a lost quote', '> > a\nb', ['> > a', '> b'], 'for "b" (quote 1, quote 2)'],
    ['a lost heading', 'a\nb\n---', ['a', 'b\n---'], 'for "a" (heading 2)'],
    ['a lost rule', 'a\n\n---\n\nb', ['a', 'b'], 'for "―" (rule)'],
    ['a lost header', `${TABLE}| 1 | 2 |\n| 3 | 4 |`, [`${TABLE}| 1 | 2 |`, '| 3 | 4 |'], '"|" (plain) for "3"'],
    [
      'a changed header',
      `${TABLE}| 1 |\n| 3 |`,
      [`${TABLE}| 1 |`, '| x | b |\n|-|-|\n| 3 |'],
      '"x" (column 1, header)',
    ],
    ['a changed column', `${TABLE}| 1 | 2 3 |`, [`${TABLE}| 1 | 2 |`, `${TABLE}| 3 |`], 'for "3" (body, column 2)'],
  ])('catches %s', (_, reply, messages, verdict) => {
    expect(damage(reply, messages)).toContain(verdict);
  });
});
