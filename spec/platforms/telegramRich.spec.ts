import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inspectRich } from './telegramRich.js';
import { looseReply, reply, replyWithTex, RUNS } from '../support/arbitraries.js';
import { inspect, richMessages, richProblems } from './telegramRichProblems.js';

const blocksOf = (markdown) => richMessages(markdown).flatMap(({ blocks }) => blocks);
const paragraph = (text) => ({ type: 'paragraph', text });
const times = (count, write, joint = '\n') => Array.from({ length: count }, (_, n) => write(n)).join(joint);

it('writes each element as its own block', () => {
  const cell = (text, align, more = {}) => ({ text, align, valign: 'top', ...more });
  const markdown =
    '## A *b*\n\n3. c\n\n- [x] d\n\n> $x^2$\n\n---\n\n```js\n\te\n```\n\nf|g\n-|-:\n1|2\n\nSo\n$$\\frac12$$\nends';
  expect(blocksOf(markdown)).toEqual([
    { type: 'heading', size: 2, text: ['A ', { type: 'italic', text: 'b' }] },
    { type: 'list', items: [{ type: '1', value: 3, blocks: [paragraph('c')] }] },
    { type: 'list', items: [{ has_checkbox: true, is_checked: true, blocks: [paragraph('d')] }] },
    { type: 'blockquote', blocks: [paragraph({ type: 'mathematical_expression', expression: 'x^2' })] },
    { type: 'divider' },
    { type: 'pre', language: 'js', text: '    e' },
    {
      type: 'table',
      is_bordered: true,
      cells: [
        [cell('f', 'left', { is_header: true }), cell('g', 'right', { is_header: true })],
        [cell('1', 'left'), cell('2', 'right')],
      ],
    },
    paragraph('So'),
    { type: 'mathematical_expression', expression: '\\frac12' },
    paragraph('ends'),
  ]);
});

it('makes no button, mention or picture of model text', () => {
  const text = '<tg-button data="x">Go</tg-button> @admin /start $5 or $9';
  const [message] = richMessages(`${text} [a](tg://user?id=1) ![b](https://example.com/b.png) https://example.com/c`);
  expect(inspect(message)).toEqual({
    violations: [],
    text: expect.stringContaining(text),
    links: ['https://example.com/b.png', 'https://example.com/c'],
  });
});

it.each([
  ['long prose', times(900, (n) => `Sentence ${n} has some words in it, and then more.`, ' '), 2],
  ['wide characters', '漢字です。'.repeat(3000), 2],
  ['many items', times(300, (n) => `- item ${n}`), 2],
  ['many rows', `a|b\n-|-\n${times(600, (n) => `${n}|x`)}`, 2],
  ['many columns', [(n) => `h${n}`, () => '-'].map((cell) => times(45, cell, '|')).join('\n'), 1],
  ['deep lists', times(12, (n) => `${'  '.repeat(n)}- ***~~[\`c${n}\`](https://example.com)~~***`), 1],
  ['deep quotes', `${'> '.repeat(18)}***~~[\`a\`](https://example.com)~~***`, 1],
  ['more styles than a classic message holds', times(300, (n) => `**b${n}**`, ' '), 1],
])('keeps to the limits with %s', (_name, markdown, count) => {
  expect(richProblems(markdown)).toEqual([]);
  expect(richMessages(markdown).filter(({ blocks }) => blocks)).toHaveLength(count);
});

it('writes any reply as valid messages, with no text lost', () => {
  const holds = (markdown) => {
    expect(richProblems(markdown)).toEqual([]);
  };
  fc.assert(fc.property(fc.oneof(reply, replyWithTex, looseReply), holds), { ...RUNS, numRuns: RUNS.numRuns * 3 });
});

describe('the judge', () => {
  const nested = (depth) => (depth === 0 ? 'a' : { type: 'bold', text: nested(depth - 1) });
  const row = Array.from({ length: 21 }, () => ({ text: 'a', align: 'left', valign: 'top' }));

  it.each([
    ['too long', [paragraph('a'.repeat(32_769))]],
    ['cut string', [paragraph('漢'.repeat(12_000))]],
    ['too many blocks', Array.from({ length: 501 }, () => paragraph('a'))],
    ['too deep', [paragraph(nested(16))]],
    ['too many columns', [{ type: 'table', cells: [row] }]],
    ['mixed list', [{ type: 'list', items: [{ blocks: [paragraph('a')] }, { type: '1', value: 1, blocks: [] }] }]],
    ['malformed', [paragraph('a'), { type: 'photo', photo: {} }]],
    ['app link', [paragraph({ type: 'url', text: 'a', url: 'tg://user?id=1' })]],
  ])('finds: %s', (violation, blocks) => {
    expect(inspect({ blocks }).violations).toEqual([expect.stringContaining(violation)]);
  });

  it('finds detection left on, and lost text', () => {
    expect(inspectRich({ blocks: [paragraph('a')] }).violations).toEqual(['entity detection']);
    expect(richProblems('a, b', richMessages('a b'))).toEqual([expect.stringContaining('lost: ,')]);
  });
});
