import { codeAt } from '../../support/fastStrings.js';
import { matchRuns, type Pair, type Run } from './emphasis.js';
import type { Gathered } from './gathered.js';
import { endOfMatch } from './inlineSyntax.js';
import { Ruler } from './reach.js';
import { spanOf, type Show, type Span, type SpanKind } from './span.js';

/** What reading a construct gives: the index to go on from, `WAIT`, or nothing if it does not stand there. */
export type Step = number | undefined;
/** Only more text can tell. */
export const WAIT = -1;

/** Where a rule can change how inline markup is read. */
export interface InlineHooks {
  /**
   * Reads what begins with a character or a word, before CommonMark does. If more text could change its answer, it must
   * `WAIT`, which hides the rest from a preview, or call `doubtFrom`, which only keeps cuts away.
   */
  marks: { [mark: string]: (scan: Scan, at: number) => Step };
  /** May change what a run of `*`, `_` or `~` can open or close. It is not asked about one that `isPlainBold`. */
  run: (run: Run, scan: Scan) => void;
  /** Whether the brackets from `start` to `to` are text, though a target follows them. */
  isNoLink: (text: string, start: number, to: number) => boolean;
}

export interface InlineRules extends Gathered<Omit<InlineHooks, 'marks'>> {
  /** By their first character. */
  readonly marks: ReadonlyMap<string, readonly InlineHooks['marks'][string][]>;
  /** Finds the next character that may begin markup. */
  readonly nextMark: RegExp;
}

/** An HTML tag that waits for its closing tag. */
export interface OpenTag {
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

/** The state of one pass over a paragraph, which the readers of the inline constructs share. */
export class Scan {
  readonly spans: Span[];
  readonly runs: Run[];
  readonly brackets: number[];
  readonly bracketPairs: Span[];
  readonly tags: OpenTag[];
  readonly ruler: Ruler;
  /** How far it has read. */
  at: number;
  /** Links do not nest, so a link ends the chances of every `[` before it. */
  lastLink: number;
  underscoreOpened: boolean;
  /** The first mark that was read one way, and that more text could make read another. */
  doubt = Infinity;
  /** Where each closer was last found, which keeps the searches linear. */
  private closers: Map<string, number> | undefined;

  /** It can go on from an `earlier` scan of the start of its text. */
  constructor(
    readonly text: string,
    from: number,
    readonly complete: boolean,
    readonly rules: InlineRules,
    earlier?: Scan,
  ) {
    this.spans = earlier?.spans.slice() ?? [];
    this.runs = earlier?.runs.slice() ?? [];
    this.brackets = earlier?.brackets.slice() ?? [];
    this.bracketPairs = earlier?.bracketPairs.slice() ?? [];
    this.tags = earlier?.tags.slice() ?? [];
    this.at = earlier?.at ?? from;
    this.lastLink = earlier?.lastLink ?? -1;
    this.underscoreOpened = earlier?.underscoreOpened ?? false;
    this.ruler = new Ruler(text, from);
  }

  push(kind: SpanKind, start: number, end: number, opener = 0, closer = opener, show?: Show): number {
    this.spans.push(spanOf(kind, start, end, opener, closer, show));
    return end;
  }

  /** Adds a span if a sticky pattern matches. */
  add(kind: SpanKind, at: number, pattern: RegExp, opener = 0, closer = opener, show?: Show): Step {
    const end = endOfMatch(pattern, this.text, at);
    return end && this.push(kind, at, end, opener, closer, show);
  }

  sees(pattern: RegExp, at: number): boolean {
    return endOfMatch(pattern, this.text, at) !== undefined;
  }

  /** Waits if more text may come, and the pattern of something begun matches. */
  awaits(begun: RegExp, at: number): Step {
    return !this.complete && this.sees(begun, at) ? WAIT : undefined;
  }

  doubtFrom(at: number): void {
    this.doubt = Math.min(this.doubt, at);
  }

  /** Where `closer` next stands within reach. */
  find(closer: string, from: number, reach: number, search = () => this.text.indexOf(closer, from)): Step {
    let at = this.closers?.get(closer) ?? -1;
    if (at < from) {
      at = search();
      if (at < 0) (this.closers ??= new Map()).set(closer, (at = Infinity));
      else if (at - from > reach) (this.closers ??= new Map()).set(closer, at);
    }
    if (at < Infinity) return this.ruler.reaches(from, at, reach) ? at : undefined;
    return !this.complete && this.ruler.reaches(from, this.text.length, reach) ? WAIT : undefined;
  }

  /** Pairs up the runs after `start`, since emphasis cannot leave a link or an element. Returns those left open. */
  pairRunsAfter(start: number): Run[] {
    const { runs, text } = this;
    if (runs.length === 0) return runs;
    const inside = start < 0 ? runs : runs.splice(runs.findLastIndex((run) => run.start < start) + 1);
    const { pairs, openers } = matchRuns(inside);
    const styleOf = ({ start: at, size }: Pair): SpanKind =>
      text[at] === '~' ? 'strike' : size === 2 ? 'bold' : 'italic';
    for (const pair of pairs) this.push(styleOf(pair), pair.start, pair.end, pair.size);
    return openers;
  }

  /** Gives up the brackets and tags opened after `start`, whose closers would lie outside a span that has ended. */
  abandonAfter(start: number): void {
    while ((this.brackets.at(-1) ?? -1) > start) this.brackets.pop();
    while ((this.tags.at(-1)?.start ?? -1) > start) this.tags.pop();
  }

  endOfRun(at: number): number {
    const { text } = this;
    const mark = codeAt(text, at);
    let end = at + 1;
    while (codeAt(text, end) === mark) end += 1;
    return end;
  }
}
