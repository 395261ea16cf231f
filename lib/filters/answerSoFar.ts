import { openBackticksAfter } from '../markdown/parse/backticks.js';
import { LineReader } from '../markdown/parse/lineReader.js';
import { NO_LINE, scanLine } from '../markdown/parse/scanLine.js';
import { readingOf } from '../markdown/rules/index.js';
import { GatheredText } from '../support/gatheredText.js';
import { openElementAfter } from './openElement.js';

/** Where the next character of a text would stand. `literal` is in a code block or after a backslash. */
export type TagPosition = 'literal' | 'lineStart' | 'sentenceStart' | 'prose' | 'markedLine';

export interface Place {
  readonly position: TagPosition;
  /** The last few characters. */
  readonly before: string;
  /** The length of the backtick run that waits for its closer on this line, or 0. */
  readonly backticks: number;
  /** Whether an XML element is open. */
  readonly isInXml: boolean;
  /** How many characters there are so far. */
  readonly length: number;
}

/** Enough of a line's start to hold its markers, and of a text's end to hold the words that lead to a tag. */
const HEAD_LENGTH = 200;
const TAIL_LENGTH = 80;

const SENTENCE_END = /(?:\D\.|[!?…。！？])[ \t]*$/;
const STATEMENT_END = /[)\]};\d]$/;

/** Of a longer line only the start is known, which says nothing about its end. */
const endsInString = (line: string): boolean =>
  line.length < HEAD_LENGTH && /["']/.test(line.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, ''));

/** The answer text of one part. It is read only when asked about, and then once, so most replies cost nothing. */
export class AnswerSoFar {
  private readonly unread = new GatheredText();
  private reader: LineReader | undefined;
  private head = '';
  private tail = '';
  private length = 0;
  private openTicks = 0;
  private openElement: string | undefined;

  add(text: string): void {
    this.unread.add(text);
  }

  /** The white space that the text ends with. */
  trailingSpace(): string {
    this.read();
    return this.tail.slice(this.tail.trimEnd().length);
  }

  place(): Place {
    const position = this.position(this.read());
    const { tail, openTicks, openElement, length } = this;
    return { position, before: tail, backticks: openTicks, isInXml: openElement !== undefined, length };
  }

  private position(reader: LineReader): TagPosition {
    const previous = reader.lines.at(reader.growing ? -2 : -1) ?? NO_LINE;
    // A template's token comes straight after a closing fence.
    if (this.head.endsWith('```') && scanLine(this.head, 0, previous, readingOf()).kind === 'fenceEnd')
      return 'sentenceStart';
    const { kind, leaf, containers } = scanLine(`${this.head}<`, 0, previous, readingOf());
    // Code with no fence, such as an answer in JSON, may end with any line, and a template's token follow.
    if (leaf.kind === 'unfenced' && this.head === '') return 'lineStart';
    if (leaf.kind === 'unfenced' && STATEMENT_END.test(this.tail) && !endsInString(this.head)) return 'sentenceStart';
    if (kind === 'code' || kind === 'fenceStart' || this.tail.endsWith('\\')) return 'literal';
    if (this.head.trim() === '') return 'lineStart';
    if (SENTENCE_END.test(this.tail)) return 'sentenceStart';
    return kind === 'text' && containers.length === 0 ? 'prose' : 'markedLine';
  }

  private read(): LineReader {
    const reader = (this.reader ??= new LineReader(readingOf()));
    const unread = this.unread.take();
    this.openElement = openElementAfter(unread, this.tail, this.openElement);
    this.tail = (this.tail + unread).slice(-TAIL_LENGTH);
    this.length += unread.length;
    reader.append(unread);
    reader.awaits(Infinity);
    // Only the line that is being written and the one before it matter.
    reader.lines.splice(0, reader.lines.length - 2);

    const { length } = (reader.growing ? reader.lines.at(-1)?.text : undefined) ?? reader.doubtful;
    if (length <= unread.length) [this.head, this.openTicks] = ['', 0];
    const onLine = unread.slice(Math.max(0, unread.length - length));
    this.head += onLine.slice(0, HEAD_LENGTH - this.head.length);
    this.openTicks = openBackticksAfter(onLine, this.openTicks);
    return reader;
  }
}
