import { countWhile } from '../../support/countWhile.js';
import { isPairAt } from '../parse/characters.js';

/** Finds the last place of one kind to break a text at, up to and including an index. */
export type BreakFinder = (limit: number) => number | undefined;

const CLOSERS = String.raw`[\p{Pe}\p{Pf}"'*_~\x60]`;
const CJK = String.raw`[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]`;
const ABBREVIATION = String.raw`(?:^|[\s(])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|No|Fig|vs|cf|e\.g|i\.e)`;
const GOES_ON = String.raw`\p{Sentence_Terminal}\p{Pe}\p{Pf}\p{M}…,、\u200d`;

/** Spares most characters the Unicode tables. */
const MAY_END_SENTENCE = String.raw`(?=[.!?*_~\x80-\u{10ffff}])`;
const anyOf = (patterns: string[]): string => `(?:${patterns.join('|')})`;

/** Each alternative needs the first character of the next sentence, so that more text never changes a match. */
const SENTENCE_END = new RegExp(
  MAY_END_SENTENCE +
    anyOf([
      // Latin marks also end abbreviations and sit inside numbers and addresses.
      String.raw`(?:(?<!${ABBREVIATION})\.|[!?…])(?:${CLOSERS}|\[\d+\])*(?=\s+[^\s\p{Ll}])`,
      String.raw`[!?](?=\s+\S|${CJK})`,
      String.raw`(?![.!?])\p{Sentence_Terminal}[\p{Pe}\p{Pf}"']*(?=\s+\S|[^\s"'${GOES_ON}])(?<!\p{Nd}．)`,
      String.raw`(?<=(?![.!?])\p{Sentence_Terminal}[\p{Pe}\p{Pf}]{0,3})[*_~]+(?=\s+\S|[^\s*_~${GOES_ON}])`,
    ]),
  'gu',
);
const LINE_END = /\n/g;
/** No-break spaces are left out. Text without spaces has its commas. */
const WORD_END = /[^\S\u00a0\u2007\u202f\ufeff]+(?![\s\p{M}])|[、，；：](?=[\p{L}\p{Ps}\p{Pi}*])/gu;
const CODE_WORD_END = /\S(?=[ \t])/g;

export function sentenceEnds(text: string, from = 0): number[] {
  return endsOf(SENTENCE_END, text, from);
}

function endsOf(pattern: RegExp, text: string, from: number): number[] {
  const ends: number[] = [];
  pattern.lastIndex = from;
  while (pattern.test(text)) ends.push(pattern.lastIndex);
  return ends;
}

const finderOf =
  (pattern: RegExp) =>
  (text: string): BreakFinder => {
    let ends: number[] | undefined;
    return (limit) => {
      ends ??= endsOf(pattern, text, 0);
      return ends[countWhile(ends, (end) => end <= limit) - 1];
    };
  };

export const lineBreaks = finderOf(LINE_END);
export const sentenceBreaks = finderOf(SENTENCE_END);
export const wordBreaks = finderOf(WORD_END);
export const codeWordBreaks = finderOf(CODE_WORD_END);

/** Text that is all markup is searched at length, so the slow segmenter is not asked where `isSure` matches. */
const segmentsOf = (granularity: 'word' | 'grapheme', isSure: RegExp) => {
  let segmenter: Intl.Segmenter | undefined;
  return (text: string): BreakFinder => {
    let segments: Intl.Segments | undefined;
    return (limit) => {
      isSure.lastIndex = limit;
      if (isSure.test(text)) return limit;
      segments ??= (segmenter ??= new Intl.Segmenter('und', { granularity })).segment(text);
      return segments.containing(Math.min(limit, text.length - 1))?.index;
    };
  };
};

/** Knows the words of Thai, Chinese and other scripts without spaces. */
export const dictionaryBreaks = segmentsOf('word', /(?<=[ -~])[*~`$/\\<>[\]]/y);
export const graphemeBreaks = segmentsOf('grapheme', /(?<=[ -~])[ -~]/y);

/** For a grapheme longer than a whole message. */
export const codePointBreaks =
  (text: string): BreakFinder =>
  (limit) =>
    isPairAt(text, limit - 1) ? limit - 1 : limit;

/** Widens a break over the white space around it, which neither side keeps. */
export function gapAt(text: string, index: number): { end: number; resume: number } {
  const rest = text.slice(index);
  return { end: text.slice(0, index).trimEnd().length, resume: index + rest.length - rest.trimStart().length };
}
