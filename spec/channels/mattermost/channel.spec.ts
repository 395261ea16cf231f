import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkText, mattermost, parseConfig, planReply } from '../../../index.js';
import { checkChannel } from '../../../testing/index.js';
import { links, read, violations } from '../../platforms/mattermost.js';
import { RUNS } from '../../support/arbitraries.js';

const visible = (text) => text.replaceAll('\u200b', '');

it.each([
  ['a mention', 'Hi @all, @ada.', 'Hi @\u200ball, @\u200bada.'],
  ['an e-mail address and code', 'ada@example.com `@all`', 'ada@example.com `@all`'],
  ['prices', 'From $5 to $9', 'From $5 to $9'],
  ['what would be a formula', 'Pay 5 $ or 9 $.', 'Pay 5 &#36; or 9 &#36;.'],
  ['emoticons', 'a[:] :x: <3', 'a[&#58;] &#58;x: &#60;3'],
  ['an emoticon made of letters', 'x-d', 'x&#45;d'],
  ['an address that runs into code', 'example.com/`name`', 'example&#46;com/`name`'],
  ['an e-mail address that would take in a mark', '雨**ada@example.com**', '雨**ada&#64;example.com**'],
  ['bullets apart from numbers', '1. a\n- b\n\n2. c\n```\nd\n```', '1. a\n\n\n- b\n\n\n2. c\n\n```\nd\n```'],
  ['code with a mark outside emphasis', '**So `x**2` is**', '**So** `x**2` **is**'],
  ['a sharp at the end of a heading', '# C#', '# C&#35;'],
  ['a mark inside emphasis', '*"a \\* b\\*"*', '*&#34;a * b&#42;"*'],
  ['a colon after a bracket', '\\[1\\]: a', '[1]&#58; a'],
  ['LaTeX as code', '```latex\n\\alpha\n```', '```\n\\alpha\n```'],
  ['a table after a blank line', 'So:\n| a |\n|---|\n| 1 |', 'So:\n\n| a |\n| --- |\n| 1 |'],
  ['a plain address bare', 'See https://example.com/a_b?c=1.', 'See https://example.com/a_b?c=1.'],
])('writes %s', (_what, markdown, text) => {
  expect(chunkText(markdown, mattermost)).toMatchObject([{ text }]);
  expect(violations({ text })).toEqual([]);
});

it.each([
  ['https://example.com/@all', 'https://example.com/@all'],
  ['www.example.com/@all', 'http://www.example.com/@all'],
])('keeps the link %s, and notifies nobody by it', (address, target) => {
  const [message] = chunkText(`See ${address}.`, mattermost);
  expect([visible(read(message)), links(message), violations(message)]).toEqual([`See ${address}.`, [target], []]);
});

it.each(['www.example.com', 'ftp://example.com', 'tel://1'])(
  "leaves the server no link at %s to swallow code's mark",
  (address) => {
    const [{ text }] = chunkText(`${address}\`a @all\``, mattermost);
    expect(text.replace(/\[.*\]\(\S*?\)/, '')).not.toMatch(/www\.|:\/\//);
  },
);

it('writes a table inside a list in another form', () => {
  const [message] = chunkText('- a\n\n  | b | c |\n  |---|---|\n  | 1 | 2 |', mattermost);
  expect([message.text.includes('```'), violations(message)]).toEqual([true, []]);
});

it.each(['@all', '\\@all', '&#64;all', '_@all_', 'a.@all', 'https://example.com/@all', '[@all](https://example.com)'])(
  'is judged by a reader that finds a ping in %j',
  (text) => expect(violations({ text })).toContain('ping: @all'),
);

it.each(['a[:]', '$a$', '~town', '1. a\n\n- b', '<b>', '![a](https://example.com/a.png)', 'a\n| b |\n|---|\n| 1 |'])(
  'is judged by a reader that refuses %j',
  (text) => expect(violations({ text })).not.toEqual([]),
);

const MARKS = '@ @all \\@ \\ &#64; : ; ) ] [ ! $ ~ < _ * ** ` . # ](https://a.com)'.split(' ');
const WORDS = ['a', 'all', '3', '雨', ' ', ' ', '\n', 'www.a.com', 'https://a.com/', 'a.com/', 'ftp://a'];

it('lets no run of awkward pieces ping, fetch or turn into something else', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...MARKS, ...WORDS), { minLength: 4, maxLength: 14 }), (pieces) => {
      expect(chunkText(pieces.join(''), mattermost).flatMap(violations)).toEqual([]);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 10 },
  );
});

it('conforms', () => {
  expect(checkChannel(mattermost, { pings: /@(?:all|here|channel|ada)\b/ })).toEqual([]);
});

it('has a preview by default in a configuration, as in OpenClaw', () => {
  const plan = planReply(parseConfig({ channels: { mattermost: { textChunkLimit: 900 } } }), mattermost);
  expect([plan.mode, plan.chunk.textChunkLimit]).toEqual(['draft', 900]);
});
