/** The nodes of the spans that hold no further markup. */
import { decodeHTMLStrict } from 'entities/decode';
import type { Formula, InlineNode } from '../../model/index.js';
import type { SpanKind } from '../parse/span.js';
import { delimiterOf } from '../tex/divide.js';
import { texToUnicode } from '../tex/texToUnicode.js';
import { cleanText } from './cleanText.js';

export const decode = (entity: string): string => cleanText(decodeHTMLStrict(entity)).replace(/[\t\n\r]/, ' ');
export const decodeAll = (text: string): string => text.replace(/&#?\w+;/g, decode);

/** An address as text, or as a link to itself if it is on the web. */
export const addressNode = (url: string): InlineNode =>
  /^https?:\/\/[^\s<>]+$/.test(url) ? { type: 'url', url } : url;

export function nodeOf(kind: SpanKind, content: string): InlineNode {
  switch (kind) {
    case 'code':
      return { type: 'code', text: content.includes('\n') ? onOneLine(content) : content };
    case 'entity':
      return decode(content);
    case 'lineBreak':
      return '\n';
    case 'url':
    case 'autolink':
      return addressNode(content);
    case 'note':
      return content.replace(/^\[\^?(.*)\]:?$/, '[$1]');
    case 'alert':
      return {
        type: 'bold',
        children: [`${content.charAt(2).toUpperCase()}${content.slice(3, content.indexOf(']')).toLowerCase()}:`],
      };
    default:
      return content;
  }
}

/** Like spaces, line breaks just inside both ends of a code span are padding. */
const onOneLine = (code: string): string => code.replace(/^\n([^]+)\n$/, '$1').replaceAll('\n', ' ');

/** Markdown's bold, written inside `\text{…}`. */
const BOLD_TEXT = /(?<=\\text\{)\*\*([^{}*]+)\*\*(?=\})/g;

/** The formulas of one message by their source, since each of its drafts may read them again. */
export type Formulas = Map<string, Formula>;

export function formulaOf(source: string, known: Formulas): Formula {
  let formula = known.get(source);
  if (!formula) known.set(source, (formula = readFormula(source)));
  return formula;
}

function readFormula(source: string): Formula {
  const delimiter = delimiterOf(source);
  const tex = source.slice(delimiter.length, source.length - delimiter.length).trim();
  const display = delimiter === '$$' || delimiter === '\\[' || source.startsWith('\\begin');
  // A formula that shows nothing would lose its characters.
  return { type: 'math', tex, unicode: texToUnicode(tex.replace(BOLD_TEXT, '$1')) || undefined, display, source };
}

/** The text of `<sub>` or `<sup>`, as TeX would have it. Words are only small print, and a sign or `[1]` needs no mark. */
export function scriptOf(mark: '_' | '^', text: string): string {
  if (/\p{L}{2} \p{L}{2}|^\[.*\]$|^[^\p{L}\p{N}+−-]+$/u.test(text)) return text;
  const converted = /[\\{}$%&#^_~]/.test(text)
    ? undefined
    : texToUnicode(`x${mark}{${text.replace(/[０-９]/g, (wide) => wide.normalize('NFKC'))}}`);
  return converted?.slice(1) ?? `${mark}(${text})`;
}
