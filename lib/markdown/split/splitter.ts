import type { Content } from '../../model/index.js';
import { hasCode, isAllSpace } from '../../support/fastStrings.js';
import type { Gate } from '../../support/gate.js';
import { isBlank, restOf, type Line } from '../parse/line.js';
import { LineReader } from '../parse/lineReader.js';
import type { Held } from '../write/finishedLook.js';
import { startOf } from '../write/joinPieces.js';
import { withEnding, type Joint, type Piece } from '../write/piece.js';
import { beginsAsWritten } from '../write/writePiece.js';
import { findCut } from './findCut.js';
import { Passage, type Bounds, type Cut, type Waiting } from './passage.js';
import { SpanIndex } from './spanIndex.js';

/** Reading this often turns the chain of appended tokens into one string, a fraction of its size. */
const READ_EVERY = 2048;

/** Is offered the rest of a text, with the offset of the cut before it if there is one, and says whether it took it. */
type TakeRest = (markdown: string, cutAt: number | undefined) => boolean;

/** The joint after a piece, with the reason for the cut. */
function explained({ after, endsInCode }: Piece, passage: Passage): Joint | undefined {
  if (!after) return undefined;
  const reason = passage.reason();
  // The spreads come last. With new fields after them, cutting Markdown into small messages took over 10% longer.
  return { reason: endsInCode ? { inCode: true, ...reason } : reason, ...after };
}

/** A bullet turns out to be text in `* * * * *`, or if `+` and `-` follow each other. After a cut it is then escaped. */
const mayBeNoBullet = ({ text, offset }: Line, source: string, { maxChars }: Bounds): boolean =>
  text[0] === '+' ||
  text.startsWith('* * * ') ||
  (text[0] === '-' && source.length - offset <= maxChars && source.includes('\n+', offset));

/**
 * Cuts one text part into pieces that each render alone as they do in the whole. It takes the text in slices of any
 * size, and calls `emit` as soon as a cut is certain. The slicing affects when a piece leaves, never what it holds.
 */
export class Splitter {
  private readonly reader: LineReader;
  private readonly spans: SpanIndex;
  private readonly work = this.split();
  /** The index of the first line that no piece has taken, and the joint before it. */
  private first = 0;
  private before: Joint | undefined;
  /** No cut can be due before this much text has come. */
  private dueAt = 0;
  /** Nor before this much has come, unless it holds this code unit. */
  private pausedUntil = 0;
  private awaited = 0;
  /** The whole text, when it came at once, and who may take the rest of it as it is. */
  private whole: { readonly source: string; readonly takeRest: TakeRest } | undefined;

  constructor(
    private readonly bounds: Bounds,
    private readonly emit: (content: Content, piece: Piece) => void,
  ) {
    this.reader = new LineReader(bounds.reading, true);
    this.spans = new SpanIndex(bounds.reading);
  }

  write(text: string): void {
    this.reader.append(text);
    const { length } = this.reader;
    if (length <= this.dueAt) return;
    if (length <= this.pausedUntil && !hasCode(text, this.awaited)) return;
    // White space settles no cut, and tokens of nothing else are common: every indented line begins with some.
    if (isAllSpace(text)) this.pausedUntil = 0;
    else this.resume();
  }

  /** Tells a gate which text can wait there, since it would make no cut due. */
  advise(gate: Gate): void {
    const { length } = this.reader;
    if (length < this.dueAt) gate.collect(this.dueAt - length);
    else gate.collect(this.pausedUntil - length, this.awaited);
  }

  end(text = ''): void {
    this.reader.append(text);
    this.reader.ended = true;
    this.resume();
  }

  /**
   * Splits a whole text. Wherever the rest could be a piece just as it is written, it first offers that to `takeRest`,
   * which saves reading it if it fits.
   */
  splitAll(text: string, takeRest: TakeRest): void {
    const source = text.trimEnd();
    // The reader would drop the blank lines that end a quote.
    if (!source.endsWith('>')) this.whole = { source, takeRest };
    this.end(text);
  }

  /** The text that no piece has taken yet. */
  held(): Held {
    this.resume();
    const { growing, doubtful } = this.reader;
    const lines = this.reader.lines.slice(this.first);
    const glimpsed = this.reader.glimpse();
    if (glimpsed) lines.push(glimpsed);
    const source = this.reader.sourceOf(lines);
    return {
      piece: { lines, before: this.before, after: undefined, plain: false, endsInCode: false, source },
      growing: growing || glimpsed !== undefined,
      doubtful: glimpsed ? '' : doubtful,
    };
  }

  private resume(): void {
    const { value: pause } = this.work.next();
    this.pausedUntil = pause ? Math.min(pause.until, this.reader.length + READ_EVERY) : 0;
    if (pause) this.awaited = pause.code;
  }

  private *split(): Waiting<void> {
    const { reader, bounds } = this;
    const { lines } = reader;
    for (let first = yield* this.nextContent(0); first < lines.length;) {
      const line = lines[first] as Line;
      const whole = reader.isNormalized ? undefined : this.whole;
      const cutAt = this.before && startOf(lines[this.first] as Line);
      const isAsWritten = whole && beginsAsWritten(line) && !(this.before && mayBeNoBullet(line, whole.source, bounds));
      if (isAsWritten && whole.takeRest(whole.source.slice(line.offset), cutAt)) return;
      const passage = new Passage(reader, this.spans, bounds, first, this.before);
      if (!bounds.rendering && bounds.maxLines === Infinity) {
        this.dueAt = passage.start + Math.min(bounds.early?.minChars ?? Infinity, bounds.maxChars);
      }
      const cut = yield* findCut(passage);
      const content = passage.content(cut);
      const piece = passage.piece(cut, this.first);
      this.dueAt = 0;
      this.pass(cut);
      // Only what follows tells whether this piece is the last.
      first = yield* this.nextContent(this.first);
      const after = first < lines.length ? explained(piece, passage) : undefined;
      if (!isAllSpace(content.text)) this.emit(content, withEnding(piece, after, piece.source));
    }
  }

  /** The index of the first line from `index` on that is not blank, or the number of lines if there is none. */
  private *nextContent(index: number): Waiting<number> {
    const { reader } = this;
    for (let next = index; ; next += 1) {
      while (reader.awaits(next)) yield;
      const line = reader.lines[next];
      if (line?.fragment) yield* this.skipSpace(line, next);
      if (!line || !isBlank(line)) return next;
      // Blank lines at the very start belong to no piece.
      if (!this.before && next > 0) next -= reader.lines.splice(0, next).length;
    }
  }

  /** The white space after a cut may go on in text that had not come when the cut was made. */
  private *skipSpace(line: Line, index: number): Waiting<void> {
    for (;;) {
      const grows = this.reader.grows(index);
      line.at = line.text.length - line.text.slice(line.at).trimStart().length;
      if (!grows || !isBlank(line)) return;
      yield;
    }
  }

  private pass({ index, at, resume, joint }: Cut): void {
    const { lines } = this.reader;
    const line = lines[index];
    if (line && at > 0) lines[index] = restOf(line, at, resume);
    if (line) this.reader.settle(line.offset + at);
    this.first = index;
    this.before = joint;
    // Dropping lines only once they are the majority keeps it linear. The scanner needs the last.
    if (2 * index > lines.length && line) {
      lines.splice(0, index);
      this.first = 0;
    }
  }
}
