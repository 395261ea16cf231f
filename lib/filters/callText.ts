import { MAX_HELD } from './tagScanner.js';

/** What the arguments of a call begin with: JSON, more tags, or the name of a function. */
const ARGUMENTS = /^\s*(?:$|[{[\]<]|\w+[\r\n<({[]|\w+_|[a-z]\w*[.:-])/;
const INNER_TAG = /^<(\/?)((?:｜\w+｜ )?[\p{L}｜][^\s=>]*)[^>]*?(\/?)>$/u;
const MAX_TAG = 240;
const MAX_DEPTH = 32;
/** Where a sentence would have a tag, and a template would not. */
const IN_SENTENCE = /(?:[\s(][`"']|[\p{L},] |[:：]\s+)$/u;

/** What the last characters were, which decides whether prose may begin with the next. */
type Latest = 'arguments' | 'wholeValue' | 'quotedCloser';

/**
 * Follows the text after the opener of a call or a result, to tell where its arguments end in case no closer comes.
 * They seem to end after a whole value, such as `{"a": 1}` or `<a>1</a>`, or at a blank line. What follows is held as
 * prose, and is arguments after all if it closes something that they left open.
 */
export class CallText {
  private text = '';
  private tail = '';
  /** It is `sure` if it follows arguments that left nothing open. */
  private prose: { readonly at: number; readonly isSure: boolean } | undefined;
  private latest: Latest = 'arguments';
  private lineBreaks = 0;
  private brackets = 0;
  private string: 'outside' | 'inside' | 'escaped' = 'outside';
  private readonly elements: string[] = [];
  private innerTag = '';
  private readonly isProgram: boolean;
  /** As in `<tool_result> Sunny </tool_result>`. */
  private readonly isPadded: boolean;
  /** Whether the opener is followed by what could be arguments. */
  readonly hasArguments: boolean;
  /** Whether none of it has been forgotten. */
  isWhole = true;

  constructor(firstWord: string, mayBeProgram: boolean) {
    this.isProgram = mayBeProgram && /^[^\s{[<]/.test(firstWord);
    this.isPadded = firstWord.startsWith(' ');
    this.hasArguments = this.isProgram || ARGUMENTS.test(firstWord);
    if (!this.hasArguments) this.prose = { at: 0, isSure: true };
  }

  get hasProse(): boolean {
    return this.prose !== undefined;
  }

  get hasSureProse(): boolean {
    return this.prose?.isSure === true;
  }

  get isTooLong(): boolean {
    return this.text.length > MAX_HELD;
  }

  /** Whether a closer here is part of a value or of the prose: `{"a": "end with </tool_call>"}`. */
  get quotesCloser(): boolean {
    if (this.isPadded && this.tail.endsWith(' ') && this.string === 'outside') return false;
    return this.string !== 'outside' || ((this.hasProse || this.elements.length > 0) && IN_SENTENCE.test(this.tail));
  }

  /** The arguments, and the prose after them. */
  split(): [string, string] {
    const { at = this.text.length } = this.prose ?? {};
    return [this.text.slice(0, at), this.text.slice(at)];
  }

  add(text: string): void {
    if (this.isProgram) return;
    for (let at = 0; at < text.length; at += 1) this.read(text.charAt(at));
  }

  /** A token between the parts of a call. Its brackets open nothing. */
  addToken(token: string): void {
    this.append(token);
  }

  /** If the string around this closer never ends, it was the real one and prose follows. */
  addQuotedCloser(closer: string): void {
    this.append(closer);
    this.latest = 'quotedCloser';
  }

  private append(text: string): void {
    this.text += text;
    this.tail = (this.tail + text).slice(-4);
    // A value this long is a file or the like, and no example.
    if (this.isTooLong && !this.hasSureProse) [this.text, this.prose, this.isWhole] = ['', undefined, false];
  }

  private read(char: string): void {
    const isSpace = char.trim() === '';
    if (!isSpace && !this.prose && this.beginsProse(char)) {
      const isSure = this.latest === 'wholeValue' && this.brackets === 0 && this.elements.length === 0;
      this.prose = { at: this.text.length, isSure };
    }
    this.append(char);
    this.lineBreaks = isSpace ? this.lineBreaks + (char === '\n' ? 1 : 0) : 0;
    if (this.hasSureProse) return;
    if (this.brackets > 0) return this.readBracketed(char);
    if (char === '<' || this.innerTag !== '') return this.readTag(char);
    if (this.elements.length === 0 && !this.prose && '{[('.includes(char))
      [this.brackets, this.latest] = [1, 'arguments'];
  }

  private beginsProse(char: string): boolean {
    if (this.innerTag !== '') return false;
    if (this.latest === 'quotedCloser') return true;
    if (this.lineBreaks > 1) return !'<{'.includes(char);
    return this.latest === 'wholeValue' && !'<{[]},;`'.includes(char);
  }

  private readBracketed(char: string): void {
    if (this.string === 'escaped') this.string = 'inside';
    else if (this.string === 'inside') this.string = char === '\\' ? 'escaped' : char === '"' ? 'outside' : 'inside';
    else if (char === '"') this.string = 'inside';
    else if ('{[('.includes(char)) this.brackets += 1;
    else if ('}])'.includes(char) && --this.brackets === 0) this.endValue();
  }

  private readTag(char: string): void {
    const tag = char === '<' ? char : this.innerTag + char;
    this.innerTag = char === '>' || char === '\n' || tag.length > MAX_TAG ? '' : tag;
    const [, closes, name, isEmpty] = (char === '>' && INNER_TAG.exec(tag)) || [];
    if (name === undefined) return;
    const depth = this.elements.lastIndexOf(name);
    if (closes && depth >= 0) {
      this.elements.length = depth;
      this.endValue();
    } else if (!this.prose) {
      this.latest = closes || isEmpty ? 'wholeValue' : 'arguments';
      if (this.latest === 'arguments' && this.elements.length < MAX_DEPTH) this.elements.push(name);
    }
  }

  private endValue(): void {
    [this.latest, this.prose] = ['wholeValue', undefined];
  }
}
