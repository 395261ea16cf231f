/** The nodes of the spans that hold no further markup. */
import { decodeHTMLStrict } from 'entities/decode';
import type { Formula, InlineNode } from '../../model/index.js';
import type { SpanKind } from '../parse/span.js';
import { delimiterOf } from '../tex/divide.js';
import { texToParts } from '../tex/texToUnicode.js';
import { cleanText } from './cleanText.js';

export const decode = (entity: string): string => cleanText(decodeHTMLStrict(entity)).replace(/[\t\n\r]/, ' ');
export const decodeAll = (text: string): string => text.replace(/&#?\w+;/g, decode);

/** A link's destination, without its escapes and entities. */
export const decodeAddress = (written: string): string =>
  written.replace(/\\([!-/:-@[-`{-~])|&#?\w+;/g, (all, char?: string) => char ?? decode(all));

/** An address as text, or as a link to itself if it is on the web. */
export const addressNode = (url: string): InlineNode =>
  /^https?:\/\/[^\s<>]+$/.test(url) ? { type: 'url', url } : url;

/** `www.example.com` and `pat@example.com` lack their scheme. */
export const completeAddress = (written: string): string =>
  written.startsWith('www.') ? `http://${written}` : written.includes(':') ? written : `mailto:${written}`;

export function nodeOf(kind: SpanKind, content: string): InlineNode {
  switch (kind) {
    case 'code':
      return { type: 'code', text: content.includes('\n') ? content.replaceAll('\n', ' ') : content };
    case 'entity':
      return decode(content);
    default:
      return content;
  }
}

/** Markdown's bold, written inside `\text{…}`. */
const BOLD_TEXT = /(?<=\\text\{)\*\*([^{}*]+)\*\*(?=\})/g;

export function formulaOf(source: string): Formula {
  const delimiter = delimiterOf(source);
  const tex = source.slice(delimiter.length, source.length - delimiter.length).trim();
  const display = delimiter === '$$' || delimiter === '\\[' || source.startsWith('\\begin');
  const parts = texToParts(tex.replace(BOLD_TEXT, '$1')) ?? [];
  // A formula that shows nothing would lose its characters.
  const formula: Formula = { type: 'math', tex, unicode: parts.join('') || undefined, display, source };
  return parts.length > 1 ? { ...formula, boxed: parts.map(boldIfBoxed) } : formula;
}

const boldIfBoxed = (part: string, index: number): InlineNode =>
  index % 2 === 1 ? { type: 'bold', children: [part] } : part;
