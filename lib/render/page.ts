import type { Entity, InlineNode, Style } from '../model/index.js';

/** How a platform sets out blocks. */
export interface Layout {
  /** The bullets, by depth. The last serves for all deeper ones. */
  readonly bullets: readonly [string, ...string[]];
  /** A `>` on each quoted line: `nested` among the list markers, or `flat`, once and before all of them. */
  readonly quote?: 'nested' | 'flat';
  /** A `>` would show inside a code block, so code interrupts a flat quote. */
  readonly unquotedCode?: boolean;
  /** How many levels of `#` headings there are. Deeper ones are bold. */
  readonly headingLevels?: number;
  /** It counts a list's items itself, from the first one's number, and only a blank line ends a list. */
  readonly numbersLists?: boolean;
  /** It reads GFM's blocks: tables, task lists, rules, and code and headings inside lists. */
  readonly gfm?: boolean;
  /**
   * It reads blocks as Markdown did before CommonMark. A table, and whatever follows a list or a quote, needs a blank line
   * before it. A list of the other kind needs two, and a list holds no table.
   */
  readonly classicBlocks?: boolean;
}

/** A style or a link, in whatever form a page writes it. */
export interface Mark {
  readonly isLink?: true;
}

/**
 * A message being written as lines of text. Marks open only when text comes, and close before trailing white space and
 * at each line's end, so none is ever empty or misplaced.
 */
export abstract class Page<M extends Mark = Mark> {
  text = '';
  /** The formatting beside the text, on a page that has it there. */
  readonly entities: Entity[] = [];
  /** What begins each further line. */
  indent = '';
  /** The marks that the next text should have, outermost first. */
  readonly marks: M[] = [];
  /** The marks that the last text had. */
  protected readonly open: M[] = [];
  /** White space held back, so that a mark can close before it. */
  protected space = '';
  /** The last text written on this line, or `''` at its start. */
  protected last = '';

  abstract readonly layout: Layout;
  /** Nothing, where the platform lacks the style or would refuse the link. */
  abstract styleMark(style: Style): M | undefined;
  abstract linkMark(url: string, label: readonly InlineNode[]): M | undefined;
  abstract code(code: string): void;
  abstract codeBlock(code: string, language: string): void;
  /** Writes a bare address. */
  abstract url(url: string): void;
  /** Writes text from within one line. */
  protected abstract words(text: string): void;
  /** Closes all but the first `kept` open marks. */
  protected abstract close(kept: number): void;

  /** Runs `write` inside a quote, for a page that does not show one by its `layout`. */
  quoted(write: () => void): void {
    write();
  }

  /** The text of a formula, changed so that none of it has to be set as code to keep it from being a command. */
  withoutCommands(text: string): string {
    return text;
  }

  /** Writes the platform's own syntax, such as a list marker. */
  raw(text: string): void {
    this.text += text;
  }

  /** Writes text that must show as it is. */
  plain(text: string): void {
    let from = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', from)) {
      this.words(text.slice(from, end));
      this.endLine();
      this.raw(`\n${this.indent}`);
      from = end + 1;
    }
    this.words(text.slice(from));
  }

  endLine(): void {
    if (this.open.length > 0) this.close(0);
    this.space = '';
    this.last = '';
  }

  /** Writes lines that need no escapes, each after `indent`. */
  protected lines(text: string): void {
    this.raw(this.indent === '' ? text : text.replaceAll('\n', `\n${this.indent}`));
  }

  /** Holds back the white space around some text, and has `write` write the rest. */
  protected trimmed(text: string, write: (words: string) => void): void {
    const trimmed = text.trimEnd();
    const words = trimmed.trimStart();
    if (this.last !== '') this.space += words === '' ? text : trimmed.slice(0, trimmed.length - words.length);
    if (words === '') return;
    write(words);
    this.space = text.slice(trimmed.length);
  }

  /** How many of the open marks can stay open for text that has `marks`. */
  protected shared(marks: readonly M[]): number {
    let kept = 0;
    while (kept < this.open.length && this.open[kept] === marks[kept]) kept += 1;
    return kept;
  }
}

export const isLink = (mark: Mark): boolean => mark.isLink === true;
