import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chunkText, markdown } from '../../../index.js';
import { readDocument } from '../../../lib/markdown/readDocument.js';
import { isBlank } from '../../../lib/markdown/parse/line.js';
import { readLines } from '../../../lib/markdown/parse/lineReader.js';
import { readingOf } from '../../../lib/markdown/rules/index.js';
import { looseReply, replyWithTex, RUNS, slice, tokenSizes } from '../../support/arbitraries.js';
import { faultOf, limitFor, READINGS, trialFor } from './faithful.js';
import { asMeant } from './meant.js';
import { shownBy } from './shown.js';
import { roomFor } from './room.js';
import { blocks, coalesced, escaping, messagesOf, texts, updates } from './run.js';

const CHUNK_MODES = ['length', 'newline'] as const;
const BREAK_PREFERENCES = ['paragraph', 'newline', 'sentence'] as const;

const reply = fc.oneof({ weight: 2, arbitrary: replyWithTex }, { weight: 1, arbitrary: looseReply });
const spare = fc.oneof(fc.nat(20), fc.nat(200));
const anyLimit = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 300 }));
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

/** Letters and digits of the reply that the pieces lack. A cut may add some, and may renumber a list. */
function undelivered(text: string, pieces: string[]): string {
  const unnumbered = text.replaceAll(/^(?:[\s>*+-]|\d+[.)](?=\s|$))+/gm, '');
  const wanted = unnumbered.match(/[\p{L}\p{N}]/gu) ?? [];
  let at = 0;
  for (const character of pieces.join('')) if (character === wanted[at]) at += 1;
  return wanted.slice(at).join('');
}

const timeout = RUNS.numRuns * 1000;

/** The trials are shared among six ways to split, so even a quick run needs this many. */
const LEAST_TRIALS = 240;
/** Mostly where the two parsers that judge it disagree. With `PROPERTY_RUNS`, the share is printed. */
const MOST_DISCARDED = { commonmark: 0.05, 'only the rules for formulas': 0.15 };

it.each(Object.keys(READINGS))(
  'with %s, a split is faithful and within limits that can hold the markup',
  { timeout: 10 * timeout },
  (name) => {
    const property = fc.property(trialFor(name), (given) => {
      const limit = limitFor(given);
      fc.pre(limit !== undefined);
      expect(faultOf(given, limit)).toBeUndefined();
    });
    const result = fc.check(property, {
      ...RUNS,
      numRuns: Math.max(RUNS.numRuns, LEAST_TRIALS),
      includeErrorInReport: true,
    });
    expect(fc.defaultReportMessage(result)).toBeUndefined();
    const { numRuns, numSkips } = result;
    const share = numSkips / (numRuns + numSkips);
    if (process.env['PROPERTY_RUNS']) console.info(`${name}: ${numSkips} discarded, ${(100 * share).toFixed(1)}%`);
    expect(share, `${numSkips} discarded`).toBeLessThan(MOST_DISCARDED[name]);
  },
);

it('blocks that depart from CommonMark, each read alone, show what the whole does', { timeout }, () => {
  const limit = fc.integer({ min: 48, max: 160 });
  const property = fc.property(
    looseReply,
    limit,
    percent,
    fc.constantFrom(...BREAK_PREFERENCES),
    (text, most, share, breakPreference) => {
      const pieces = blocks([text], { ...range(most, share), breakPreference });
      expect(
        pieces.flatMap((piece) => shownBy(readDocument(piece, { off: ['leadingRule'] }))),
        JSON.stringify(pieces),
      ).toEqual(shownBy(readDocument(text)));
      expect(pieces.filter(({ length }) => length > most)).toEqual([]);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: Math.max(RUNS.numRuns, LEAST_TRIALS) });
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
      // The blank lines that open a fence are dropped if they leave no room for code.
      const lines = readLines(text, readingOf());
      fc.pre(!lines.some((line, index) => isBlank(line) && lines[index - 1]?.kind === 'fenceStart'));
      const trimmed = text
        .replaceAll('\r\n', '\n')
        .replace(/^\s*\n/, '')
        .trimEnd();
      // The blank lines at a reply's end may be those of a quote. A heading's closing `#`s there go if only they do not fit.
      const bare = (markdown: string) =>
        markdown
          .replace(/(?:\n[ >]*)+$/, '')
          .trim()
          .replace(/(?<=(?:^|[\s>])#+ .*?)(?: #+)+$/, '');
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
  const channel = escaping;
  // No code unit takes more than three bytes, escaped or not.
  const bytesFor = (text: string) => {
    const { source, tree } = asMeant(text);
    return 3 * roomFor(source, tree);
  };
  const heavierThan = (limit: number, sent: string[]) => sent.filter((text) => Buffer.byteLength(text) > limit);

  it('chunkText delivers every letter and digit at any limit', () => {
    const property = fc.property(reply, chunkOptions, (text, options) => {
      expect(undelivered(text, texts(chunkText(text, channel, options)))).toBe('');
    });
    fc.assert(property, RUNS);
  });

  it('a draft stream sends the messages of chunkText, and no draft passes the limit', () => {
    const property = fc.property(replyWithTex, tokenSizes, spare, draftOptions, (text, sizes, extra, draft) => {
      const textChunkLimit = bytesFor(text) + extra;
      const sent = updates(slice(text, sizes), channel, { textChunkLimit, ...draft });
      expect(messagesOf(sent), `limit ${textChunkLimit}`).toEqual(chunkText(text, channel, { textChunkLimit }));
      expect(heavierThan(textChunkLimit, texts(sent)), `limit ${textChunkLimit}`).toEqual([]);
    });
    fc.assert(property, RUNS);
  });
});
