import { decodeHTMLStrict } from 'entities/decode';
import { isPunctuation, isSpace } from '../../markdown/parse/characters.js';
import type { Layout } from '../page.js';
import { around, endsAddress, keepAsText, markdownLink, type MarksDialect, type TextPosition } from './dialect.js';
import { linkWww } from './linkWww.js';

/** The look back at letters comes after the `_`, or it would be made at every character. */
const MARKUP =
  /[`~]|\\(?![a-z\d\s])|(?<! )\*|\*(?! )|_(?<![\p{L}\p{N}]_)|_(?![\p{L}\p{N}])|(?<=\])[(:]|(?<= )#(?=#*$)/giu;
const ASCII_PUNCTUATION = /^[!-/:-@[-`{-~]$/;
const FENCED_CODE = /^(`{3,}).*\n[^]*?^\1$/gm;

/** What a platform makes of angle brackets. */
interface Tags {
  /** Keeps text from being read as a tag. By default every `<` becomes an entity. */
  readonly inText?: (text: string) => string;
  /** The same for code, where an entity would show as written. By default code is left as it is. */
  readonly inCode?: (code: string) => string;
}

const showEntity = (entity: string): string =>
  decodeHTMLStrict(entity) === entity ? entity : `&amp;${entity.slice(1)}`;

/** More backticks than any run of them in the code. */
const ticksFor = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** What `commonMark` has written, with `standIn` for each code block, in which nothing is markup. */
export const replaceCodeBlocks = (text: string, standIn: string): string => text.replace(FENCED_CODE, standIn);

/** The marks, code and escapes of standard Markdown. A dialect adds how it sets out blocks. */
export function commonMark({
  inText = (text) => text.replaceAll('<', '&lt;'),
  inCode = (code) => code,
}: Tags = {}): Required<Omit<MarksDialect, keyof Layout | 'touching' | 'autolink'>> {
  function escape(text: string, { lineStart, marked }: Partial<TextPosition> = {}): string {
    const literal = text.includes('&') ? text.replace(/&#?\w+;/g, showEntity) : text;
    const escaped = inText(literal).replace(MARKUP, '\\$&');
    // A bracket could end a link's label.
    if (marked) return escaped.replace(/(?<!\\)\]|\[/g, '\\$&');
    return lineStart ? keepAsText(escaped) : escaped;
  }

  return {
    styles: { bold: around('**'), italic: around('*'), strike: around('~~') },
    link: markdownLink,
    code(code) {
      const ticks = ticksFor(code, 1);
      const space = /^[` ]|[` ]$/.test(code) ? ' ' : '';
      return { text: ticks + space + inCode(code) + space + ticks };
    },
    codeBlock: (code, language) => `${ticksFor(code, 3)}${language}\n${inCode(code)}\n${ticksFor(code, 3)}`,
    escape: linkWww(escape),
    url: (url, next, marked) => (!marked && endsAddress(next) && escape(url) === url ? url : `<${url}>`) + next,
    // CommonMark ignores a mark between punctuation and a letter, which is common in Chinese and Japanese.
    // Outside the mark, some readers take only ASCII for punctuation.
    padding: (outside, inside) =>
      isPunctuation(inside) && !isSpace(outside) && !ASCII_PUNCTUATION.test(outside) ? 'inside' : undefined,
  };
}
