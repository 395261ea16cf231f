import { NO_LINE, scanLine } from '../markdown/parse/scanLine.js';
import { GatheredText } from './gatheredText.js';

/** Where the next character of a text would stand. `literal` is in code or after a backslash. */
export type Place = 'literal' | 'lineStart' | 'sentenceStart' | 'prose' | 'markedLine';

/** Enough of a line's start to hold its markers, and of a text's end to see a sentence or paragraph end. */
const HEAD_LENGTH = 200;
const TAIL_LENGTH = 16;

const SENTENCE_END = /(?:\D\.|[!?…。！？])[ \t]*$/;

/** The answer text of one part. It is read only when asked about, and then once, so most replies cost nothing. */
export class AnswerSoFar {
  private readonly unread = new GatheredText();
  private previous = NO_LINE;
  private line = '';
  private head = '';
  private tail = '';
  /** The length of the backtick run that opened a code span on this line, or 0. */
  private openTicks = 0;

  add(text: string): void {
    this.unread.add(text);
  }

  /** The white space that the text ends with, or `undefined` if there is no text. */
  trailingSpace(): string | undefined {
    this.read();
    return this.tail === '' ? undefined : this.tail.slice(this.tail.trimEnd().length);
  }

  place(): Place {
    this.read();
    const { kind, containers } = scanLine(`${this.head}<`, 0, this.previous);
    if (kind === 'code' || kind === 'fenceStart' || this.openTicks > 0 || this.tail.endsWith('\\')) return 'literal';
    if (this.head.trim() === '') return 'lineStart';
    if (SENTENCE_END.test(this.tail)) return 'sentenceStart';
    return kind === 'text' && containers.length === 0 ? 'prose' : 'markedLine';
  }

  private read(): void {
    const unread = this.unread.take();
    const [rest = '', ...lines] = unread.split('\n');
    this.tail = (this.tail + unread).slice(-TAIL_LENGTH);
    this.extendLine(rest);
    for (const line of lines) {
      this.previous = scanLine(this.line.replace(/\r$/, ''), 0, this.previous);
      this.line = this.head = '';
      this.openTicks = 0;
      this.extendLine(line);
    }
  }

  private extendLine(text: string): void {
    this.line += text;
    this.head += text.slice(0, HEAD_LENGTH - this.head.length);
    for (const [, escape, ticks = ''] of text.matchAll(/(\\?)(`+)/g)) {
      if (this.openTicks === 0) this.openTicks = ticks.length - (escape ? 1 : 0);
      else if (this.openTicks === ticks.length) this.openTicks = 0;
    }
  }
}
