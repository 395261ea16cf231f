import { describe, expect, it } from 'vitest';
import { chunkText, defineChannel, plainText } from '../../../index.js';
import { checkMessages, checkReply } from './checkReply.js';
import { SUBJECTS } from './subjects.js';

const LIMIT = 200;
const WRONG_FORMATTING = [expect.stringMatching(/^wrong formatting: /)];
const TABLE = '| Name | Note |\n|---|---|\n| Al | a note that is too long for a phone, and *urgent* |';

/** Each with the same text unformatted. */
const FORMATTED = [
  ['a **b** c', 'a b c'],
  ['a *b* c', 'a b c'],
  ['a ~~b~~ c', 'a b c'],
  ['a `b` c', 'a b c'],
  ['```\na\nb\n```', 'a\nb'],
  ['> a\n> b', 'a\nb'],
  ['# a', 'a'],
  [TABLE, TABLE.replaceAll('*', '')],
];

describe.each(SUBJECTS.filter(({ channel }) => channel !== plainText))('on $channel.id', ({ channel, platform }) => {
  const sentAs = (meant, ...sent) =>
    checkMessages(
      meant,
      sent.flatMap((markdown) => chunkText(markdown, channel)),
      platform,
      LIMIT,
    );

  it.each(FORMATTED)('finds the formatting of %j lost, or added', (formatted, bare) => {
    expect(sentAs(formatted, formatted)).toEqual([]);
    expect(sentAs(formatted, bare)).toEqual(WRONG_FORMATTING);
    expect(sentAs(bare, formatted)).toEqual(WRONG_FORMATTING);
  });

  it.each([
    ['swapped', 'a **b** c', 'a *b* c'],
    ['moved', '**a** a', 'a **a**'],
    ['too short', '**a b**', '**a** b'],
    ['lost inside another', '**a *b* c**', '**a b c**'],
  ])('finds a style that is %s', (_how, meant, sent) => {
    expect(sentAs(meant, sent)).toEqual(WRONG_FORMATTING);
  });

  it('fails a channel with every style stripped', () => {
    const stripped = defineChannel({ id: 'stripped', textChunkLimit: LIMIT, render: plainText.render });
    expect(checkReply('Some **bold** text', { channel: stripped, platform })).toEqual(WRONG_FORMATTING);
  });

  it.each([
    ['does not reopen a style', '**a b**', ['**a**', 'b'], 'wrong formatting'],
    ['does not reopen a fence', '```\na\nb\n```', ['```\na\n```', 'b'], 'wrong formatting'],
    ['does not reopen a quote', '> a b', ['> a', 'b'], 'wrong formatting'],
    ['parts a pair of marks', '**a b**', ['**a', 'b**'], 'wrong text'],
    ['loses a word', 'a b c', ['a', 'c'], 'wrong text'],
    ['repeats a word', 'a b c', ['a b', 'b c'], 'wrong text'],
    ['comes too late', 'a'.repeat(LIMIT + 2), ['a'.repeat(LIMIT + 1), 'a'], 'over the limit'],
  ])('fails a split that %s', (_how, meant, pieces, kind) => {
    expect(sentAs(meant, ...pieces)).toEqual([expect.stringMatching(`^${kind}: `)]);
  });

  it('wants a link on its label, where the platform has such links', () => {
    const link = '[a](https://example.com/1)';
    const expected = channel.id === 'whatsapp' ? [] : WRONG_FORMATTING;
    expect(sentAs(link, link)).toEqual([]);
    expect(sentAs(link, 'a (https://example.com/1)')).toEqual(expected);
  });
});
