import { decodeHTMLStrict } from 'entities/decode';
import { TARGET } from '../markdown/inlineSyntax.js';
import { findSpans } from '../markdown/spans.js';
import type { Span, Style } from '../markdown/spans.js';
import { cleanText } from './cleanText.js';
import type { Markup } from './dialect.js';
import type { Page } from './page.js';

/** A span whose content is being written, with the mark that it added, or the address to write after it. */
interface Entered {
  readonly span: Span;
  readonly markup: Markup | undefined;
  readonly address: string;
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

function addressOf(text: string, { to }: Span): string {
  TARGET.lastIndex = to + 1;
  const [, inBrackets, bare] = TARGET.exec(text) ?? [];
  return (inBrackets ?? bare ?? '').replace(/\\([!-/:-@[-`{-~])|&#?\w+;/g, (all, char?: string) => char ?? decode(all));
}

/** Writes the inline Markdown of a paragraph, heading or cell. Each line break is written as `lineBreak`. */
export function writeInline(page: Page, source: string, lineBreak = '\n'): void {
  const text = source.includes('\t') ? source.replaceAll('\t', ' ') : source;
  const entered: Entered[] = [];
  let links = 0;
  let at = 0;
  // Text is gathered up to the next change of marks, so that an escape cannot hide a word from the dialect.
  let gathered = '';

  const gather = (to: number): void => {
    const more = text.slice(at, to);
    gathered += more.includes('\n') ? more.replace(/\\?\n/g, lineBreak) : more;
    at = to;
  };
  const flush = (): void => {
    if (gathered !== '') page.plain(gathered);
    gathered = '';
  };
  const enter = (span: Span, markup: Markup | undefined, address = ''): void => {
    if (markup) flush();
    if (markup) page.marks.push(markup);
    entered.push({ span, markup, address });
    at = span.from;
  };
  const leaveUpTo = (position: number): void => {
    for (let top = entered.at(-1); top && top.span.end <= position; top = entered.at(-1)) {
      gather(top.span.to);
      if (top.markup || top.address !== '') flush();
      if (top.markup) page.marks.pop();
      if (top.span.kind === 'link' || top.span.kind === 'image') links -= 1;
      if (top.address !== '') writeAddress(page, top.address, top.span.from < top.span.to);
      at = top.span.end;
      entered.pop();
    }
  };
  const enterLink = (span: Span): void => {
    const label = text.slice(span.from, span.to).trim();
    // An image inside a link is only its label.
    const address = links > 0 && label !== '' ? '' : addressOf(text, span);
    const isSame = label === address || `mailto:${label}` === address;
    const markup = label === '' || isSame || links > 0 ? undefined : page.dialect.link?.(address, label);
    links += 1;
    enter(span, markup, markup || isSame ? '' : address);
  };

  for (const span of findSpans(text, 0, true).spans) {
    leaveUpTo(span.start);
    gather(span.start);
    const { kind } = span;
    if (kind === 'bold' || kind === 'italic' || kind === 'strike') enter(span, styleToAdd(page, kind));
    else if (kind === 'link' || kind === 'image') enterLink(span);
    else if (kind !== 'brackets') {
      const content = text.slice(span.from, span.to);
      if (kind === 'entity') gathered += decode(content);
      else if (kind === 'lineBreak') gathered += lineBreak;
      else if (kind === 'code' || isUrl(content)) flush();
      else gathered += content.replaceAll('\n', lineBreak);
      if (kind === 'code') page.code(content.replaceAll('\n', ' '));
      else if (isUrl(content)) page.url(content, text.charAt(span.end));
      at = span.end;
    }
  }
  leaveUpTo(text.length);
  gather(text.length);
  flush();
}

const isUrl = (text: string): boolean => text[0] === 'h' && /^https?:\/\/[^\s<>]+$/.test(text);

/** Keeps the target of a link that the platform cannot show as one. */
function writeAddress(page: Page, address: string, afterLabel: boolean): void {
  if (afterLabel) page.plain(' (');
  if (isUrl(address)) page.url(address);
  else page.plain(address);
  if (afterLabel) page.plain(')');
}
