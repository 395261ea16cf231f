import { indexOf, lengthOf, slice } from '../../support/fastStrings.js';
import { endOfMatch } from './inlineSyntax.js';
import { endOf, GLANCE, withText, type Line } from './line.js';
import { reviseLastLine } from './reviseLine.js';
import { NO_LINE, scanLine } from './scanLine.js';
import { continueUnfencedCode } from './unfencedCode.js';

/** What block markers hold. Once a line has another character, the rest of it cannot change what it is. */
const MARKERS = /[ \t>\-+*_=#`~|│:\d.)•$\\\u00a0\u2003\u202f\u3000]*/y;
const markersIn = (text: string): number => endOfMatch(MARKERS, text, 0) ?? 0;
const isTelling = (text: string): boolean => markersIn(text) < lengthOf(text);
/** A fence's first line is the exception: it must be read to its end. */
const FENCE = /```|~~~/;

/** Whether only the look of the next line can tell if it goes on with code or a formula. */
const needsGlance = ({ leaf, openFor }: Line): boolean => openFor > 0 || leaf.kind === 'unfenced';

const lineFrom = (text: string, offset: number, previous: Line): Line =>
  (previous.leaf.kind === 'unfenced' ? continueUnfencedCode(text, offset, previous) : undefined) ??
  scanLine(text, offset, previous);

/** The text from `offset` on, and the lines as they were cut from it. A piece may since have been given others. */
export interface SourceText {
  readonly text: string;
  readonly offset: number;
  readonly lines: readonly Line[];
}

/**
 * Turns text that arrives in slices into lines. A line is scanned only when it is asked for, and as soon as its kind is
 * certain, so what a caller sees depends on what it asks, and never on the slicing.
 */
export class LineReader {
  /** The lines scanned and not yet dropped. */
  readonly lines: Line[] = [];
  /** The characters received so far. */
  length = 0;
  ended = false;
  /** Whether the last of `lines` still lacks its line ending. */
  growing = false;
  /** The start of the next line, while its kind is in doubt. */
  doubtful = '';
  /** The lines before this offset have left, and no later line may change them. */
  settled = 0;

  /** The text that the lines were cut from, from the offset `origin` on, if it is kept. */
  private source = '';
  private origin = 0;

  /** Whether a byte order mark or a carriage return has been taken out. */
  isNormalized = false;

  private arrived = '';
  private buffer = '';
  private taken = 0;
  private offset = 0;
  private awaitsLineEnd = false;
  private afterReturn = false;
  private isRevised = true;

  constructor(private readonly keepsSource = false) {}

  append(text: string): void {
    this.arrived += text;
    this.length += lengthOf(text);
  }

  /** Whether it is too early to tell what line `index` is, or that there is none. */
  awaits(index: number): boolean {
    while (index >= this.lines.length) if (!this.advance() && !(this.ended && this.revise())) return !this.ended;
    return false;
  }

  /** Reads on past the whole lines that end by the offset `end`, and returns the index of the next, `most` at most. */
  skip(index: number, end: number, most: number): number {
    let next = index;
    while (next < most && !this.awaits(next)) {
      const line = this.lines[next];
      if (!line || line.offset > end || this.grows(next) || endOf(line) > end) break;
      next += 1;
    }
    return next;
  }

  /** Takes in what has arrived of line `index`, and tells whether more may come. */
  grows(index: number): boolean {
    if (index < this.lines.length - 1) return false;
    while (this.growing) if (!this.advance()) return !this.ended;
    return false;
  }

  sourceOf(lines: readonly Line[]): SourceText | undefined {
    return this.keepsSource ? { text: this.source, offset: this.origin, lines } : undefined;
  }

  /** Notes that the text before `offset` has left. */
  settle(offset: number): void {
    this.settled = offset;
    if (!this.keepsSource) return;
    this.source = slice(this.source, offset - this.origin);
    this.origin = offset;
  }

  /** The next line as it looks so far, if only a longer look at it is awaited. */
  glimpse(): Line | undefined {
    const { doubtful, previous } = this;
    const shows = needsGlance(previous) && isTelling(doubtful) && !FENCE.test(doubtful);
    return shows ? lineFrom(doubtful, this.offset, withText(previous, previous.text)) : undefined;
  }

  private get previous(): Line {
    return this.lines.length > 0 ? (this.lines[this.lines.length - 1] as Line) : NO_LINE;
  }

  /** Consumes the buffer up to its next line ending or its end. Returns false when it held nothing more. */
  private advance(): boolean {
    if (!this.growing && this.revise()) return true;
    if (this.taken === lengthOf(this.buffer) && !this.refill()) {
      if (this.ended) this.growing = false;
      if (!this.ended || this.doubtful === '') return false;
      this.scan('');
      return true;
    }
    const newline = indexOf(this.buffer, '\n', this.taken);
    const whole = newline >= 0;
    const text = slice(this.buffer, this.taken, whole ? newline : undefined);
    this.taken += lengthOf(text) + (whole ? 1 : 0);

    if (this.growing) {
      this.previous.text += text;
      this.offset += lengthOf(text);
    } else if (whole || this.tells(text)) {
      this.scan(text);
    } else {
      this.doubtful += text;
      return true;
    }
    this.growing = !whole;
    if (whole) this.offset += 1;
    return true;
  }

  /** Returns whether that added a line. */
  private revise(): boolean {
    if (this.isRevised) return false;
    this.isRevised = true;
    const rest = reviseLastLine(this.lines, this.settled);
    if (rest) this.lines.push(rest);
    return rest !== undefined;
  }

  private tells(text: string): boolean {
    if (this.awaitsLineEnd) return false;
    if (needsGlance(this.previous)) {
      if (this.doubtful.length + text.length < GLANCE) return false;
      const start = this.doubtful + text;
      this.awaitsLineEnd = FENCE.test(start) || !isTelling(start);
      return !this.awaitsLineEnd;
    }
    const telling = markersIn(text);
    if (telling === lengthOf(text)) return false;
    const markers = this.doubtful + slice(text, 0, telling);
    this.awaitsLineEnd = markers !== '' && FENCE.test(markers);
    return !this.awaitsLineEnd;
  }

  private scan(end: string): void {
    const text = this.doubtful === '' ? end : this.doubtful + end;
    this.lines.push(lineFrom(text, this.offset, this.previous));
    this.isRevised = false;
    this.offset += lengthOf(text);
    this.doubtful = '';
    this.awaitsLineEnd = false;
  }

  /** Moves what has arrived into the buffer, with no byte order mark and only `\n` for line endings. */
  private refill(): boolean {
    let text = this.arrived;
    if (text === '') return false;
    const atStart = lengthOf(text) === this.length;
    if (atStart ? text[0] === '\ufeff' : this.afterReturn && text[0] === '\n') text = text.slice(1);
    const hasReturn = indexOf(text, '\r') >= 0;
    this.afterReturn = hasReturn && text.endsWith('\r');
    this.buffer = hasReturn ? text.replace(/\r\n?/g, '\n') : text;
    this.isNormalized ||= hasReturn || lengthOf(text) < lengthOf(this.arrived);
    if (this.keepsSource) this.source += this.buffer;
    this.taken = 0;
    this.arrived = '';
    return true;
  }
}

/** The lines of a whole text. */
export function readLines(markdown: string): Line[] {
  const reader = new LineReader();
  reader.append(markdown);
  reader.ended = true;
  reader.awaits(Infinity);
  return reader.lines;
}
