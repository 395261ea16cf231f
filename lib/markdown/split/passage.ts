import type { Content, CutReason } from '../../model/index.js';
import { lengthOf, slice } from '../../support/fastStrings.js';
import type { Reading } from '../document/reading.js';
import { continuesLeaf, endOf, isBlank, isSolid, withText, type Line, type Rank } from '../parse/line.js';
import type { LineReader } from '../parse/lineReader.js';
import type { Output } from '../write/output.js';
import type { Joint, Piece } from '../write/piece.js';
import { writeLines } from '../write/writePiece.js';
import type { SpanIndex } from './spanIndex.js';

/** How the text is read, how large a piece may be, and whether it leaves before it is full. */
export interface Bounds {
  readonly reading: Reading;
  readonly maxChars: number;
  /** Takes the place of `maxChars` for a piece that ends with code or a table. */
  readonly maxCodeChars: number;
  readonly maxLines: number;
  /** How far past a cut inside a paragraph to read first, in case an underline makes it a heading. */
  readonly lookahead: number;
  /** Ends a piece at the first break of at least this rank, once it has `minChars`. */
  readonly early?: { readonly minChars: number; readonly rank: Rank } | undefined;
  /** Without it, a piece is sent as Markdown, and that is what counts. */
  readonly rendering?: Rendering | undefined;
}

export interface Rendering {
  draw(piece: Piece): Content;
  /** How full it makes a message, 1 being the limit. */
  load(content: Content): number;
  /** The limit that it is furthest over. */
  tightest(content: Content): CutReason;
}

/** A limit that a piece was over, or the rendered piece, of which that can be asked later. */
type Excess = 'maxChars' | 'maxCodeChars' | 'maxLines' | Content;

/** Even the smallest piece needs a few characters after a cut, to tell where a grapheme or a sentence ends. */
const LEAST_LOOKAHEAD = 16;

export const lookaheadFor = (maxChars: number, most: number): number =>
  Math.min(Math.max(maxChars, LEAST_LOOKAHEAD), most);

/** A place to end a piece: in line `index`, after `at` characters, or before that line if `at` is 0. */
export interface Cut {
  readonly index: number;
  readonly at: number;
  /** The index in the line at which the next piece goes on. */
  readonly resume: number;
  /** Missing at the end of the text. */
  readonly joint: Joint | undefined;
  readonly plain?: boolean;
}

export const cutBefore = (index: number): Cut => ({ index, at: 0, resume: 0, joint: {} });

/** Where the text ends, or might. */
export const endAt = (index: number, at: number): Cut => ({ index, at, resume: 0, joint: undefined });

/** Says that there is nothing to do until the text passes the offset `until`, or brings the code unit `code`. */
export interface Pause {
  readonly until: number;
  readonly code: number;
}

const NEWLINE = 0x0a;

export const untilLineEnd = (until: number): Pause => ({ until, code: NEWLINE });

/** Work that may have to wait for more text. It yields to wait, and may be resumed at any time. */
export type Waiting<T> = Generator<Pause | undefined, T, void>;

/** The text from one cut on, in which the next is to be found. */
export class Passage {
  readonly lines: readonly Line[];
  readonly start: number;
  /** Where rendering found it too large, and by how much. */
  overflow: { readonly end: number; readonly load: number } | undefined;
  /** The shortest piece that was tried and did not fit. It tells why the text is cut. */
  private tooLarge: { readonly end: number; readonly excess: Excess } | undefined;
  private written: { cut: Cut; output: Output } | undefined;
  private drawn: { cut: Cut; content: Content } | undefined;

  constructor(
    readonly reader: LineReader,
    readonly spans: SpanIndex,
    readonly bounds: Bounds,
    /** The index of its first line that is not blank. */
    readonly first: number,
    readonly before: Joint | undefined,
  ) {
    this.lines = reader.lines;
    const { offset, at, fragment } = this.line(first);
    this.start = fragment ? offset + at : offset;
  }

  /** A line that has been scanned. */
  line(index: number): Line {
    return this.lines[index] as Line;
  }

  /** The index of the last line before `index` that is not blank. */
  contentBefore(index: number): number {
    let before = index - 1;
    while (before > this.first && isBlank(this.line(before))) before -= 1;
    return before;
  }

  /** The offset at which a cut ends the piece. */
  offsetOf({ index, at }: Cut): number {
    return at > 0 ? this.line(index).offset + at : this.endBefore(index);
  }

  endBefore(index: number): number {
    return endOf(this.line(this.contentBefore(index)));
  }

  piece({ index, at, joint, plain = false }: Cut, from = this.first): Piece {
    const lines = this.lines.slice(from, index);
    if (at > 0) lines.push(withText(this.line(index), slice(this.line(index).text, 0, at)));
    const next = this.lines[index];
    const endsInCode = joint !== undefined && next?.kind === 'code' && (at > 0 || next.offset > next.leaf.start);
    return { lines, before: this.before, after: joint, plain, endsInCode, source: this.reader.sourceOf(lines) };
  }

  /** What is sent for the piece up to a cut. */
  content(cut: Cut): Content {
    const { rendering } = this.bounds;
    if (!rendering) return { text: this.write(cut).text };
    if (this.drawn?.cut !== cut) this.drawn = { cut, content: rendering.draw(this.piece(cut)) };
    return this.drawn.content;
  }

  private write(cut: Cut): Output {
    if (this.written?.cut !== cut) this.written = { cut, output: writeLines(this.piece(cut)) };
    return this.written.output;
  }

  /** How full the piece up to a cut is, 1 being the limit. */
  load(cut: Cut): number {
    const { maxChars, maxCodeChars, maxLines, rendering } = this.bounds;
    if (rendering) {
      const load = rendering.load(this.content(cut));
      if (load > 1) this.noteTooLarge(cut, this.content(cut));
      // A weighing in mid-text is never sent, and an open reply would hold it until the next.
      else if (!cut.joint && !this.reader.ended) this.drawn = undefined;
      return load;
    }
    const { text, lineCount } = this.write(cut);
    const { leaf } = this.line(cut.at > 0 ? cut.index : this.contentBefore(cut.index));
    const isCode = isSolid(leaf) && maxCodeChars > maxChars;
    const byLines = lineCount / maxLines;
    const load = Math.max(lengthOf(text) / (isCode ? maxCodeChars : maxChars), byLines);
    if (load > 1) this.noteTooLarge(cut, load === byLines ? 'maxLines' : isCode ? 'maxCodeChars' : 'maxChars');
    return load;
  }

  noteTooLarge(cut: Cut, excess: Excess): void {
    const end = this.offsetOf(cut);
    if (end <= (this.tooLarge?.end ?? Infinity)) this.tooLarge = { end, excess };
  }

  /** Why the passage was cut. If every piece that was tried did fit, it was at an early break. */
  reason(): CutReason {
    const { early, maxLines, rendering } = this.bounds;
    const { excess } = this.tooLarge ?? {};
    if (typeof excess === 'object') return (rendering as Rendering).tightest(excess);
    if (excess === 'maxLines') return { by: 'maxLinesPerMessage', limit: maxLines };
    if (!excess && early && !this.before?.plainUntil) return { by: 'minChars', limit: early.minChars };
    const by = excess ?? 'maxChars';
    return { by, limit: this.bounds[by] };
  }

  /**
   * Reads the leaf that line `index` is in, or only that line, as far as the offset `horizon`. Returns the index after
   * the last line read, and whether the leaf or line has ended by then.
   */
  *readLeaf(index: number, horizon: number, oneLine = false): Waiting<{ next: number; complete: boolean }> {
    for (let next = index + 1; ; next += 1) {
      const line = this.line(next - 1);
      while (this.reader.grows(next - 1) && endOf(line) <= horizon) yield untilLineEnd(horizon);
      if (endOf(line) > horizon) return { next, complete: false };
      if (oneLine) return { next, complete: true };
      while (this.reader.awaits(next)) yield;
      if (!continuesLeaf(line.leaf, this.lines[next])) return { next, complete: true };
    }
  }

  withSpans(spans: SpanIndex): Passage {
    return new Passage(this.reader, spans, this.bounds, this.first, this.before);
  }

  from(first: number): Passage {
    return new Passage(this.reader, this.spans, this.bounds, first, {});
  }
}
