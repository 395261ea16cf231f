import { GLANCE, type Line } from './line.js';
import { reviseLastLine } from './reviseLine.js';
import { NO_LINE, scanLine } from './scanLine.js';
import { continueUnfencedCode } from './unfencedCode.js';

/** A character that no block marker holds. Once a line has one, the rest of it cannot change what it is. */
const TELLING = /[^ \t>\-+*_=#`~|│:\d.)•$\\\u00a0\u2003\u202f\u3000]/;
/** A fence's first line is the exception: it must be read to its end. */
const FENCE = /```|~~~/;

/** Whether only the look of the next line can tell if it goes on with code or a formula. */
const needsGlance = ({ leaf, reach }: Line): boolean => reach > 0 || leaf.kind === 'unfenced';

const lineFrom = (text: string, offset: number, previous: Line): Line =>
  (previous.leaf.kind === 'unfenced' ? continueUnfencedCode(text, offset, previous) : undefined) ??
  scanLine(text, offset, previous);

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

  private arrived = '';
  private buffer = '';
  private taken = 0;
  private offset = 0;
  private awaitsLineEnd = false;
  private afterReturn = false;
  private isRevised = true;

  append(text: string): void {
    this.arrived += text;
    this.length += text.length;
  }

  /** Whether it is too early to tell what line `index` is, or that there is none. */
  awaits(index: number): boolean {
    while (index >= this.lines.length) if (!this.advance() && !(this.ended && this.revise())) return !this.ended;
    return false;
  }

  /** Takes in what has arrived of line `index`, and tells whether more may come. */
  grows(index: number): boolean {
    if (index < this.lines.length - 1) return false;
    while (this.growing) if (!this.advance()) return !this.ended;
    return false;
  }

  /** The next line as it looks so far, if only a longer look at it is awaited. */
  glimpse(): Line | undefined {
    const { doubtful, previous } = this;
    const shows = needsGlance(previous) && TELLING.test(doubtful) && !FENCE.test(doubtful);
    return shows ? lineFrom(doubtful, this.offset, { ...previous }) : undefined;
  }

  private get previous(): Line {
    return this.lines[this.lines.length - 1] ?? NO_LINE;
  }

  /** Consumes the buffer up to its next line ending or its end. Returns false when it held nothing more. */
  private advance(): boolean {
    if (!this.growing && this.revise()) return true;
    if (this.taken === this.buffer.length && !this.refill()) {
      if (this.ended) this.growing = false;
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
      this.awaitsLineEnd = FENCE.test(start) || !TELLING.test(start);
      return !this.awaitsLineEnd;
    }
    const telling = text.search(TELLING);
    if (telling < 0) return false;
    this.awaitsLineEnd = FENCE.test(this.doubtful + text.slice(0, telling));
    return !this.awaitsLineEnd;
  }

  private scan(end: string): void {
    const text = this.doubtful === '' ? end : this.doubtful + end;
    this.lines.push(lineFrom(text, this.offset, this.previous));
    this.isRevised = false;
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
