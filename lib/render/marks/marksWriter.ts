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
export const plainWriter = /* @__PURE__ */ marksWriter(PLAIN);

type Pair = Delimiters & Mark;

class MarksPage extends Page<Pair> {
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

  url(url: string, next: string): void {
    this.put(this.layout.url?.(url, next) ?? url, this.marks);
  }

  protected words(text: string): void {
    const { layout, marks, last } = this;
    const position = { lineStart: last === '', marked: marks.length > 0 };
    this.trimmed(text, (words) => this.put(layout.escape?.(words, position) ?? words, marks));
  }

  /** Closes marks just before the text `next`, if that touches them. */
  protected close(kept: number, next = ''): void {
    const outermost = this.open[kept];
    let closers = '';
    while (this.open.length > kept) closers += this.open.pop()?.close;
    this.raw(next === '' || outermost?.isLink ? closers : padClosers(this.layout, this.last, closers, next));
  }

  /** Writes text under `marks`, closing and opening whatever that takes. `isCode` says that it brings marks of its own. */
  private put(text: string, marks: readonly Pair[], isCode = false): void {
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
    }
    this.raw(space + openers + text);
    this.space = '';
    this.last = text;
  }
}
