import { findClosingBackticks } from './backticks.js';
import { runAt, type Run } from './emphasis.js';
import { readBackslashFormula, readDollarFormula } from './formulas.js';
import { AUTOLINK, BEGUN, ENTITY, ESCAPE, LINE_BREAK, endOfMatch } from './inlineSyntax.js';
import { readLinkEnd, readPipedLink, readUrl } from './links.js';
import { readDunder, readPath, STARS_UNDECIDED } from './literals.js';
import { readNote } from './notes.js';
import { REACH } from './reach.js';
import { Scan, WAIT, type OpenTag, type Step } from './scan.js';
import type { Span } from './span.js';
import { readTag } from './tags.js';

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

const NEXT_MARKUP = /[\\`*_~[\]<&$]|!(?=\[|$)|h(?=ttps?:\/\/)|w(?=ww\.)/g;
const AT_PARAGRAPH_START = /(?<=^\s*[*_~"“]{0,3})/y;
const NONE = [] as const;

/** Finds the inline markup of a paragraph from index `from` on. Unless it is `complete`, more text may follow. */
export function findSpans(text: string, from: number, complete: boolean): Found {
  let next = endOfMatch(NEXT_MARKUP, text, from);
  if (next === undefined) return nothingOpen(NONE, text.length);
  const scan = new Scan(text, from, complete);
  while (next !== undefined) {
    const after = read(scan, next - 1) ?? scan.awaits(BEGUN, next - 1) ?? next;
    if (after === WAIT) return finish(scan, next - 1);
    next = endOfMatch(NEXT_MARKUP, text, after);
  }
  return finish(scan, text.length);
}

function read(scan: Scan, at: number): Step {
  switch (scan.text[at]) {
    case '*':
    case '~':
      return readRun(scan, at);
    case '_':
      return readDunder(scan, at) ?? readRun(scan, at);
    case '`':
      return readCode(scan, at);
    case '[':
      return readNote(scan, at) ?? openBracket(scan, at, 1);
    case '!':
      return scan.text[at + 1] === '[' ? openBracket(scan, at, 2) : undefined;
    case ']':
      return readLinkEnd(scan, at);
    case '$':
      return readDollarFormula(scan, at);
    case '\\':
      return readPath(scan, at) ?? readBackslashFormula(scan, at) ?? scan.add('escape', at, ESCAPE, 1, 0);
    case '&':
      return scan.add('entity', at, ENTITY);
    case '<':
      return (
        scan.add('lineBreak', at, LINE_BREAK) ??
        readPipedLink(scan, at) ??
        scan.add('autolink', at, AUTOLINK, 1) ??
        readTag(scan, at)
      );
    default:
      return readUrl(scan, at);
  }
}

function openBracket(scan: Scan, at: number, size: number): Step {
  scan.brackets.push(at);
  return at + size;
}

function readRun(scan: Scan, at: number): Step {
  const end = scan.endOfRun(at);
  if (!scan.complete) {
    if (end === scan.text.length) return WAIT;
    if (scan.text[at] === '*' && scan.sees(STARS_UNDECIDED, end)) scan.doubtFrom(at);
  }
  const run = runAt(scan.text, at, end);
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
  const padded = text[from] === ' ' && text[to - 1] === ' ' && text.slice(from, to).trim() !== '';
  return scan.push('code', at, to + size, size + (padded ? 1 : 0));
}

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
function reachOf(scan: Scan, { start, length }: Run): number {
  if (!scan.sees(AT_PARAGRAPH_START, start)) return REACH.span;
  return length > 1 ? REACH.boldParagraph : REACH.italicParagraph;
}

function finish(scan: Scan, stop: number): Found {
  const openers = scan.pairRunsAfter(-1);
  const { spans, ruler } = scan;
  // Even a short sort is costly, and they are mostly in order already.
  if (spans.some((span, index) => index > 0 && span.start < (spans[index - 1] as Span).start))
    spans.sort((a, b) => a.start - b.start);
  if (scan.complete) return nothingOpen(spans, stop);

  const runs = openers.filter((run) => ruler.reaches(run.end, stop, reachOf(scan, run)));
  const brackets = scan.brackets.filter((at) => ruler.reaches(at, stop, REACH.label));
  const tags = scan.tags.filter(({ end }) => ruler.reaches(end, stop, REACH.span));
  const settled = Math.min(stop, scan.doubt, runs[0]?.start ?? stop, brackets[0] ?? stop, tags[0]?.start ?? stop);
  return { spans, runs, brackets, tags, stop, settled };
}
