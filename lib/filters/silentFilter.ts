import type { ReplyEvent, Signal } from '../model/index.js';
import { codeAt, hasCode, lastCodeOf } from '../support/fastStrings.js';
import type { Filter } from './filterReply.js';
import { asSilent } from './noAnswer.js';
import type { SilentToken, Spelling } from './silentToken.js';

/** Where the answer may be over. After `Reply with:`, a fence, or a line such as `OK`, the token is being shown. */
const ENDS_ANSWER = /(?:[^\s:：*`A-Z]\*{0,2} {0,2}\r?|[^\s:：*]\*{0,2} {0,2}\r?\n\r?|\n\r?\n\r?)\n$/;
const TAIL_LENGTH = 10;
const LINE_FEED = 0x0a;
const STAR = 0x2a;

/** Drops the stay-silent token where it is a whole text part, or its first or last line. */
export class SilentFilter implements Filter {
  /** What the text from here on may be. In the middle of a line, nothing. */
  private expected: Spelling | undefined;
  private held = '';
  /** The end of the text that has gone on. */
  private tail = '';
  private hasDropped = false;

  constructor(
    private readonly token: SilentToken,
    private readonly pass: (event: ReplyEvent) => void,
  ) {
    this.expected = token.alone;
  }

  text(text: string): void {
    const shown = this.expected || hasCode(text, LINE_FEED) ? this.read(text) : this.passOver(text);
    if (shown !== '') this.pass({ type: 'text_delta', text: shown });
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') {
      if (this.expected?.is(this.held)) this.hasDropped ||= this.expected === this.token.alone;
      else if (this.held !== '') this.pass({ type: 'text_delta', text: this.held });
      this.reset();
    }
    this.pass(this.hasDropped ? asSilent(event) : event);
  }

  holds(): boolean {
    return this.held !== '';
  }

  plainRoom(): number {
    return this.held !== '' || this.expected === this.token.alone ? 0 : Infinity;
  }

  cutShort(): void {
    if (!this.expected?.is(this.held)) this.held = '';
  }

  reset(): void {
    [this.expected, this.held, this.tail] = [this.token.alone, '', ''];
  }

  /** Gives the part of the text that can go on. */
  private read(text: string): string {
    let shown = '';
    for (let rest = text; rest !== '';) {
      if (this.expected) {
        rest = this.match(this.expected, rest);
        continue;
      }
      const line = rest.slice(0, rest.indexOf('\n') + 1 || undefined);
      rest = rest.slice(line.length);
      shown += this.passOver(line);
      if (line.endsWith('\n') && ENDS_ANSWER.test(this.tail)) this.expected = this.token.lastLine;
    }
    return shown;
  }

  private passOver(text: string): string {
    // What comes before a character other than white space or a star does not matter.
    this.tail = lastCodeOf(text) > STAR ? text : (this.tail + text).slice(-TAIL_LENGTH);
    return text;
  }

  /** Holds the text if it may be the token. Else gives it back, with what was held. */
  private match(expected: Spelling, text: string): string {
    const all = this.held + text;
    const first = codeAt(all, 0);
    // Every line comes here, and its first character rules most of them out.
    const isRuledOut = expected === this.token.lastLine && first !== STAR && first !== this.token.firstCode;
    this.held = !isRuledOut && expected.mayBe(all) ? all : '';
    if (this.held !== '') return '';
    const firstLine = expected === this.token.alone && this.token.firstLine.exec(all);
    if (firstLine) return all.slice(firstLine[0].length);
    this.expected = undefined;
    return all;
  }
}
