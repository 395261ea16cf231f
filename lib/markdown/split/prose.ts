import { endOf, type Line } from '../parse/line.js';
import { isEmphasis } from '../parse/span.js';
import { divide, mayDivideCleanly } from '../tex/divide.js';
import { keepsEmphasis } from './keepsEmphasis.js';
import type { Cut, Passage } from './passage.js';
import { RowCells } from './row.js';
import { closerOf, Depth, openerOf, type Marks, type Placed } from './spanIndex.js';
import { gapAt, type BreakFinder } from './textBreaks.js';

const DELIMITER = /[*_~\\]/;
const ESCAPE: Marks = { closer: '', opener: '\\' };
/** So many breaks in a row are unusable only in text that is all markup, where the search would be slow. */
const MOST_TRIES = 64;

/** The text of lines, with their prefixes blanked, so that an index in it is a fixed distance from an offset. */
const proseOf = (lines: readonly Line[], horizon: number): string =>
  lines.map(({ text, at, offset }) => ' '.repeat(at) + text.slice(at, horizon - offset)).join('\n');

/** A paragraph, heading or table row of a passage, read as inline text, and the cuts that it allows. */
export class Prose {
  readonly text: string;
  readonly offset: number;
  readonly row: RowCells | undefined;
  private readonly line: Line;

  /** Takes the lines from `first` up to `next`, as far as the offset `horizon`. */
  constructor(
    private readonly passage: Passage,
    private readonly first: number,
    next: number,
    horizon: number,
  ) {
    this.line = passage.line(first);
    this.offset = this.line.offset;
    // What was read as the paragraph's last line may have turned out to begin a table.
    const lines = passage.lines
      .slice(first, next)
      .filter((line) => line.leaf === this.line.leaf && line.kind !== 'underline' && line.offset <= horizon);
    this.text = proseOf(lines, horizon);
    const { leaf, at, fragment } = this.line;
    if (leaf.kind !== 'table') return;
    const opener = fragment ? (passage.before?.opener ?? '') : '';
    this.row = new RowCells(
      opener + this.text.slice(at),
      at - opener.length,
      leaf.head[0] ?? '',
      passage.bounds.reading,
    );
  }

  /** Finds the markup in the text, which is `complete` if no more of it will come. */
  parse(complete: boolean): void {
    const { spans } = this.passage;
    spans.forget(this.passage.start);
    const { text, offset, row } = this;
    for (const { start, end } of row?.cells ?? [{ start: 0, end: text.length }]) {
      const from = Math.max(0, start);
      if (end >= from && offset + end >= spans.settled) spans.read(text.slice(from, end), offset + from, complete);
    }
  }

  /** The last cut up to an offset at one kind of break. */
  lastCut(find: BreakFinder, depth: Depth, limit: number): Cut | undefined {
    for (let before = limit - this.offset, tries = 0; before > 0 && tries < MOST_TRIES; tries += 1) {
      // White space after the limit is free, as the cut drops it.
      const found = find(gapAt(this.text, before).resume);
      if (found === undefined) return undefined;
      const cut = this.cutAt(found, depth);
      if (cut) return cut;
      const { end, resume } = gapAt(this.text, found);
      const spans = this.passage.spans.around(this.offset + end, this.offset + resume);
      const blocking = spans.findLast((span) => span.cutFrom > depth);
      before = Math.min(before - 1, end - 1, (blocking?.start ?? Infinity) - this.offset);
    }
    return undefined;
  }

  /** The cut at a break, unless it would leave a side empty or change what the markup means. */
  cutAt(index: number, depth: Depth): Cut | undefined {
    const { text, offset } = this;
    const gap = gapAt(text, index);
    const { resume } = gap;
    const end = this.endsWithHardBreak(gap) ? gapAt(text, gap.end - 1).end : gap.end;
    if (resume >= text.length || offset + resume > this.passage.spans.settled || !this.keepsText(end, resume)) return;

    const spans = this.passage.spans.around(offset + end, offset + resume);
    if (spans.some((span) => span.cutFrom > depth)) return undefined;
    if (spans.some(({ from, to }) => offset + end <= from || offset + resume >= to)) return undefined;
    if (end === resume && /^(?:[*_~]{2}|``)/.test(text.slice(end - 1))) return undefined;
    if (end === resume && (this.isTangled(end - 1) || this.isTangled(resume))) return undefined;
    const [inner] = spans;
    // A hard break's backslash is dropped, and the mark before it may then pair with another, as in `_a _"b"__\`.
    if (end < gap.end && (this.isTangled(end - 1) || this.isStray(end - 1, inner))) return undefined;
    if (inner?.tex !== undefined) {
      const { tex, start } = inner;
      const [head, tail] = [tex.slice(0, offset + end - start), tex.slice(offset + resume - start)];
      if (depth < Depth.inTerms && !mayDivideCleanly(head, tail)) return undefined;
      const division = divide(head, tail);
      const isAllowed = division.isClean || depth >= Depth.inTerms;
      return isAllowed ? this.cutThrough([division, ...spans.slice(1)], end, resume) : undefined;
    }
    const touches = spans.length > 0 || end === resume;
    if (touches && this.isStray(end - 1, inner)) return undefined;
    const beginsStray = touches && this.isStray(resume, inner);
    // As a last resort, such a mark is escaped.
    if (beginsStray && (depth < Depth.inTerms || inner?.kind === 'code' || text[resume] === '\\')) return undefined;
    if (spans.length === 0 && !beginsStray) return this.cutThrough(spans, end, resume);
    const repeated = spans.filter(
      ({ kind }, at) => isEmphasis(kind) && spans.findLastIndex((span) => span.kind === kind) > at,
    );
    const cutWithout = (needless: readonly Placed[]) => this.cutInSpans(spans, needless, end, resume, beginsStray);
    return cutWithout([]) ?? (repeated.length > 0 ? cutWithout(repeated) : undefined);
  }

  /** The cut through some spans, which leaves out the marks of the `needless` ones. */
  private cutInSpans(
    spans: readonly Placed[],
    needless: readonly Placed[],
    end: number,
    resume: number,
    escapes: boolean,
  ): Cut | undefined {
    const marks = [...(escapes ? [ESCAPE] : []), ...spans.filter((span) => !needless.includes(span))];
    const omitted = needless.flatMap((span) => [span.start, span.from - 1, span.to, span.end - 1]);
    if (!keepsEmphasis(this.passage, this, spans, { end, resume, marks, omitted })) return undefined;
    const cut = this.cutThrough(marks, end, resume);
    return omitted.length > 0 ? { ...cut, joint: { ...cut.joint, omitted } } : cut;
  }

  /** The cut that ends a link after its label, with `target` for its own, and goes on at the offset `resume`. */
  cutAfterLabel(link: Placed, target: string, resume: number): Cut {
    const closed = [{ closer: target, opener: '' }];
    let next = resume;
    for (let span = link.parent; span; span = span.parent) {
      // A span that ends with the link has nothing to go on with.
      const endsHere = span.end - span.closer.length === next;
      if (endsHere) next = span.end;
      closed.push({ closer: span.closer, opener: endsHere ? '' : span.opener });
    }
    return this.cutThrough(closed, link.end - link.closer.length - this.offset, next - this.offset);
  }

  /** The cut from `end` to `resume`, which closes some spans, innermost first, and opens them again. */
  private cutThrough(spans: readonly Marks[], end: number, resume: number): Cut {
    const { text, offset, line } = this;
    // The `#`s that end a heading are dropped, so one that is text needs another after it.
    const hash = line.kind === 'heading' && spans.length === 0 && text[end - 1] === '#' ? ' #' : '';
    const closer = closerOf(spans) + (this.row?.cellsAfter(end) ?? hash);
    const opener = (this.row?.cellsBefore(resume) ?? '') + openerOf(spans);
    const { spans: known } = this.passage;
    // An early cut is made before the span's end is known.
    const beginsCode =
      known.settled === offset + resume
        ? text[resume] === '`'
        : known.around(offset + resume, offset + resume + 1).some(({ kind }) => kind === 'code');
    const underline = line.leaf.kind === 'paragraph' ? line.leaf.mark : '';
    let last = this.first;
    while (endOf(this.passage.line(last)) < offset + end) last += 1;
    const shift = offset - this.passage.line(last).offset;
    return { index: last, at: end + shift, resume: resume + shift, joint: { closer, opener, beginsCode, underline } };
  }

  private endsWithHardBreak({ end, resume }: { end: number; resume: number }): boolean {
    const { text, offset } = this;
    if (text[end - 1] !== '\\' || text[end] !== '\n' || resume === end) return false;
    const [span] = this.passage.spans.around(offset + end - 1, offset + end);
    return span === undefined || !['code', 'tex', 'escape', 'literal'].includes(span.kind);
  }

  /** Whether both sides have something to show. */
  private keepsText(end: number, resume: number): boolean {
    const head = this.text.slice(0, end);
    const tail = this.text.slice(resume);
    if (this.row) return /[^\s|]/.test(head) && /[^\s|]/.test(tail);
    const { kind, fragment, leaf, at } = this.line;
    // A heading's `#`s are markup, at its end as well.
    if (kind === 'heading') return end > at + (fragment ? 0 : leaf.mark.length) && !/^#+\s*$/.test(tail);
    return end > at && !/^\[[ xX]?\]?$/.test(head.slice(at));
  }

  /**
   * Whether a character delimits emphasis that holds more of the same mark. Which of them pair up depends on what stands
   * on both sides of each, so its neighbour must stay.
   */
  private isTangled(index: number): boolean {
    const { text, offset } = this;
    const char = text.charAt(index);
    if (char !== '*' && char !== '_') return false;
    const [span] = this.passage.spans.around(offset + index, offset + index + 1);
    if (!span?.opener.startsWith(char)) return false;
    return text.slice(Math.max(0, span.from - offset), span.to - offset).includes(char);
  }

  /** Whether a character is an unmatched mark, which could pair up once a closer or a line's edge stands beside it. */
  private isStray(index: number, inside: Placed | undefined): boolean {
    const char = this.text.charAt(index);
    if (inside?.kind === 'code') return char === '`' && !inside.opener.endsWith(' ');
    if (!DELIMITER.test(char)) return false;
    const [owner] = this.passage.spans.around(this.offset + index, this.offset + index + 1);
    return owner === inside;
  }
}
