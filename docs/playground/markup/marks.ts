import type { Content } from 'rxjs-reply';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { withLinks } from './links.js';

const TAGS: Readonly<Record<string, string>> = { '*': 'strong', _: 'em', '~': 's', '`': 'code' };

const FENCED = /```([^]+?)```/;
const QUOTE = /(^>(?: .*|$)(?:\n>(?: .*|$))*)/m;
/** WhatsApp publishes no grammar. Here a mark counts at the edge of a word, on one line and tight against its text. */
const MARKED = /(?<![\p{L}\p{N}\u2060])([*_~`])(?![\s\u200b]|\1)(.+?)(?<![\s\u200b])\1(?![\p{L}\p{N}\u2060])/gu;

/** WhatsApp's marks. */
export const drawMarks = ({ text }: Content): Child[] =>
  text.split(FENCED).flatMap((part, index) => (index % 2 === 1 ? monospace(part) : prose(part)));

const monospace = (code: string): Child =>
  code.includes('\n') ? element('pre', '', code.replaceAll(/^\n|\n$/g, '')) : element('code', '', code);

const prose = (text: string): Child[] =>
  text
    .split(QUOTE)
    .flatMap((part, index) =>
      index % 2 === 1 ? element('blockquote', '', ...lines(part.replaceAll(/^> ?/gm, ''))) : lines(part),
    );

const lines = (text: string): Child[] => inline(text.replaceAll(/^[-*] /gm, '• '));

function inline(text: string): Child[] {
  const drawn: Child[] = [];
  let at = 0;
  for (const { 0: whole, 1: mark = '', 2: inside = '', index } of text.matchAll(MARKED)) {
    drawn.push(...withLinks(text.slice(at, index)));
    drawn.push(element(TAGS[mark] ?? 'span', '', ...(mark === '`' ? [inside] : inline(inside))));
    at = index + whole.length;
  }
  return [...drawn, ...withLinks(text.slice(at))];
}
