import { matchRuns, runAt } from './emphasis.js';
import type { Pair, Run } from './emphasis.js';

/** Inline markup. A cut may fall between `from` and `to`, if it then adds `closer` and `opener`. */
export interface Span {
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly end: number;
  readonly opener: string;
  readonly closer: string;
}

/** Markup that has begun and not ended, so that more text may yet make it a span. */
export interface Unfinished {
  /** The runs of `*`, `_` and `~` that wait for a closer. */
  readonly runs: readonly Run[];
  /** Where each `[` or `![` that waits for its `]` begins. */
  readonly brackets: readonly number[];
  /** Where the scan had to stop: at a code span, a link's target or a token that reaches the end of the text. */
  readonly stop: number;
}

const TOKEN = /\\[!-/:-@[-`{-~]|\\$|`+|\*+|_+|~+|!?\[|!$|\]|<[^<>\s]*>?|&#?\w{0,32};?/g;
const AUTOLINK_OR_TAG = /^<(?:[a-z][a-z\d+.-]{1,31}:.*|[^@]+@[a-z\d.-]+|\/?[a-z]+\/?)>$/i;

const ESCAPED_OR = (excluded: string): string => String.raw`(?:\\[^]|[^\\${excluded}])`;
const PLAIN = ESCAPED_OR(String.raw`\x00-\x20()`);
const ADDRESS = String.raw`(?:<${ESCAPED_OR('<>\\n')}*>|(?!<)(?:${PLAIN}|\((?:${PLAIN}|\(${PLAIN}*\))*\))*)`;
const TITLE = String.raw`(?:"${ESCAPED_OR('"')}*"|'${ESCAPED_OR("'")}*'|\(${ESCAPED_OR('()')}*\))`;
const TARGET = new RegExp(String.raw`\(\s*(?!\s)${ADDRESS}(?:\s+${TITLE})?\s*\)`, 'y');
/** The text ends where a target could still be coming. */
const TARGET_SO_FAR = /$|\(\s*(?!\s)(?:<[^<>\n]*>?|[^\s<]*)(?:\s+(?:"[^"]*"?|'[^']*'?|\([^()]*\)?)?\s*)?$/y;

const atom = (start: number, end: number): Span => ({ start, from: start, to: start, end, opener: '', closer: '' });

function spanOf(text: string, start: number, from: number, to: number, end: number): Span {
  return { start, from, to, end, opener: text.slice(start, from), closer: text.slice(to, end) };
}

function codeSpan(text: string, start: number, end: number, size: number): Span {
  const padded = text[start + size] === ' ' && text[end - size - 1] === ' ' && end - start > 2 * size + 2;
  const edge = size + (padded ? 1 : 0);
  return spanOf(text, start, start + edge, end - edge, end);
}

/** Finds the run of backticks that closes one, without searching twice for a length that is not there. */
function backtickFinder(text: string): (size: number, from: number) => number | undefined {
  const lastOfSize = new Map<number, number>();
  let seenAll = false;
  return (size, from) => {
    if (seenAll && (lastOfSize.get(size) ?? -1) < from) return undefined;
    const ticks = /`+/g;
    ticks.lastIndex = from;
    for (let run = ticks.exec(text); run; run = ticks.exec(text)) {
      if (!seenAll) lastOfSize.set(run[0].length, run.index);
      if (run[0].length === size) return ticks.lastIndex;
    }
    seenAll = true;
    return undefined;
  };
}

function endOfMatch(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}

/**
 * Finds the inline markup of a paragraph from index `from` on, in no particular order. Unless the text is `complete`,
 * it stops at the first thing that it cannot judge yet.
 */
export function findSpans(text: string, from: number, complete: boolean): Unfinished & { spans: Span[] } {
  const spans: Span[] = [];
  const runs: Run[] = [];
  const brackets: { start: number; from: number; runs: number }[] = [];
  const bracketPairs: Span[] = [];
  const closingTicks = backtickFinder(text);
  const addPairs = (pairs: Pair[]): void => {
    for (const { start, end, size } of pairs) spans.push(spanOf(text, start, start + size, end - size, end));
  };
  // Links do not nest, so a link ends the chances of every `[` before it.
  let lastLink = -1;
  let at = from;

  /** Each reader returns where to go on, or nothing when it cannot tell yet. */
  const readCode = (start: number, size: number): number | undefined => {
    const end = closingTicks(size, start + size);
    if (!complete && (end === undefined || end === text.length)) return undefined;
    if (end !== undefined) spans.push(codeSpan(text, start, end, size));
    return end ?? start + size;
  };

  const readLinkEnd = (to: number): number | undefined => {
    const bracket = brackets.at(-1);
    if (!bracket) return to + 1;
    const isImage = text[bracket.start] === '!';
    const end = isImage || bracket.start > lastLink ? endOfMatch(TARGET, text, to + 1) : undefined;
    if (end === undefined && !complete && endOfMatch(TARGET_SO_FAR, text, to + 1) !== undefined) return undefined;
    brackets.pop();
    if (end === undefined) {
      bracketPairs.push(atom(bracket.start, to + 1));
      return to + 1;
    }
    addPairs(matchRuns(runs.splice(bracket.runs)).pairs);
    // Inside a label, half of a pair of brackets would end the link or begin another.
    for (let pair = bracketPairs.at(-1); pair && pair.start > bracket.start; pair = bracketPairs.at(-1)) {
      spans.push(pair);
      bracketPairs.pop();
    }
    spans.push(isImage ? atom(bracket.start, end) : spanOf(text, bracket.start, bracket.from, to, end));
    if (!isImage) lastLink = bracket.start;
    return end;
  };

  const read = (token: string, start: number): number | undefined => {
    const end = start + token.length;
    const [char] = token;
    if (char === '`') return readCode(start, token.length);
    if (char === ']') return readLinkEnd(start);
    if (token.endsWith('[') && char !== '\\' && char !== '<') brackets.push({ start, from: end, runs: runs.length });
    else if (char === '\\' ? token.length > 1 : /^&#?\w+;$/.test(token) || AUTOLINK_OR_TAG.test(token)) {
      spans.push(atom(start, end));
    } else if (!complete && end === text.length && !/[>;]$/.test(token)) return undefined;
    else if (char === '*' || char === '_' || char === '~') runs.push(runAt(text, start, end));
    else return start + 1;
    return end;
  };

  for (;;) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text);
    const next = token ? read(token[0], token.index) : undefined;
    if (next === undefined) {
      const { pairs, openers } = matchRuns(runs);
      addPairs(pairs);
      return { spans, runs: openers, brackets: brackets.map(({ start }) => start), stop: token?.index ?? text.length };
    }
    at = next;
  }
}
