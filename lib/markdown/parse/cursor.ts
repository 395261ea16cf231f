import { codeAt, lastCodeOf, lengthOf, slice } from '../../support/fastStrings.js';
import { CODE_INDENT, RULE } from './blockSyntax.js';

const SPACE = 32;
const TAB = 9;
const BULLET = 0x2022;
const LAST_ASCII = 0x7f;
const TAB_STOP = 4;

const nextColumn = (column: number, code: number): number =>
  code === TAB ? column + TAB_STOP - (column % TAB_STOP) : column + 1;

/** Walks along the start of a line, counting columns as CommonMark does. It always rests after white space. */
export class Cursor {
  at = 0;
  column = 0;
  /** The column at which the content of the containers passed so far begins. */
  margin = 0;
  /** The character here if it is ASCII or `•`, as all block markers are, and else `''`. */
  char = '';
  private readonly length: number;

  constructor(readonly text: string) {
    this.length = lengthOf(text);
    this.skip(0);
  }

  get indent(): number {
    return this.column - this.margin;
  }

  get atEnd(): boolean {
    return this.at === this.length;
  }

  get isAtRule(): boolean {
    // Most lines that begin like one are list items, and their last character tells so at once.
    const last = lastCodeOf(this.text);
    return (last <= SPACE || last === codeAt(this.text, this.at)) && this.sees(RULE);
  }

  /** Applies a sticky pattern here, without moving. */
  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? slice(this.text, this.at, pattern.lastIndex) : undefined;
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Whether a space follows the character here, as it does a bullet. */
  get isSpaced(): boolean {
    return codeAt(this.text, this.at + 1) === SPACE;
  }

  /** Passes a `>`, which owns one column of the white space after it. */
  enterQuote(): void {
    const edge = this.column + 1;
    this.skip(1);
    this.margin = Math.min(this.column, edge + 1);
  }

  /** Passes a list marker and the space after it, of whatever kind, and returns the width of its item. */
  enterItem(marker: string): number {
    const outer = this.margin;
    const length = lengthOf(marker);
    const edge = this.column + length;
    this.skip(length + (codeAt(this.text, this.at + length) > LAST_ASCII ? 1 : 0));
    // After five or more spaces comes indented code, and the marker owns only the first.
    this.margin = this.atEnd || this.column - edge > CODE_INDENT ? edge + 1 : this.column;
    return this.margin - outer;
  }

  private skip(length: number): void {
    const { text } = this;
    let at = this.at + length;
    let column = this.column + length;
    let code = 0;
    for (; at < this.length; at += 1) {
      code = codeAt(text, at);
      if (code !== SPACE && code !== TAB) break;
      column = nextColumn(column, code);
    }
    this.at = at;
    this.column = column;
    this.char = (code > SPACE && code <= LAST_ASCII) || code === BULLET ? String.fromCharCode(code) : '';
  }
}

/** Drops up to `columns` from the first `length` characters of a line. What is left of a tab becomes spaces. */
export function dropColumns(text: string, columns: number, length: number): string {
  let at = 0;
  let column = 0;
  for (; at < length && column < columns; at += 1) column = nextColumn(column, codeAt(text, at));
  return (column > columns ? ' '.repeat(column - columns) : '') + slice(text, at);
}
