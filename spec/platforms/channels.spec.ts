import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chunkText } from '../../index.js';
import { isAgreed } from '../lib/markdown/agreed.js';
import { reply, RUNS } from '../support/arbitraries.js';
import { checkReply } from './check/checkReply.js';
import { SUBJECTS } from './check/subjects.js';

const limits = fc.noBias(fc.integer({ min: 100, max: 300 }));
const LEAST_SHARE_SPLIT = 0.5;

it.each(SUBJECTS)('any reply arrives whole, formatted and within the rules on $channel.id', (subject) => {
  let split = 0;
  fc.assert(
    fc.property(reply.filter(isAgreed), limits, (markdown, limit) => {
      // The limit on lines is lifted for the count, which is of the cuts that the small limit makes.
      if (chunkText(markdown, subject.channel, { textChunkLimit: limit, maxLinesPerMessage: Infinity }).length > 1)
        split++;
      expect(checkReply(markdown, subject, { limit })).toEqual([]);
    }),
    RUNS,
  );
  expect(split / RUNS.numRuns).toBeGreaterThan(LEAST_SHARE_SPLIT);
});

// A cut goes outside a span where it can, and a reply's spans are short. These are longer than any of the limits,
// and within the reach of a link's bracket.
const words = fc.array(fc.constantFrom('rain', 'falls', 'slowly', '雨が降る'), { minLength: 62, maxLength: 66 });
const longSpan = fc
  .tuple(
    fc.constantFrom('', '> ', '- ', '# '),
    fc.constantFrom('**%**', '*%*', '~~%~~', '`%`', '**a *%* b**', '[%](https://example.com/r)'),
    words,
  )
  .map(([block, span, inside]) => `${block}So ${span.replace('%', inside.join(' '))} ends.`);

it.each(SUBJECTS)('formatting goes on after a cut inside it on $channel.id', (subject) => {
  fc.assert(
    fc.property(longSpan, limits, (markdown, limit) => {
      expect(checkReply(markdown, subject, { limit, drafts: false })).toEqual([]);
    }),
    RUNS,
  );
});

it.each([
  ['discord', 'a label may hold an opening bracket', '[a \\[ b](https://example.com)'],
  ['discord', 'an escape does not show in what begins like an address', 'http://*3'],
  ['slack', 'a cell may start with a pipe', '| a |\n|---|\n| \\| |'],
  ['slack', 'an address does not swallow the mark after it', '*see https://example.com*_'],
  ['whatsapp', 'an address does not swallow the mark after it', '**https://example.com/a**/b'],
  ['slack', 'a list that starts at 2 does not join the paragraph above', 'Next:\n2. > Dry'],
  ['mattermost', 'a strike may touch a word or a mark', '雨が~~降る~~。**a**~~b~~ (~~(c)~~) **d~~e~~**'],
  ['whatsapp', 'a sign before code starts no quote', '\\> `x`'],
  ['whatsapp', 'a dash before bold starts no list', '\\- **x**'],
  ['whatsapp', 'disarming a mark spares the one beside it', '# *a*_'],
])('on %s, %s', (id, _rule, markdown) => {
  const subject = SUBJECTS.find(({ channel }) => channel.id === id);
  expect(checkReply(markdown, subject, { limit: 100 })).toEqual([]);
});
