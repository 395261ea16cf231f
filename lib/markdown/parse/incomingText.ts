import { codeAt, indexOf, lengthOf, slice } from '../../support/fastStrings.js';

/** Each empty line costs a hundred times the memory of a letter, and no reader can tell this many from more. */
const MOST_LINE_ENDINGS_IN_A_ROW = 1000;
const NEWLINE = 0x0a;

/** A run of that length covers two of these places in a row, so the rest of the text need not be looked at. */
function mayHoldLongGap(text: string): boolean {
  const step = MOST_LINE_ENDINGS_IN_A_ROW / 2;
  for (let at = step; at < lengthOf(text); at += step)
    if (codeAt(text, at) === NEWLINE && codeAt(text, at - step) === NEWLINE) return true;
  return false;
}

/** Text that arrives in slices, handed out up to each line ending. It has no byte order mark, and only `\n` ends a line. */
export class IncomingText {
  /** The characters received so far. */
  length = 0;
  /** Whether a byte order mark, a carriage return or an empty line has been taken out. */
  isNormalized = false;
  /** What has been normalized, from the offset `keptFrom` on, if it is kept at all. */
  kept = '';
  keptFrom = 0;

  private arrived = '';
  private buffer = '';
  private taken = 0;
  /** How many line endings the text so far ends with. */
  private endings = 0;
  /** What to drop if the next slice begins with it: a byte order mark at first, and the `\n` of a `\r\n` later. */
  private redundant = '\ufeff';

  constructor(readonly isKept: boolean) {}

  append(text: string): void {
    this.arrived += text;
    this.length += lengthOf(text);
  }

  /** The text up to the next line ending, or as much of it as has come. Nothing if all has been taken. */
  takeLine(): string | undefined {
    if (this.taken === lengthOf(this.buffer) && !this.refill()) return undefined;
    const newline = indexOf(this.buffer, '\n', this.taken);
    const text = slice(this.buffer, this.taken, newline < 0 ? undefined : newline);
    this.taken += lengthOf(text);
    return text;
  }

  /** Passes the line ending after the text that was just taken, if it has come. */
  takeLineEnding(): boolean {
    if (this.taken === lengthOf(this.buffer)) return false;
    this.taken += 1;
    return true;
  }

  forgetBefore(offset: number): void {
    if (!this.isKept) return;
    this.kept = slice(this.kept, offset - this.keptFrom);
    this.keptFrom = offset;
  }

  private refill(): boolean {
    const { arrived } = this;
    if (arrived === '') return false;
    const text = this.redundant !== '' && arrived[0] === this.redundant ? slice(arrived, 1) : arrived;
    const hasReturn = indexOf(text, '\r') >= 0;
    this.redundant = hasReturn && text.endsWith('\r') ? '\n' : '';
    this.buffer = this.withShorterGaps(hasReturn ? text.replace(/\r\n?/g, '\n') : text);
    this.isNormalized ||= hasReturn || lengthOf(this.buffer) < lengthOf(arrived);
    if (this.isKept) this.kept += this.buffer;
    this.taken = 0;
    this.arrived = '';
    return true;
  }

  private withShorterGaps(given: string): string {
    const { endings } = this;
    const mayHaveGap = endings + lengthOf(given) > MOST_LINE_ENDINGS_IN_A_ROW && (endings > 0 || mayHoldLongGap(given));
    const text = mayHaveGap
      ? given.replace(/\n+/g, (gap, at) => gap.slice(0, MOST_LINE_ENDINGS_IN_A_ROW - (at === 0 ? endings : 0)))
      : given;
    let end = lengthOf(text);
    while (codeAt(text, end - 1) === NEWLINE) end -= 1;
    this.endings = (end === 0 ? endings : 0) + lengthOf(text) - end;
    return text;
  }
}
