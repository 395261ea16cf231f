import { findClosingBackticks } from './backticks.js';
import { matchRuns, runAt, type Pair, type Run } from './emphasis.js';
import * as syntax from './inlineSyntax.js';
import { endOfMatch } from './inlineSyntax.js';

export type Style = 'bold' | 'italic' | 'strike';

/** Inline markup from `start` to `end`, whose content lies between `from` and `to`. */
export interface Span {
  readonly kind:
    | Style
    | 'code'
    | 'link'
    | 'image'
    | 'autolink'
    | 'url'
    | 'tex'
    | 'escape'
    | 'entity'
    | 'lineBreak'
    /** A pair in a link's label, half of which would end the link or begin another. */
    | 'brackets';
  readonly start: number;
  readonly from: number;
  readonly to: number;
  readonly end: number;
}

export interface Found {
  /** In order of their starts. Spans nest, and never overlap otherwise. */
  readonly spans: readonly Span[];
  /** The runs of `*`, `_` and `~` that wait for a closer. */
  readonly runs: readonly Run[];
  /** Where each `[` or `![` that waits for its `]` begins. */
  readonly brackets: readonly number[];
  /** Where a `$` stands that more text could make the start of a formula. */
  readonly dollar?: number | undefined;
  /** Where the scan stopped: at the end, or at something that only more text can settle. */
  readonly stop: number;
}

const NEXT_MARKUP = /[\\`*_~[\]<&$]|!(?=\[|$)|h(?=ttps?:\/\/)|w(?=ww\.)/g;

/** Finds the inline markup of a paragraph from index `from` on. Unless it is `complete`, more text may follow. */
export function findSpans(text: string, from: number, complete: boolean): Found {
  let next = endOfMatch(NEXT_MARKUP, text, from);
  if (next === undefined) return { spans: [], runs: [], brackets: [], stop: text.length };
  const scan = new Scan(text, complete);
  while (next !== undefined) {
    const after = scan.read(next - 1);
    if (after === undefined) return scan.finish(next - 1);
    next = endOfMatch(NEXT_MARKUP, text, after);
  }
  return scan.finish(text.length);
}

const spanOf = (kind: Span['kind'], start: number, end: number, opener = 0, closer = opener): Span => ({
  kind,
  start,
  from: start + opener,
  to: end - closer,
  end,
});

/** Each `read` method takes the index of a character and returns where to go on, or nothing if it cannot tell yet. */
class Scan {
  private readonly spans: Span[] = [];
  private readonly runs: Run[] = [];
  private readonly brackets: number[] = [];
  private readonly bracketPairs: Span[] = [];
  /** Links do not nest, so a link ends the chances of every `[` before it. */
  private lastLink = -1;
  private underscoreOpened = false;
  private dollar: number | undefined;
  /** The closers known to be missing from the rest of the text, which keeps the searches linear. */
  private missing: Set<string> | undefined;

  constructor(
    private readonly text: string,
    private readonly complete: boolean,
  ) {}

  read(at: number): number | undefined {
    const { text } = this;
    switch (text[at]) {
      case '*':
      case '_':
      case '~':
        return this.readRun(at);
      case '`':
        return this.readCode(at);
      case '[':
        this.brackets.push(at);
        return at + 1;
      case ']':
        return this.readLinkEnd(at);
      case 'h':
      case 'w':
        return this.readUrl(at);
      case '$':
        if (text[at + 1] === '$') return this.readTex(at, () => at + 2);
        if (!this.complete && endOfMatch(syntax.INLINE_TEX_BEGUN, text, at)) this.dollar = at;
        return this.add('tex', at, syntax.INLINE_TEX) ?? at + 1;
      case '\\':
        return this.readTex(at, () => this.add('escape', at, syntax.ESCAPE, 1, 0) ?? this.pass(at));
      case '&':
        return this.add('entity', at, syntax.ENTITY) ?? this.pass(at);
      case '<':
        return (
          this.add('lineBreak', at, syntax.LINE_BREAK) ?? this.add('autolink', at, syntax.AUTOLINK, 1) ?? this.pass(at)
        );
      default:
        if (text[at + 1] !== '[') return this.pass(at);
        this.brackets.push(at);
        return at + 2;
    }
  }

  finish(stop: number): Found {
    const runs = this.pairUp(this.runs);
    const { spans } = this;
    // Even a short sort is costly, and they are mostly in order already.
    if (spans.some((span, index) => index > 0 && span.start < (spans[index - 1] as Span).start))
      spans.sort((a, b) => a.start - b.start);
    return { spans, runs, brackets: this.brackets, dollar: this.dollar, stop };
  }

  private add(kind: Span['kind'], at: number, pattern: RegExp, opener = 0, closer = opener): number | undefined {
    const end = endOfMatch(pattern, this.text, at);
    if (end !== undefined) this.spans.push(spanOf(kind, at, end, opener, closer));
    return end;
  }

  private pass(at: number): number | undefined {
    return !this.complete && endOfMatch(syntax.BEGUN, this.text, at) !== undefined ? undefined : at + 1;
  }

  private endOfRun(at: number): number {
    let end = at + 1;
    while (this.text[end] === this.text[at]) end += 1;
    return end;
  }

  private readRun(at: number): number | undefined {
    const end = this.endOfRun(at);
    if (!this.complete && end === this.text.length) return undefined;
    const run = runAt(this.text, at, end);
    this.underscoreOpened ||= run.canOpen && run.char === '_';
    if (run.canOpen || run.canClose) this.runs.push(run);
    return end;
  }

  private pairUp(runs: Run[]): Run[] {
    if (runs.length === 0) return runs;
    const { pairs, openers } = matchRuns(runs);
    const styleOf = ({ start, size }: Pair): Style =>
      this.text[start] === '~' ? 'strike' : size === 2 ? 'bold' : 'italic';
    for (const pair of pairs) this.spans.push(spanOf(styleOf(pair), pair.start, pair.end, pair.size));
    return openers;
  }

  /** Where `closer` next stands. */
  private find(closer: string, from: number, within = Infinity): number | undefined {
    if (this.missing?.has(closer)) return undefined;
    const text = this.text.slice(0, from + within);
    const at = closer[0] === '`' ? findClosingBackticks(text, from, closer.length) : text.indexOf(closer, from);
    if (at !== undefined && at >= 0) return at;
    if (text.length === this.text.length) (this.missing ??= new Set()).add(closer);
    return undefined;
  }

  private readCode(at: number): number | undefined {
    const { text } = this;
    const from = this.endOfRun(at);
    const to = this.find(text.slice(at, from), from);
    if (to === undefined) return this.complete ? from : undefined;
    const end = to + from - at;
    if (!this.complete && end === text.length) return undefined;
    const padded = text[from] === ' ' && text[to - 1] === ' ' && text.slice(from, to).trim() !== '';
    this.spans.push(spanOf('code', at, end, from - at + (padded ? 1 : 0)));
    return end;
  }

  private readTex(at: number, otherwise: () => number | undefined): number | undefined {
    const { text } = this;
    const from = endOfMatch(syntax.TEX_OPENER, text, at);
    if (from === undefined) return otherwise();
    const opener = text.slice(at, from);
    const closer = syntax.texCloser(opener);
    const to = this.find(closer, from, syntax.LONGEST_TEX);
    if (to === undefined && !this.complete && text.length - at < syntax.LONGEST_OPEN_TEX) return undefined;
    if (to === undefined || !syntax.isTex(opener, text.slice(from, to))) return otherwise();
    this.spans.push(spanOf('tex', at, to + closer.length));
    return to + closer.length;
  }

  private readUrl(at: number): number | undefined {
    const { text } = this;
    let end = endOfMatch(syntax.URL_AND_PUNCTUATION, text, at);
    if (end === undefined) return at + 1;
    if (!this.complete && end === text.length) return undefined;
    // A mark belongs to the address unless it closes emphasis around it.
    const last = this.runs.at(-1);
    if (last?.canOpen && last.char === '*') end = at + (text.slice(at, end).split('*', 1)[0]?.length ?? 0);
    const trailing = syntax.SENTENCE_PUNCTUATION + (this.underscoreOpened ? '_' : '');
    while (trailing.includes(text.charAt(end - 1))) end -= 1;
    this.spans.push(spanOf('url', at, end));
    return end;
  }

  private readLinkEnd(to: number): number | undefined {
    const { text, runs, bracketPairs } = this;
    const start = this.brackets.at(-1);
    if (start === undefined) return to + 1;
    const isImage = text[start] === '!';
    const end = isImage || start > this.lastLink ? endOfMatch(syntax.TARGET, text, to + 1) : undefined;
    if (end === undefined && !this.complete && endOfMatch(syntax.TARGET_BEGUN, text, to + 1) !== undefined)
      return undefined;
    this.brackets.pop();
    if (end === undefined) {
      if (this.brackets.length > 0) bracketPairs.push(spanOf('brackets', start, to + 1));
      return to + 1;
    }
    this.pairUp(runs.splice(runs.findLastIndex((run) => run.start < start) + 1));
    for (const pair of bracketPairs.splice(bracketPairs.findLastIndex((inner) => inner.start < start) + 1)) {
      this.spans.push(pair);
    }
    this.spans.push(spanOf(isImage ? 'image' : 'link', start, end, isImage ? 2 : 1, end - to));
    if (!isImage) this.lastLink = start;
    return end;
  }
}
