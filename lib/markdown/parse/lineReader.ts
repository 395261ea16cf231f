import type { Line } from './line.js';
import { NO_LINE, scanLine } from './scanLine.js';

/** A character that no block marker holds. Once a line has one, the rest of it cannot change what it is. */
const TELLING = /[^ \t>\-+*_=#`~|:\d.)]/;
/** A fence's first line is the exception: it must be read to its end. */
const FENCE = /```|~~~/;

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

  private arrived = '';
  private buffer = '';
  private taken = 0;
  private offset = 0;
  private awaitsLineEnd = false;
  private afterReturn = false;

  append(text: string): void {
    this.arrived += text;
    this.length += text.length;
  }

  /** Whether it is too early to tell what line `index` is, or that there is none. */
  awaits(index: number): boolean {
    while (index >= this.lines.length) if (!this.advance()) return !this.ended;
    return false;
  }

  /** Takes in what has arrived of line `index`, and tells whether more may come. */
  grows(index: number): boolean {
    if (index < this.lines.length - 1) return false;
    while (this.growing) if (!this.advance()) return !this.ended;
    return false;
  }

  /** Consumes the buffer up to its next line ending or its end. Returns false when it held nothing more. */
  private advance(): boolean {
    if (this.taken === this.buffer.length && !this.refill()) {
      if (!this.ended || this.doubtful === '') return false;
      this.scan('');
      return true;
    }
    const newline = this.buffer.indexOf('\n', this.taken);
    const whole = newline >= 0;
    const text = this.buffer.slice(this.taken, whole ? newline : undefined);
    this.taken += text.length + (whole ? 1 : 0);

    const last = this.growing ? this.lines.at(-1) : undefined;
    if (last) {
      last.text += text;
      this.offset += text.length;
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

  private tells(text: string): boolean {
    const telling = this.awaitsLineEnd ? -1 : text.search(TELLING);
    if (telling < 0) return false;
    this.awaitsLineEnd = FENCE.test(this.doubtful + text.slice(0, telling));
    return !this.awaitsLineEnd;
  }

  private scan(end: string): void {
    const text = this.doubtful === '' ? end : this.doubtful + end;
    this.lines.push(scanLine(text, this.offset, this.lines[this.lines.length - 1] ?? NO_LINE));
    this.offset += text.length;
    this.doubtful = '';
    this.awaitsLineEnd = false;
  }

  /** Moves what has arrived into the buffer, with no byte order mark and only `\n` for line endings. */
  private refill(): boolean {
    let text = this.arrived;
    if (text === '') return false;
    const atStart = text.length === this.length;
    if (text[0] === (atStart ? '\ufeff' : this.afterReturn ? '\n' : undefined)) text = text.slice(1);
    this.afterReturn = text.endsWith('\r');
    this.buffer = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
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
