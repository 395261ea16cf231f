import { expect, it } from 'vitest';
import { compare } from './compare.js';

const TABLE = '| Name | Age |\n|---|---|\n| **Al** | 3 |\n| Bo | |';

it.each([
  ['# A **b** `c`\n\n&lt; \\* <div>', 'A b c\n< * <div>'],
  ['- a\n  - b\n- [x] c\n\n3. d\n3. e', '• a\n  ◦ b\n☑ c\n3. d\n4. e'],
  ['> a\n> b\n\n---\n\nc<br>d', '> a\n> b\n─────\nc\nd'],
  ['[a b](ftp://c) ![](ftp://d)', 'a (ftp://c)\nb (ftp://c) ftp://d'],
  ['$a*b*c$ \\(x\\_1\\) https://a.com/*b*/c', '$a*b*c$ \\(x\\_1\\) https://a.com/*b*/c'],
  ['\\[\na\n>b\n\\]', '\\[\na\n>b\n\\]'],
  ['> $$\n> a\n> $$', '$$\na\n$$'],
  ['$5 or **$6**', '$5 or $6'],
  ['@everyone', '@\u200beveryone'],
  [TABLE, 'Name │ Age\n─────┼────\nAl   │ 3\nBo   │'],
  [TABLE, '• Name: Al\n  Age: 3\n• Name: Bo'],
])('accepts %j as %j', (markdown, shown) => {
  expect(compare(markdown, [shown], [], 'source')).toEqual([]);
});

it.each([
  ['a lost word', 'a b c', 'a c'],
  ['lost punctuation', '2 * 3', '2 3'],
  ['a lost ending', 'a b.', 'a b'],
  ['a lost space', 'a b', 'ab'],
  ['a repeat', 'a b', 'a b b'],
  ['a change of order', 'a b', 'b a'],
  ['raw emphasis', '**a**', '*a*'],
  ['a raw escape', 'a\\_b', 'a\\_b'],
  ['a raw entity', 'a < b', 'a &lt; b'],
  ['a raw heading', '#### a', '#### a'],
  ['a raw fence', '```\na\n```', '```\na\n```'],
  ['a wrong number', '3. a', '1. a'],
  ['a wrong task box', '- [x] a', '☐ a'],
  ['a lost definition', '[a]: /b', ''],
  ['TeX read as Markdown', '\\(a*b*c\\)', '(abc)'],
  ['a lost cell', TABLE, 'Name Age Al Bo'],
  ['raw markup in a cell', TABLE, 'Name Age **Al** 3 Bo'],
])('finds %s', (_fault, markdown, shown) => {
  expect(compare(markdown, [shown], [], 'source')).toEqual([expect.stringMatching(/^wrong (text|table): /)]);
});

it('lets the edge of a message stand for a rule', () => {
  expect(compare('a\n\n---\n\nb', ['a', 'b'], [])).toEqual([]);
  expect(compare('a\n\n---\n\nb', ['a\nb'], [])).toHaveLength(1);
});

it('finds a lost link target', () => {
  expect(compare('[a](https://a.org/é) ![b](https://c.org)', ['a b'], ['https://a.org/%C3%A9'])).toEqual([
    'lost link: https://c.org',
  ]);
});
