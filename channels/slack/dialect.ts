import { decodeHTMLStrict } from 'entities/decode';
import { around, isPunctuation, isSpace, keepAsText, markdownLink, ZERO_WIDTH_SPACE } from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

const MARKUP =
  /[`~]|\\(?![a-z\d\s])|(?<! )\*|\*(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=\])[(:]|(?<= )#(?=#*$)/giu;
/** A whole mention, unlike the start of `List<@NonNull String>`. */
const PING = /<(?=(?:!(?:channel|here|everyone|group)|@[\w.-]{1,80})[|>]|!subteam\^)/gi;
/** Channel links and dates notify nobody, and are left to work. */
const ANGLE = /<(?! |#[CG][A-Z\d]+[|>]|!date\^\d+\^[^<>^|]+\|)/g;
const ASCII_PUNCTUATION = /^[!-/:-@[-`{-~]$/;
/** An address takes in all that touches it, but for closing punctuation. */
const ENDS_AN_ADDRESS = /^[.,:;!?)]*$/;

function escape(text: string, { lineStart, marked }: Partial<TextPosition> = {}): string {
  const escaped = text
    .replace(/&#?\w+;/g, (entity) => (decodeHTMLStrict(entity) === entity ? entity : `&amp;${entity.slice(1)}`))
    .replace(text.includes('>') ? ANGLE : /^<(?! )|<(?![ a-z])/g, '&lt;')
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
  url: (url, next, marked) => (!marked && ENDS_AN_ADDRESS.test(next) && escape(url) === url ? url : `<${url}>`) + next,
  // CommonMark ignores a mark between punctuation and a letter, which is common in Chinese and Japanese.
  // Outside the mark, Slack takes only ASCII for punctuation.
  padding: (outside, inside) =>
    isPunctuation(inside) && !isSpace(outside) && !ASCII_PUNCTUATION.test(outside) ? 'inside' : undefined,
  quote: 'nested',
  headingLevels: 6,
  bullets: ['-'],
  gfm: true,
};
