import { MAX_DEPTH } from './line.js';
import { findSpans } from './spans.js';
import type { Span } from './spans.js';

interface Placed extends Span {
  readonly parent: Placed | undefined;
  readonly depth: number;
}

/** The inline markup near the cuts of one text part, by offset. No stretch is parsed again once it is certain. */
export class SpanIndex {
  /** No text still to come can change the markup before this offset. */
  settled = 0;
  /** In order of their starts. */
  private spans: Placed[] = [];

  /** Forgets the spans that end before `offset`. */
  forget(offset: number): void {
    this.spans = this.spans.filter((span) => span.end >= offset);
  }

  /** Reads what is not yet settled of a paragraph or cell, whose `text` lies at `offset`. */
  read(text: string, offset: number, complete: boolean): void {
    const { spans, runs, brackets, stop } = findSpans(text, Math.max(0, this.settled - offset), complete);
    const doubt = complete ? text.length : Math.min(stop, runs[0]?.start ?? stop, brackets[0] ?? stop);
    this.settled = Math.max(this.settled, offset + doubt);

    let parent: Placed | undefined;
    for (const span of spans.toSorted((a, b) => a.start - b.start)) {
      if (span.end > doubt) {
        this.settled = offset + Math.min(doubt, span.start);
        return;
      }
      const [start, from, to, end] = [span.start + offset, span.from + offset, span.to + offset, span.end + offset];
      while (parent && parent.end <= start) parent = parent.parent;
      const depth = (parent?.depth ?? 0) + 1;
      if (depth > MAX_DEPTH) continue;
      parent = { start, from, to, end, opener: span.opener, closer: span.closer, parent, depth };
      this.spans.push(parent);
    }
  }

  /** The spans that begin before `resume` and end after `end`, innermost first. */
  around(end: number, resume: number): Span[] {
    let [low, high] = [0, this.spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.spans[middle]?.start ?? Infinity) < resume) low = middle + 1;
      else high = middle;
    }
    const around: Span[] = [];
    for (let span = this.spans[low - 1]; span; span = span.parent) if (span.end > end) around.push(span);
    return around;
  }
}
