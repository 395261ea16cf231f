import { decodeHTMLStrict } from 'entities/decode';
import { TARGET } from '../markdown/parse/inlineSyntax.js';
import { findSpans } from '../markdown/parse/spans.js';
import type { Span, Style } from '../markdown/parse/spans.js';
import { cleanText } from './cleanText.js';
import type { Markup } from './dialect.js';
import type { Page } from './page.js';

/** Writes the inline Markdown of a paragraph, heading or cell. Each line break is written as `lineBreak`. */
export function writeInline(page: Page, source: string, lineBreak = '\n'): void {
  const text = source.includes('\t') ? source.replaceAll('\t', ' ') : source;
  const writer = new InlineWriter(page, text, lineBreak);
  for (const span of findSpans(text, 0, true).spans) writer.write(span);
  writer.end();
}

/** Runs `write` with a style in force. */
export function styled(page: Page, style: Style, write: () => void): void {
  const markup = styleToAdd(page, style);
  if (markup) page.marks.push(markup);
  write();
  if (markup) page.marks.pop();
}

function styleToAdd({ dialect, marks }: Page, style: Style): Markup | undefined {
  const markup = dialect.styles?.[style];
  return markup && !marks.includes(markup) ? markup : undefined;
}

const decode = (entity: string): string => cleanText(decodeHTMLStrict(entity)).replace(/[\t\n\r]/, ' ');
const isUrl = (text: string): boolean => /^https?:\/\/[^\s<>]+$/.test(text);

function addressOf(text: string, { to }: Span): string {
  TARGET.lastIndex = to + 1;
  const [, inBrackets, bare] = TARGET.exec(text) ?? [];
  return (inBrackets ?? bare ?? '').replace(/\\([!-/:-@[-`{-~])|&#?\w+;/g, (all, char?: string) => char ?? decode(all));
}

/** A span whose content is being written, with the mark that it added, or the address to write after it. */
interface Entered {
  readonly span: Span;
  readonly markup: Markup | undefined;
  readonly address: string;
  readonly inLink: boolean;
  readonly outer: Entered | undefined;
}

/** Takes a text's spans in order of their starts, and writes them with the text between. */
class InlineWriter {
  private at = 0;
  private entered: Entered | undefined;
  /** Text is gathered up to the next change of marks, so that an escape cannot hide a word from the dialect. */
  private gathered = '';

  constructor(
    private readonly page: Page,
    private readonly text: string,
    private readonly lineBreak: string,
  ) {}

  write(span: Span): void {
    this.advanceTo(span.start);
    const { kind } = span;
    if (kind === 'bold' || kind === 'italic' || kind === 'strike') this.enter(span, styleToAdd(this.page, kind));
    else if (kind === 'link' || kind === 'image') this.enterLink(span);
    else if (kind !== 'brackets') this.writeWhole(span);
  }

  end(): void {
    this.advanceTo(this.text.length);
    this.flush();
  }

  private writeWhole({ kind, from, to, end }: Span): void {
    const { page, text, lineBreak } = this;
    const content = text.slice(from, to);
    this.at = end;
    if (kind === 'code') {
      this.flush();
      page.code(content.includes('\n') ? content.replaceAll('\n', ' ') : content);
    } else if (isUrl(content)) {
      this.flush();
      page.url(content, text.charAt(end));
    } else {
      this.gathered +=
        kind === 'entity' ? decode(content) : kind === 'lineBreak' ? lineBreak : content.replaceAll('\n', lineBreak);
    }
  }

  private enterLink(span: Span): void {
    const label = this.text.slice(span.from, span.to).trim();
    const inLink = this.entered?.inLink === true;
    // An image inside a link is only its label.
    const address = inLink && label !== '' ? '' : addressOf(this.text, span);
    const isSame = label === address || `mailto:${label}` === address;
    const markup = label === '' || isSame || inLink ? undefined : this.page.dialect.link?.(address, label);
    this.enter(span, markup, markup || isSame ? '' : address, true);
  }

  private enter(span: Span, markup: Markup | undefined, address = '', inLink = this.entered?.inLink === true): void {
    if (markup) {
      this.flush();
      this.page.marks.push(markup);
    }
    this.entered = { span, markup, address, inLink, outer: this.entered };
    this.at = span.from;
  }

  /** Gathers the text up to an index, and leaves the spans that end on the way. */
  private advanceTo(index: number): void {
    while (this.entered && this.entered.span.end <= index) {
      const { span, markup, address, outer } = this.entered;
      this.gather(span.to);
      if (markup || address !== '') this.flush();
      if (markup) this.page.marks.pop();
      if (address !== '') this.writeAddress(address, span.from < span.to);
      this.at = span.end;
      this.entered = outer;
    }
    this.gather(index);
  }

  /** Keeps the target of a link that the platform cannot show as one. */
  private writeAddress(address: string, afterLabel: boolean): void {
    const { page } = this;
    if (afterLabel) page.plain(' (');
    if (isUrl(address)) page.url(address);
    else page.plain(address);
    if (afterLabel) page.plain(')');
  }

  private gather(to: number): void {
    if (to === this.at) return;
    const more = this.text.slice(this.at, to);
    this.gathered += more.includes('\n') ? more.replace(/\\?\n/g, this.lineBreak) : more;
    this.at = to;
  }

  private flush(): void {
    if (this.gathered !== '') this.page.plain(this.gathered);
    this.gathered = '';
  }
}
