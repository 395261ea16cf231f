import { countWhile } from '../../support/countWhile.js';
import { MAX_DEPTH } from '../parse/line.js';
import type { InlineRules } from '../parse/scan.js';
import { isEmphasis, type Span } from '../parse/span.js';
import { findSpans } from '../parse/spans.js';
import { contentRange, openEnvironments } from '../tex/divide.js';

/** A span by offsets. A cut may fall between `from` and `to`, if it then adds `closer` and `opener`. */
export interface Placed extends Span {
  readonly opener: string;
  readonly closer: string;
  /** The least depth at which a cut may fall in it. */
  readonly cutFrom: number;
  readonly parent: Placed | undefined;
  readonly depth: number;
  /** A formula as written, since a cut through it depends on all that comes before. */
  readonly tex: string | undefined;
}

export type Marks = Pick<Placed, 'closer' | 'opener'>;

// These two take the spans innermost first.
export const closerOf = (spans: readonly Marks[]): string => spans.map((span) => span.closer).join('');
export const openerOf = (spans: readonly Marks[]): string => spans.reduce((inner, span) => span.opener + inner, '');

const DIVISIBLE = new Set<Span['kind']>(['bold', 'italic', 'strike', 'code', 'link', 'tex', 'url', 'element']);

/**
 * How deep in inline markup a cut may fall. The deeper, the likelier that the halves mean something else. A tangle is
 * emphasis that holds its own marks, as in `*a *b* c*`. A formula is cut between its terms before it is cut in one.
 */
export const Depth = { outside: 0, inSpans: 1, inTangles: 2, inFormulas: 3, inTerms: 4 } as const;
export type Depth = (typeof Depth)[keyof typeof Depth];

function depthOf(kind: Span['kind'], opener: string, content: string): number {
  if (!DIVISIBLE.has(kind) || content === '') return Infinity;
  // Each cut would have to close and reopen them all.
  if (kind === 'tex') return openEnvironments(content) > MAX_DEPTH ? Infinity : Depth.inFormulas;
  return isEmphasis(kind) && content.includes(opener) ? Depth.inTangles : Depth.inSpans;
}

function place(span: Span, text: string, offset: number, parent?: Placed): Placed {
  const { kind, start, end } = span;
  const tex = kind === 'tex' ? text.slice(start, end) : undefined;
  const content = tex === undefined ? undefined : contentRange(tex);
  const [from, to] = content ? [start + content.from, start + content.to] : [span.from, span.to];
  // A line break that pads a code span is repeated as a space, or the cut would add a line.
  const mark = (first: number, last: number): string =>
    kind === 'code' ? text.slice(first, last).replace('\n', ' ') : text.slice(first, last);
  return {
    kind,
    start: offset + start,
    from: offset + from,
    to: offset + (DIVISIBLE.has(kind) ? to : from),
    end: offset + end,
    opener: mark(start, from),
    closer: mark(to, end),
    cutFrom: depthOf(kind, text.slice(start, from), text.slice(from, to)),
    parent,
    depth: (parent?.depth ?? 0) + 1,
    tex,
  };
}

/** The inline markup near the cuts of one text part, by offset. No stretch is parsed again once it is certain. */
export class SpanIndex {
  /** No text still to come can change the markup before this offset. */
  settled = 0;
  /** In order of their starts. */
  private spans: Placed[] = [];

  constructor(private readonly rules: InlineRules) {}

  /** Forgets the spans that end before `offset`. */
  forget(offset: number): void {
    this.spans = this.spans.filter((span) => span.end >= offset);
  }

  /** Reads what is not yet settled of a paragraph or cell, whose `text` lies at `offset`. */
  read(text: string, offset: number, complete: boolean): void {
    const { spans, settled: doubt } = findSpans(text, Math.max(0, this.settled - offset), complete, this.rules);
    this.settled = Math.max(this.settled, offset + doubt);

    let parent: Placed | undefined;
    for (const span of spans) {
      if (span.end > doubt) {
        this.settled = offset + Math.min(doubt, span.start);
        return;
      }
      while (parent && parent.end <= offset + span.start) parent = parent.parent;
      if (parent?.depth === MAX_DEPTH) continue;
      parent = place(span, text, offset, parent);
      this.spans.push(parent);
    }
  }

  overlapping(start: number, end: number): Placed[] {
    return this.spans.filter((span) => span.end > start && span.start < end);
  }

  /** Of the links and images that overlap a stretch, the one with the longest target. */
  longestLink(start: number, end: number): Placed | undefined {
    return this.overlapping(start, end)
      .filter(({ kind }) => kind === 'link' || kind === 'image')
      .toSorted((a, b) => b.closer.length - a.closer.length)[0];
  }

  /** The spans that begin before `resume` and end after `end`, innermost first. */
  around(end: number, resume: number): Placed[] {
    const begun = countWhile(this.spans, ({ start }) => start < resume);
    const around: Placed[] = [];
    for (let span = this.spans[begun - 1]; span; span = span.parent) if (span.end > end) around.push(span);
    return around;
  }
}
