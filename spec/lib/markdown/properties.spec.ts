import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chunkText, defineChannel, markdown } from '../../../index.js';
import { reply, RUNS, slice, tokenSizes } from '../../support/arbitraries.js';
import { damage } from '../../support/judge.js';
import { isAgreed } from './agreed.js';
import { hasSetextHeading, roomFor } from './room.js';
import { blocks, chunks, coalesced, messagesOf, texts, updates } from './run.js';

const CHUNK_MODES = ['length', 'newline'] as const;
const BREAK_PREFERENCES = ['paragraph', 'newline', 'sentence'] as const;

const agreedReply = reply.filter(isAgreed);
const spare = fc.oneof(fc.nat(20), fc.nat(200));
const anyLimit = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 300 }));
// A fence or a table needs three lines.
const lineLimit = fc.integer({ min: 3, max: 10 });
const chunkMode = fc.constantFrom(...CHUNK_MODES);
const percent = fc.nat(100);

const range = (maxChars: number, share: number) => ({ minChars: Math.floor((maxChars * share) / 100), maxChars });
const blockOptions = fc
  .tuple(anyLimit, percent, fc.constantFrom(...BREAK_PREFERENCES))
  .map(([limit, share, breakPreference]) => ({ ...range(limit, share), breakPreference }));
const chunkOptions = fc.record({
  textChunkLimit: anyLimit,
  maxLinesPerMessage: fc.option(fc.integer({ min: 1, max: 10 }), { nil: undefined }),
  chunkMode,
});
const draftOptions = fc.record({ mode: fc.constantFrom('partial', 'block'), throttleMs: fc.constantFrom(5, 50) });

function expectFaithful(text: string, pieces: string[], label: string): void {
  const found = damage(text, pieces);
  fc.pre(found === undefined || pieces.every(isAgreed));
  expect(found, `${label}: ${JSON.stringify(pieces)}`).toBeUndefined();
}

const longerThan = (limit: number, pieces: string[]) => pieces.filter((piece) => piece.length > limit);

/** Letters and digits of the reply that the pieces lack. A cut may add some, and may renumber a list. */
function undelivered(text: string, pieces: string[]): string {
  const unnumbered = text.replaceAll(/^(?:[\s>*+-]|\d+[.)](?=\s|$))+/gm, '');
  const wanted = unnumbered.match(/[\p{L}\p{N}]/gu) ?? [];
  let at = 0;
  for (const character of pieces.join('')) if (character === wanted[at]) at += 1;
  return wanted.slice(at).join('');
}

const timeout = RUNS.numRuns * 1000;

describe('at a limit that can hold the markup', { timeout }, () => {
  it.each(CHUNK_MODES)('chunkText splits faithfully in %s mode', (mode) => {
    const property = fc.property(agreedReply, spare, (text, extra) => {
      const limit = roomFor(text) + extra;
      const messages = chunks(text, limit, { chunkMode: mode });
      expectFaithful(text, messages, `limit ${limit}`);
      expect(longerThan(limit, messages), `limit ${limit}`).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it.each(CHUNK_MODES)('chunkText splits faithfully in %s mode under a line limit', (mode) => {
    const property = fc.property(agreedReply, spare, lineLimit, (text, extra, maxLinesPerMessage) => {
      const limit = roomFor(text) + extra;
      const messages = chunks(text, limit, { chunkMode: mode, maxLinesPerMessage });
      expectFaithful(text, messages, `limit ${limit}`);
      expect(longerThan(limit, messages), `limit ${limit}`).toEqual([]);
      expect(messages.filter((message) => message.split('\n').length > maxLinesPerMessage)).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it.each(BREAK_PREFERENCES)('bufferBlocks splits faithfully when it prefers a %s break', (breakPreference) => {
    const property = fc.property(agreedReply, spare, percent, (text, extra, share) => {
      // A cut at the first line or sentence cannot wait to see whether an underline follows.
      fc.pre(breakPreference === 'paragraph' || !hasSetextHeading(text));
      const sizes = range(roomFor(text) + extra, share);
      const pieces = blocks([text], { ...sizes, breakPreference });
      expectFaithful(text, pieces, JSON.stringify(sizes));
      expect(longerThan(sizes.maxChars, pieces), JSON.stringify(sizes)).toEqual([]);
    });
    fc.assert(property, RUNS);
  });
});

describe('at any limit', { timeout }, () => {
  it('chunkText delivers every letter and digit in order', () => {
    const property = fc.property(reply, chunkOptions, (text, options) => {
      expect(undelivered(text, texts(chunkText(text, markdown, options)))).toBe('');
    });
    fc.assert(property, RUNS);
  });

  it('bufferBlocks delivers every letter and digit in order', () => {
    const property = fc.property(reply, blockOptions, (text, options) => {
      expect(undelivered(text, blocks([text], options))).toBe('');
    });
    fc.assert(property, RUNS);
  });

  it('blocks do not depend on how the reply is sliced into tokens', () => {
    const property = fc.property(reply, tokenSizes, blockOptions, (text, sizes, options) => {
      expect(blocks(slice(text, sizes), options)).toEqual(blocks([text], options));
    });
    fc.assert(property, RUNS);
  });

  it('coalescing every block restores the reply, with LF for CRLF', () => {
    const property = fc.property(reply, blockOptions, (text, options) => {
      const trimmed = text
        .replaceAll('\r\n', '\n')
        .replace(/^\s*\n/, '')
        .trimEnd();
      // The blank lines at a reply's end may be those of a quote.
      const bare = (markdown: string) => markdown.replace(/(?:\n[ >]*)+$/, '').trim();
      expect(coalesced([text], options).map(bare)).toEqual(trimmed === '' ? [] : [bare(trimmed)]);
    });
    fc.assert(property, RUNS);
  });

  it('a draft stream sends the messages of chunkText', () => {
    const property = fc.property(reply, tokenSizes, chunkOptions, draftOptions, (text, sizes, chunk, draft) => {
      const sent = updates(slice(text, sizes), markdown, { ...chunk, ...draft });
      expect(messagesOf(sent)).toEqual(chunkText(text, markdown, chunk));
    });
    fc.assert(property, RUNS);
  });
});

describe('on a channel that escapes punctuation and counts bytes', { timeout }, () => {
  const channel = defineChannel({
    id: 'escaping',
    textChunkLimit: 4000,
    render: (source) => ({ text: source.replaceAll(/[!-/:-@[-`{-~]/g, '\\$&') }),
    measure: ({ text }) => Buffer.byteLength(text),
  });
  const unescaped = (text: string) => text.replaceAll(/\\(.)/g, '$1');
  // No code unit takes more than three bytes, escaped or not.
  const bytesFor = (text: string) => 3 * roomFor(text);
  const heavierThan = (limit: number, sent: string[]) => sent.filter((text) => Buffer.byteLength(text) > limit);

  it('chunkText splits faithfully, and the limit holds for what is sent', () => {
    const property = fc.property(agreedReply, spare, chunkMode, (text, extra, mode) => {
      const textChunkLimit = bytesFor(text) + extra;
      const sent = texts(chunkText(text, channel, { textChunkLimit, chunkMode: mode }));
      expectFaithful(text, sent.map(unescaped), `limit ${textChunkLimit}`);
      expect(heavierThan(textChunkLimit, sent), `limit ${textChunkLimit}`).toEqual([]);
    });
    fc.assert(property, RUNS);
  });

  it('chunkText delivers every letter and digit at any limit', () => {
    const property = fc.property(reply, chunkOptions, (text, options) => {
      expect(undelivered(text, texts(chunkText(text, channel, options)))).toBe('');
    });
    fc.assert(property, RUNS);
  });

  it('a draft stream sends the messages of chunkText, and no draft passes the limit', () => {
    const property = fc.property(reply, tokenSizes, spare, draftOptions, (text, sizes, extra, draft) => {
      const textChunkLimit = bytesFor(text) + extra;
      const sent = updates(slice(text, sizes), channel, { textChunkLimit, ...draft });
      expect(messagesOf(sent), `limit ${textChunkLimit}`).toEqual(chunkText(text, channel, { textChunkLimit }));
      expect(heavierThan(textChunkLimit, texts(sent)), `limit ${textChunkLimit}`).toEqual([]);
    });
    fc.assert(property, RUNS);
  });
});
