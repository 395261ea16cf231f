import { charAt } from '../../markdown/parse/characters.js';
import { textOf, type Content, type InlineNode, type Style, type Writer } from '../../model/index.js';
import { isLink, Page, type Mark } from '../page.js';
import { pageWriter } from '../pageWriter.js';
import { ZERO_WIDTH_SPACE } from '../text.js';
import type { Delimiters, MarksDialect } from './dialect.js';
import { padClosers, padOpeners } from './padding.js';

/** Writes text whose formatting is characters in it, such as `*bold*`. */
export const marksWriter = (dialect: MarksDialect): Writer<Content> => pageWriter(() => new MarksPage(dialect));

export const PLAIN: MarksDialect = { quote: 'nested', bullets: ['•', '◦'] };

/** Writes text with no markup at all. */
export const plainWriter = marksWriter(PLAIN);

type Pair = Delimiters & Mark;

class MarksPage extends Page<Pair> {
  /** A bare address, held back until it is known what touches it. */
  private address: { readonly url: string; readonly marked: boolean; next: string } | undefined;
  private isAfterCode = false;

  constructor(readonly layout: MarksDialect) {
    super();
  }

  styleMark(style: Style): Pair | undefined {
    return this.layout.styles?.[style];
  }

  linkMark(url: string, label: readonly InlineNode[]): Pair | undefined {
    const delimiters = this.layout.link?.(url, textOf(label));
    return delimiters && { ...delimiters, isLink: true };
  }

  code(code: string): void {
    const written = code.trim() === '' ? undefined : this.layout.code?.(code);
    if (written) this.put(written.text, written.unstyled ? this.marks.filter(isLink) : this.marks, true);
    else this.plain(code);
  }

  codeBlock(code: string, language: string): void {
    this.lines(this.layout.codeBlock?.(code, language) ?? code);
  }

  url(url: string): void {
    const { layout, marks } = this;
    if (marks.some(isLink)) return this.plain(url);
    if (!layout.url) return this.put(url, marks);
    const marked = marks.length > 0;
    this.prepare(layout.url(url, '', marked), marks);
    this.writeAddress();
    this.address = { url, marked, next: '' };
  }

  override raw(text: string): void {
    if (!this.address) return super.raw(text);
    const end = text.search(/\s/);
    this.address.next += end < 0 ? text : text.slice(0, end);
    if (end < 0) return;
    this.writeAddress();
    super.raw(text.slice(end));
  }

  override endLine(): void {
    super.endLine();
    this.writeAddress();
    this.isAfterCode = false;
  }

  protected words(text: string): void {
    const { autolink } = this.layout;
    if (!autolink || text.search(autolink) < 0 || this.marks.some(isLink)) return this.escaped(text);
    for (const [index, part] of text.split(autolink).entries()) {
      if (index % 2 === 1) this.url(part);
      else if (part !== '') this.escaped(part);
    }
  }

  private escaped(text: string): void {
    const { layout, marks, last } = this;
    const position = { lineStart: last === '', marked: marks.length > 0, inLink: marks.some(isLink) };
    this.trimmed(text, (words) => this.put(layout.escape?.(words, position) ?? words, marks));
  }

  /** Closes marks just before the text `next`, if that touches them. */
  protected close(kept: number, next = ''): void {
    const outermost = this.open[kept];
    let closers = '';
    while (this.open.length > kept) closers += this.open.pop()?.close;
    this.raw(next === '' || outermost?.isLink ? closers : padClosers(this.layout, this.last, closers, next));
  }

  private writeAddress(): void {
    const { address, layout } = this;
    this.address = undefined;
    if (address && layout.url) this.raw(layout.url(address.url, address.next, address.marked));
  }

  private put(text: string, marks: readonly Pair[], isCode = false): void {
    this.prepare(text, marks, isCode);
    this.raw(text);
  }

  /** Closes and opens whatever it takes for text to have `marks`. `isCode` says that it brings marks of its own. */
  private prepare(text: string, marks: readonly Pair[], isCode = false): void {
    const { open, space, last } = this;
    const kept = this.shared(marks);
    const closes = kept < open.length;
    const opens = kept < marks.length || isCode;
    if (closes) this.close(kept, space !== '' ? '' : opens ? ZERO_WIDTH_SPACE : text);

    let openers = '';
    for (const mark of opens ? marks.slice(kept) : []) {
      open.push(mark);
      openers += mark.open;
    }
    if (opens && space === '' && last !== '') {
      // A link works whatever it touches.
      const dialect = marks[kept]?.isLink ? {} : this.layout;
      openers = padOpeners(dialect, closes ? undefined : last, openers, text);
      openers = this.layout.touching?.(openers) ?? openers;
    } else if (
      this.isAfterCode &&
      !closes &&
      space === '' &&
      this.layout.padding?.(charAt(text, 0), '`') === 'outside'
    ) {
      openers = ZERO_WIDTH_SPACE;
    }
    this.raw(space + openers);
    this.isAfterCode = isCode;
    this.space = '';
    this.last = text;
  }
}
