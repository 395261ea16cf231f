import { findClosingBackticks } from './backticks.js';
import { isPlainBold, runAt, type Run } from './emphasis.js';
import { AUTOLINK, BEGUN, ENTITY, ESCAPE, endOfMatch } from './inlineSyntax.js';
import { readLinkEnd } from './links.js';
import { horizonOf, REACH } from './reach.js';
import { Scan, WAIT, type InlineRules, type OpenTag, type Step } from './scan.js';
import type { Span } from './span.js';

export interface Found {
  /** In order of their starts. Spans nest, and never overlap otherwise. */
  readonly spans: readonly Span[];
  /** The runs of `*`, `_` and `~` that wait for a closer. */
  readonly runs: readonly Run[];
  /** Where each `[` or `![` that waits for its `]` begins. */
  readonly brackets: readonly number[];
  readonly tags: readonly OpenTag[];
  /** Where the scan stopped: at the end, or at something that only more text can settle. */
  readonly stop: number;
  /** No further text can change the markup before this index. */
  readonly settled: number;
}

/** Matches one character of punctuation, or the first letter of a word such as `www.`. */
const patternFor = (mark: string): string =>
  mark.length === 1 ? `\\${mark}` : `${mark[0]}(?=${mark.slice(1).replace(/\W/g, '\\$&')})`;

/** A pattern for the first character of CommonMark's marks, and of some `further` ones. */
export function nextMarkAmong(further: readonly string[]): RegExp {
  const characters = further.filter(({ length }) => length === 1).map(patternFor);
  const words = further.filter(({ length }) => length > 1).map(patternFor);
  return new RegExp([String.raw`[\\\x60*_~[\]<&${characters.join('')}]|!(?=\[|$)`, ...words].join('|'), 'g');
}

const PARAGRAPH_START = /\s*[*_~"“]{0,3}/y;
const NONE = [] as const;

/** Finds the inline markup of a paragraph from index `from` on. Unless it is `complete`, more text may follow. */
export function findSpans(text: string, from: number, complete: boolean, rules: InlineRules): Found {
  const first = endOfMatch(rules.nextMark, text, from);
  if (first === undefined) return nothingOpen(NONE, text.length);
  const scan = new Scan(text, first - 1, complete, rules);
  return finish(scan, readMarks(scan));
}

/** Reads on through the marks before `end`. Returns the index of the one that must wait for more text, or else `end`. */
export function readMarks(scan: Scan, end = scan.text.length): number {
  for (;;) {
    const next = endOfMatch(scan.rules.nextMark, scan.text, scan.at);
    if (next === undefined || next > end) {
      scan.at = Math.max(scan.at, end);
      return end;
    }
    const after = read(scan, next - 1) ?? scan.awaits(BEGUN, next - 1) ?? next;
    if (after === WAIT) return next - 1;
    scan.at = after;
  }
}

function read(scan: Scan, at: number): Step {
  const char = scan.text[at] as string;
  for (const hook of scan.rules.marks.get(char) ?? NONE) {
    const step = hook(scan, at);
    if (step !== undefined) return step;
  }
  switch (char) {
    case '*':
    case '_':
    case '~':
      return readRun(scan, at);
    case '`':
      return readCode(scan, at);
    case '[':
      return openBracket(scan, at, 1);
    case '!':
      return scan.text[at + 1] === '[' ? openBracket(scan, at, 2) : undefined;
    case ']':
      return readLinkEnd(scan, at);
    case '\\':
      return scan.add('escape', at, ESCAPE, 1, 0);
    case '&':
      return scan.add('entity', at, ENTITY);
    case '<':
      return scan.add('autolink', at, AUTOLINK, 1);
    default:
      return undefined;
  }
}

function openBracket(scan: Scan, at: number, size: number): Step {
  scan.brackets.push(at);
  return at + size;
}

function readRun(scan: Scan, at: number): Step {
  const end = scan.endOfRun(at);
  if (!scan.complete && end === scan.text.length) return WAIT;
  if (scan.text[at] === '~' && end - at !== 2) return end;
  const run = runAt(scan.text, at, end);
  if (!isPlainBold(run, scan.text)) for (const hook of scan.rules.run) hook(run, scan);
  scan.underscoreOpened ||= run.canOpen && run.char === '_';
  if (run.canOpen || run.canClose || run.closesBold) scan.runs.push(run);
  return end;
}

function readCode(scan: Scan, at: number): Step {
  const { text } = scan;
  const from = scan.endOfRun(at);
  const size = from - at;
  const to = scan.find(text.slice(at, from), from, REACH.span, () => findClosingBackticks(text, from, size) ?? -1);
  if (to === undefined || to === WAIT) return to ?? (!scan.complete && isLastRunInReach(scan, from) ? WAIT : from);
  if (!scan.complete && to + size === text.length) return WAIT;
  const padded = isPadding(text[from]) && isPadding(text[to - 1]) && text.slice(from, to).trim() !== '';
  return scan.push('code', at, to + size, size + (padded ? 1 : 0));
}

const isPadding = (char: string | undefined): boolean => char === ' ' || char === '\n';

/** Backticks at the very end may yet grow into the closer. */
function isLastRunInReach({ text, ruler }: Scan, from: number): boolean {
  let start = text.length;
  while (start > from && text[start - 1] === '`' && text.length - start < REACH.span) start -= 1;
  return ruler.reaches(from, start, REACH.span);
}

const nothingOpen = (spans: readonly Span[], stop: number): Found => ({
  spans,
  runs: NONE,
  brackets: NONE,
  tags: NONE,
  stop,
  settled: stop,
});

/** Marks that begin a paragraph may hold all of it. Doubled ones are the less likely to be stray. */
function runsInReach(text: string, runs: readonly Run[], stop: number): readonly Run[] {
  if (runs.length === 0) return runs;
  const firstWord = endOfMatch(PARAGRAPH_START, text, 0) as number;
  const horizon = horizonOf(text, stop, REACH.span);
  return runs.filter(
    ({ start, end, length }) =>
      end >= horizon ||
      (start <= firstWord && end >= horizonOf(text, stop, length > 1 ? REACH.boldParagraph : REACH.italicParagraph)),
  );
}

function inReach<T>(text: string, openers: T[], stop: number, reach: number, indexOf: (opener: T) => number): T[] {
  const horizon = openers.length > 0 ? horizonOf(text, stop, reach) : 0;
  return horizon > 0 ? openers.slice(openers.findLastIndex((opener) => indexOf(opener) < horizon) + 1) : openers;
}

/** What a scan has found, once it has stopped. */
export function finish(scan: Scan, stop: number): Found {
  const openers = scan.pairRunsAfter(-1);
  const { spans, text } = scan;
  // Even a short sort is costly, and they are mostly in order already.
  if (spans.some((span, index) => index > 0 && span.start < (spans[index - 1] as Span).start))
    spans.sort((a, b) => a.start - b.start);
  if (scan.complete) return nothingOpen(spans, stop);

  const runs = runsInReach(text, openers, stop);
  const brackets = inReach(text, scan.brackets, stop, REACH.label, (at) => at);
  const tags = inReach(text, scan.tags, stop, REACH.span, ({ end }) => end);
  const settled = Math.min(stop, scan.doubt, runs[0]?.start ?? stop, brackets[0] ?? stop, tags[0]?.start ?? stop);
  return { spans, runs, brackets, tags, stop, settled };
}
