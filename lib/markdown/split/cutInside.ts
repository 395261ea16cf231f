import { endOf, isBlank, isSolid, Rank } from '../parse/line.js';
import { cutAtLongLink, cutOutData } from './cutAddress.js';
import { lastBetweenLines, lastFitting } from './lastFitting.js';
import type { Cut, Passage, Waiting } from './passage.js';
import { Prose } from './prose.js';
import { Depth } from './spanIndex.js';
import * as breaks from './textBreaks.js';

const LAST_BREAKS = [breaks.lineBreaks, breaks.sentenceBreaks, breaks.wordBreaks, breaks.graphemeBreaks];
/** The kinds of break, best first, each with how deep in inline markup it may fall. */
const PROSE_BREAKS = [
  [breaks.lineBreaks, Depth.outside],
  [breaks.sentenceBreaks, Depth.outside],
  [breaks.wordBreaks, Depth.outside],
  [breaks.lineBreaks, Depth.inSpans],
  [breaks.sentenceBreaks, Depth.inSpans],
  [breaks.wordBreaks, Depth.inSpans],
  [breaks.dictionaryBreaks, Depth.outside],
  [breaks.dictionaryBreaks, Depth.inSpans],
  [breaks.graphemeBreaks, Depth.inSpans],
  ...[Depth.inTangles, Depth.inFormulas, Depth.inTerms].flatMap((depth) =>
    LAST_BREAKS.map((finder) => [finder, depth] as const),
  ),
] as const;

const FIRST_STEP = 80;

/** Cuts the paragraph, heading or row at line `index`, which does not fit up to the offset `limit`. */
export function* cutProse(passage: Passage, index: number, limit: number): Waiting<Cut | undefined> {
  const { leaf } = passage.line(index);
  const oneLine = leaf.kind !== 'paragraph';
  // Under a heading it looks as far into the paragraph as it would with no heading.
  const above = Math.max(0, leaf.start - passage.start);
  const horizon = leaf.kind === 'table' ? Infinity : limit + above + passage.bounds.lookahead;
  const { next, complete } = yield* passage.readLeaf(index, horizon, oneLine);
  // What seemed to be a paragraph may turn out to be a table, whose rows must not be read as one text.
  if (passage.line(index).leaf !== leaf) return undefined;
  const prose = new Prose(passage, index, next, horizon);
  const end = Math.min(limit, prose.offset + prose.text.length);
  if (passage.spans.settled < end + (complete ? 0 : 1)) prose.parse(complete);
  // An opener is unmatched so far. Read on until it closes or its reach ends, in steps that keep the work linear.
  for (let more = FIRST_STEP, ended = complete; !ended && passage.spans.settled <= end; more *= 2) {
    const further = yield* passage.readLeaf(index, horizon + more, oneLine);
    if (passage.line(index).leaf !== leaf) return undefined;
    ended = further.complete;
    new Prose(passage, index, further.next, horizon + more).parse(ended);
  }

  const link = passage.spans.longestLink(passage.start, end);
  const atLink = (): Cut | undefined => link && cutAtLongLink(passage, prose, link);
  // Nothing is gained by moving an address to the next piece, if it overfills that too.
  const fitsNowhere = link && link.end - Math.max(link.start, passage.start) > passage.bounds.maxCodeChars;
  const forAddress = cutOutData(passage, prose, end) ?? (fitsNowhere ? atLink() : undefined);
  if (forAddress) return forAddress;

  const overloads = new Map<number, number>();
  const cutAt = (find: breaks.BreakFinder, depth: Depth): Cut | undefined =>
    lastFitting(passage, end, (offset) => prose.lastCut(find, depth, offset), overloads);
  const afterCell = prose.row && cutAt(prose.row.lastBreak, Depth.outside);
  // A row's first cells are often just a label, which says nothing alone.
  if (afterCell && 2 * passage.offsetOf(afterCell) >= prose.offset + end) return afterCell;
  for (const [finder, depth] of PROSE_BREAKS) {
    // A tangle or formula under a heading may fit a message of its own.
    if (depth > Depth.inSpans && leaf !== passage.line(passage.first).leaf) break;
    const cut = cutAt(finder(prose.text), depth);
    if (cut) return cut;
  }
  return atLink() ?? (leaf.kind === 'heading' && complete ? cutOffClosingHashes(passage, index) : undefined);
}

/** The `#`s that end a heading show nothing, so they can go if only they do not fit. */
function cutOffClosingHashes(passage: Passage, index: number): Cut | undefined {
  const { text, at: start } = passage.line(index);
  const at = text.search(/(?<=[^\s#])[ \t]+#+[ \t]*$/);
  const cut = { index, at, resume: text.length, joint: {} };
  return at > start && passage.load(cut) <= 1 ? cut : undefined;
}

/** Cuts code or a table between two of its lines, up to line `last`. In code, a blank line is the best place. */
export function cutBetweenRows(passage: Passage, last: number, halfway: number): Cut | undefined {
  const followsBody = (index: number): boolean => passage.line(passage.contentBefore(index)).kind !== 'fenceStart';
  const between = (accepts: (index: number) => boolean): Cut | undefined =>
    lastBetweenLines(
      passage,
      last,
      (line, index) => line.rank === Rank.line && isSolid(line.leaf) && accepts(index) && followsBody(index),
    );
  const blank = (index: number): boolean => isBlank(passage.line(index));
  return (
    between((index) => !blank(index) && blank(index - 1) && passage.line(index).offset >= halfway) ??
    between((index) => !blank(index)) ??
    between((index) => !blank(index - 1))
  );
}

/** Cuts inside one line, at the first kind of break that gives a cut that fits. */
function* cutLine(
  passage: Passage,
  index: number,
  limit: number,
  finders: readonly ((text: string) => breaks.BreakFinder)[],
  cutAt: (text: string, at: number) => Cut | undefined,
): Waiting<Cut | undefined> {
  const line = passage.line(index);
  const horizon = limit + passage.bounds.lookahead;
  yield* passage.readLeaf(index, horizon, true);
  const text = line.text.slice(0, horizon - line.offset);

  for (const finder of finders) {
    const find = finder(text);
    const cut = lastFitting(passage, Math.min(limit, endOf(line) - 1), (offset) => {
      // A cut that is refused is refused anywhere in the same white space.
      for (let at = find(offset - line.offset); at !== undefined && at > 0; at = find(breaks.gapAt(text, at).end - 1)) {
        const found = cutAt(text, at);
        if (found) return found;
      }
      return undefined;
    });
    if (cut) return cut;
  }
  return undefined;
}

/** Cuts a line of code that is too long for a message. Its white space is content, so none is dropped. */
export function cutCodeLine(passage: Passage, index: number, limit: number): Waiting<Cut | undefined> {
  return cutLine(passage, index, limit, [breaks.codeWordBreaks, breaks.graphemeBreaks], (text, at) => {
    const { at: indentation } = passage.line(index);
    const closesFence =
      /^\s*(?:```+|~~~+)\s*$/.test(text.slice(indentation, at)) || /^\s*(?:```|~~~)/.test(text.slice(at));
    const { resume } = breaks.gapAt(text, at);
    return at <= indentation || closesFence || resume === text.length ? undefined : { index, at, resume, joint: {} };
  });
}

const PLAIN_BREAKS = [breaks.wordBreaks, breaks.graphemeBreaks, breaks.codePointBreaks];

/** The last resort, when no faithful cut fits: some of the first line, as plain text. It always makes headway. */
export function* cutPlain(passage: Passage, limit: number): Waiting<Cut> {
  const { first: index, start, spans } = passage;
  const line = passage.line(index);
  const until = passage.before?.plainUntil ?? 0;
  const stop = until > start ? Math.min(until, limit) : limit;

  const plainCut = (text: string, position: number): Cut => {
    const { end: at, resume } = breaks.gapAt(text, position);
    const offset = line.offset + at;
    const isText = line.kind === 'text' || line.kind === 'code' || line.kind === 'row' || line.kind === 'heading';
    const markupEnd = isText ? spans.around(offset, offset).at(-1)?.end : endOf(line);
    return { index, at, resume, plain: true, joint: { plainUntil: Math.max(until, markupEnd ?? 0) } };
  };

  const { complete } = yield* passage.readLeaf(index, stop, true);
  const whole = plainCut(line.text, complete ? line.text.length : stop - line.offset);
  if ((complete || stop === until) && passage.load(whole) <= 1) return whole;

  const cut = yield* cutLine(passage, index, stop, PLAIN_BREAKS, (text, at) => {
    const found = plainCut(text, at);
    return line.offset + found.at > start ? found : undefined;
  });
  const [indentAndFirst = ''] = /^\s*\S?/u.exec(line.text) ?? [];
  return cut ?? plainCut(line.text.slice(0, stop + passage.bounds.lookahead - line.offset), indentAndFirst.length);
}
