import { decodeHTMLStrict } from 'entities/decode';
import { around, isPunctuation, isSpace, keepAsText, markdownLink, ZERO_WIDTH_SPACE } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

const MARKUP =
  /[`~]|\\(?![a-z\d\s])|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])[(:]|(?<= )#(?=#*$)/giu;
const PING = /<(?=!(?:channel|here|everyone|group|subteam)|[@#][A-Z\d]{2})/gi;

function escape(text: string, { lineStart, marked }: TextPosition): string {
  const escaped = text
    .replace(/&#?\w+;/g, (entity) => (decodeHTMLStrict(entity) === entity ? entity : `&amp;${entity.slice(1)}`))
    .replace(text.includes('>') ? /<(?! )/g : /^<(?! )|<(?![ a-z])/g, '&lt;')
    .replace(MARKUP, '\\$&');
  // A bracket could end a link's label.
  if (marked) return escaped.replace(/(?<!\\)\]|\[/g, '\\$&');
  return lineStart ? keepAsText(escaped) : escaped;
}

/** An entity would show as written in code, so there a mention is broken up instead. */
const defuse = (code: string): string => code.replace(PING, `<${ZERO_WIDTH_SPACE}`);

/** More backticks than any run of them in the code. */
const ticksFor = (code: string, least: number): string =>
  '`'.repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** Standard Markdown, for `markdown_text`. */
export const dialect: MarksDialect = {
  styles: { bold: around('**'), italic: around('*'), strike: around('~~') },
  link: markdownLink,
  code(code) {
    const ticks = ticksFor(code, 1);
    const space = /^[` ]|[` ]$/.test(code) ? ' ' : '';
    return { text: ticks + space + defuse(code) + space + ticks };
  },
  codeBlock: (code, language) => `${ticksFor(code, 3)}${language}\n${defuse(code)}\n${ticksFor(code, 3)}`,
  escape,
  url: (url) => (escape(url, { lineStart: false, marked: false }) === url ? url : `<${url}>`),
  // CommonMark ignores a mark between punctuation and a letter, which is common in Chinese and Japanese.
  // Readers disagree on whether an emoji is punctuation.
  padding: (outside, inside) =>
    isPunctuation(inside) && !isSpace(outside) && (outside.length > 1 || !isPunctuation(outside))
      ? 'inside'
      : undefined,
  quote: 'nested',
  headingLevels: 6,
  bullets: ['-'],
  gfm: true,
};
