import { describe, expect, it } from 'vitest';
import {
  defineChannel,
  discord,
  feishu,
  markdown,
  matrix,
  plainText,
  slack,
  teams,
  telegram,
  whatsapp,
} from '../../index.js';
import { checkChannel } from '../../testing/index.js';

const check = (definition, options?) =>
  checkChannel(defineChannel({ id: 'custom', textChunkLimit: 200, ...definition }), options);
const rewriting = (change) => ({ render: (text) => ({ text: change(text) }) });
const marking = (span) => ({ render: (text) => ({ text, entities: [{ type: 'bold', ...span(text) }] }) });
const counter = () => {
  let calls = 0;
  return () => ++calls;
};

describe('passes', () => {
  it.for([telegram, discord, slack, whatsapp, markdown, plainText])(
    '$id, at its own limit and a small one',
    (channel) => {
      expect(checkChannel(channel)).toEqual([]);
      expect(checkChannel(channel, { textChunkLimit: 100, tables: 'bullets' })).toEqual([]);
    },
  );

  it.for([telegram, discord, slack, whatsapp, matrix, teams, feishu, markdown, plainText])(
    '$id, with formulas and with markup inside a fence',
    (channel) => {
      const replies = [
        '$$\\sum_i x_i$$',
        'So $\\frac{\\alpha}{2} \\le 1$ holds.',
        '```\n***\na\n***\nb\n***\nc\n```\n\nDone.',
        '```md\n| a | b |\n| --- | --- |\n| 1 | 2 |\n```',
      ];
      expect(checkChannel(channel, { replies, textChunkLimit: 200 })).toEqual([]);
    },
  );

  it.for([
    ['shouts', rewriting((text) => text.toUpperCase())],
    ['drops accents', rewriting((text) => text.normalize('NFD').replaceAll(/\p{M}/gu, ''))],
    ['signs each message', rewriting((text) => `${text}\n-- bot`)],
    ['sends single lines', { maxLinesPerMessage: 1, render: plainText.render }],
    ['has no limit', { textChunkLimit: Infinity }],
  ])('a channel that %s', ([, definition]) => {
    expect(check(definition)).toEqual([]);
  });
});

describe('fails a channel that', () => {
  const [renders, measures] = [counter(), counter()];
  const stale = (text, { cache = new Map() }) => cache.set(0, cache.get(0) ?? { text }).get(0);
  const small = { textChunkLimit: 20 };

  it.for([
    ['adds more than its limit', { ...small, ...rewriting((t) => t.padEnd(21, '.')) }, 'over-limit', /20 of textChunk/],
    ['adds a line too many', { maxLinesPerMessage: 1, ...rewriting((t) => `${t}\n.`) }, 'over-limit', /maxLines/],
    ['cannot keep to a cap', { caps: [{ max: 1, measure: () => 2 }] }, 'over-limit', /caps\[0\]/],
    ['renders nothing', rewriting(() => ' '), 'empty', /Nothing is sent for "k"/],
    ['returns a bare string', { render: (text) => text }, 'ill-formed', /must return \{ text/],
    ['parts surrogates', rewriting((text) => text.split('').join('\u200b')), 'ill-formed', /surrogate/],
    ['marks past the end', marking(({ length }) => ({ offset: 1, length })), 'bad-entity', /offset 1 of length 1/],
    ['marks half an emoji', marking(() => ({ offset: 0, length: 1 })), 'bad-entity', /😀/],
    ['truncates', rewriting((text) => [...text].slice(0, 150).join('')), 'lost-text', /lack/],
    ['drops a word', rewriting((text) => text.replaceAll('struck', '')), 'lost-text', /"STRUCK"/],
    ['drops emoji', rewriting((text) => text.replaceAll('🚀', '')), 'lost-text', /🚀/],
    ['numbers its renderings', rewriting((text) => `${renders()} ${text}`), 'impure-render', /two results/],
    ['keeps stale work in the cache', { render: stale }, 'impure-render', /two results/],
    ['measures NaN', { measure: () => NaN }, 'bad-measure', /NaN.*finite/],
    ['measures a constant', { measure: () => 1 }, 'bad-measure', /must grow/],
    ['measures less for more', { measure: ({ text }) => text.length % 7 }, 'bad-measure', /shrink/],
    ['has a cap that shrinks', { caps: [{ max: 9, measure: ({ text }) => text.length % 7 }] }, 'bad-measure', /shrink/],
    ['measures differently each time', { measure: measures }, 'bad-measure', /same each time/],
    ['throws', rewriting((text) => (text.includes('|') ? text.cells.join() : text)), 'threw', /TypeError/],
  ])('%s', ([, definition, code, message]) => {
    expect(check(definition)).toContainEqual({
      code,
      reply: expect.any(String),
      message: expect.stringMatching(message),
    });
  });
});

it('checks given replies too, and names the first that shows a problem', () => {
  const censor = rewriting((text) => text.replaceAll('zebra', ''));
  expect(check(censor)).toEqual([]);
  expect(check(censor, { replies: ['', 'A zebra.', 'Two zebras.'] })).toEqual([
    { code: 'lost-text', reply: 'replies[1]', message: expect.stringContaining('ZEBRA') },
  ]);
});

it('finds a word that is lost beside a formula', () => {
  const censor = { render: (text, context) => plainText.render(text.replaceAll('zebra', ''), context) };
  expect(check(censor, { replies: ['$$\\sum_i x_i$$ for each zebra'] })).toMatchObject([
    { code: 'lost-text', message: expect.stringContaining('ZEBRA') },
  ]);
});

it('refuses what is no channel, and replies that are no strings', () => {
  expect(() => checkChannel({})).toThrow('channel must be');
  expect(() => checkChannel(markdown, { replies: 'Hi' })).toThrow('replies must be an array of strings');
});

describe('pings', () => {
  const pings = /@(?:all|here)\b/g;
  const defused = (text) => text.replaceAll('@', '@\u200b');
  const codes = (render) => check({ render }, { pings }).map(({ code, reply }) => `${code}: ${reply}`);

  it('passes a channel that defuses what it sends', () => {
    expect(codes((text, context) => ({ text: defused(plainText.render(text, context).text) }))).toEqual([]);
    expect(checkChannel(discord, { pings: /@everyone|@here|<@&?\d+>/ })).toEqual([]);
  });

  it('finds one that does not, that defuses only the source, or that forgets a field', () => {
    expect(codes(plainText.render)).toEqual(['ping: mentions']);
    expect(codes((text, context) => plainText.render(defused(text), context))).toEqual(['ping: escaped mentions']);
    expect(codes((text) => ({ text: defused(text), html: text }))).toEqual(['ping: mentions']);
  });

  it('must be a pattern', () => {
    expect(() => check({}, { pings: '@all' })).toThrow('pings must be a regular expression');
  });
});
