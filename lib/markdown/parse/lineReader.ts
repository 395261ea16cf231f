import { lengthOf, slice } from '../../support/fastStrings.js';
import { IncomingText } from './incomingText.js';
import { endOfMatch } from './inlineSyntax.js';
import { endOf, GLANCE, withText, type Line } from './line.js';
import { wholeLineHooks, type LineRules } from './lineHooks.js';
import { NO_LINE, scanLine } from './scanLine.js';

/** What block markers hold, those of the rules included. Once a line has another character, the rest of it cannot change what it is. */
const MARKERS = /[ \t>\-+*_=#`~|│:\d.)•$\\\u00a0\u2003\u202f\u3000]*/y;
const markersIn = (text: string): number => endOfMatch(MARKERS, text, 0) ?? 0;
const hasMoreThanMarkers = (text: string): boolean => markersIn(text) < lengthOf(text);
/** A fence's first line is the exception: it must be read to its end. */
const FENCE = /```|~~~/;

/** Whether only the look of the next line can tell if it goes on with code, a formula or a fence in a list item. */
const needsGlance = ({ leaf, openFor, kind, containers }: Line): boolean =>
  openFor > 0 || leaf.kind === 'unfenced' || (kind === 'fenceStart' && containers.length > 0);

/** The text from `offset` on, and the lines as they were cut from it. A piece may since have been given others. */
export interface SourceText {
  readonly text: string;
  readonly offset: number;
  readonly lines: readonly Line[];
}

/** Where the reader stands. In the sketches, `▌` is the end of what it has taken in. */
type State =
  /** `- ▌` The start of the next line, which may be empty, does not yet tell what kind of line it is. */
  | 'inLineStart'
  /** ` ```js▌` Only the end of the next line will tell. */
  | 'awaitingLineEnd'
  /** `- Buy mi▌` The last line has been scanned, and takes the text up to its line ending. */
  | 'inLine'
  /** `- Buy milk⏎▌` The last line is whole, and the rules that need its end have yet to see it. */
  | 'afterLine';

/**
 * Turns text that arrives in slices into lines. A line is scanned only when it is asked for, and as soon as its kind is
 * certain, so what a caller sees depends on what it asks, and never on the slicing.
 */
export class LineReader {
  /** The lines scanned and not yet dropped. */
  readonly lines: Line[] = [];
  /** Whether all the text has come. */
  ended = false;
  /** The start of the next line, while its kind is in doubt. */
  doubtful = '';
  /** The lines before this offset have left, and no later line may change them. */
  settled = 0;

  private state: State = 'inLineStart';
  private readonly incoming: IncomingText;
  /** The offset after the text that is in `lines`. */
  private offset = 0;

  constructor(
    private readonly rules: LineRules,
    keepsSource = false,
  ) {
    this.incoming = new IncomingText(keepsSource);
  }

  /** The characters received so far. */
  get length(): number {
    return this.incoming.length;
  }

  /** Whether the last of `lines` still lacks its line ending. */
  get growing(): boolean {
    return this.state === 'inLine';
  }

  /** Whether a byte order mark, a carriage return or an empty line has been taken out. */
  get isNormalized(): boolean {
    return this.incoming.isNormalized;
  }

  append(text: string): void {
    this.incoming.append(text);
  }

  /** Whether it is too early to tell what line `index` is, or that there is none. */
  awaits(index: number): boolean {
    while (index >= this.lines.length) if (!this.advance()) return !this.ended;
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
    while (this.growing) if (!this.advance()) return true;
    return false;
  }

  sourceOf(lines: readonly Line[]): SourceText | undefined {
    const { isKept, kept, keptFrom } = this.incoming;
    return isKept ? { text: kept, offset: keptFrom, lines } : undefined;
  }

  /** Notes that the text before `offset` has left. */
  settle(offset: number): void {
    this.settled = offset;
    this.incoming.forgetBefore(offset);
  }

  /** The next line as it looks so far, if only a longer look at it is awaited. */
  glimpse(): Line | undefined {
    const { doubtful, previous } = this;
    const shows = needsGlance(previous) && hasMoreThanMarkers(doubtful) && !FENCE.test(doubtful);
    return shows ? scanLine(doubtful, this.offset, withText(previous, previous.text), this.rules) : undefined;
  }

  private get previous(): Line {
    return this.lines.length > 0 ? (this.lines[this.lines.length - 1] as Line) : NO_LINE;
  }

  /** Takes one step. Returns false if there is no text left to take it with. */
  private advance(): boolean {
    if (this.state === 'afterLine') {
      this.revise(this.previous);
      this.state = 'inLineStart';
      return true;
    }
    const text = this.incoming.takeLine();
    if (text === undefined) {
      if (!this.ended || (this.state !== 'inLine' && this.doubtful === '')) return false;
      this.take('', true);
    } else {
      this.take(text, this.incoming.takeLineEnding());
    }
    return true;
  }

  /** Shows a whole line to the rules. That happens when the line after it is asked for, which no slicing changes. */
  private revise(line: Line): void {
    const { kind, offset } = line;
    const hooks = wholeLineHooks(this.rules, line);
    if (!hooks || offset < this.settled) return;
    for (const hook of hooks) {
      const rest = hook(line, this.lines, this.settled);
      if (rest) this.lines.push(rest);
      if (rest || line.kind !== kind) return;
    }
  }

  private take(text: string, endsLine: boolean): void {
    if (this.state === 'inLine') {
      this.previous.text += text;
      this.offset += lengthOf(text);
    } else {
      if (!endsLine && this.state === 'inLineStart') this.state = this.stateAfter(text);
      if (endsLine || this.state === 'inLine') this.scan(text);
      else this.doubtful += text;
    }
    if (!endsLine) return;
    this.offset += 1;
    this.state = 'afterLine';
  }

  /** Whether some more of a line's start tells its kind. */
  private stateAfter(text: string): State {
    if (needsGlance(this.previous)) {
      if (this.doubtful.length + text.length < GLANCE) return 'inLineStart';
      const start = this.doubtful + text;
      return hasMoreThanMarkers(start) && !FENCE.test(start) ? 'inLine' : 'awaitingLineEnd';
    }
    const count = markersIn(text);
    if (count === lengthOf(text)) return 'inLineStart';
    const markers = this.doubtful + slice(text, 0, count);
    return markers !== '' && FENCE.test(markers) ? 'awaitingLineEnd' : 'inLine';
  }

  private scan(end: string): void {
    const text = this.doubtful === '' ? end : this.doubtful + end;
    this.lines.push(scanLine(text, this.offset, this.previous, this.rules));
    this.offset += lengthOf(text);
    this.doubtful = '';
  }
}

/** The lines of a whole text. */
export function readLines(markdown: string, rules: LineRules): Line[] {
  const reader = new LineReader(rules);
  reader.append(markdown);
  reader.ended = true;
  reader.awaits(Infinity);
  return reader.lines;
}
