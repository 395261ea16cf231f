import {
  characterReference as reference,
  commonMark,
  endsAddress,
  keepAsText,
  linkWww,
  markdownLink,
  ZERO_WIDTH_SPACE,
} from '../../lib/render/index.js';
import type { MarksDialect, TextPosition } from '../../lib/render/index.js';

/** Markdown's marks, the start of a tag such as `<at>`, and the start of an emoji such as `:DONE:`. */
const MARKUP =
  /[<`~[\]\\]|&(?=#?\w+;)|(?<! )\*|\*(?! )|_(?<![\p{L}\p{N}]_)|_(?![\p{L}\p{N}])|(?<= )#(?=#*$)|:(?=\d*[a-z]\w*:)/giu;
/** A reference in what is taken for an address would show as written. */
const WWW = /(?<=\bwww)\./gi;
const UP_TO_REFERENCE = /(?<!\S)\S*&#/g;
const MENTION = /<(?=at\s)/gi;

/** Feishu documents character references, and not backslashes, as the way to show a mark. */
function escape(text: string, { lineStart, marked }: Partial<TextPosition> = {}): string {
  const escaped = text.replace(MARKUP, reference).replace(UP_TO_REFERENCE, (word) => word.replace(WWW, reference));
  return lineStart && !marked ? keepAsText(escaped) : escaped;
}

export const decodeReferences = (text: string): string =>
  text.replace(/&#(\d{2,3});/g, (_, code: string) => String.fromCharCode(Number(code)));

/** Breaks up a mention where a character reference would show as written. */
export const defuse = (text: string): string => text.replace(MENTION, `<${ZERO_WIDTH_SPACE}`);

/** Angle brackets might be read as a tag, so an address that cannot stand bare is its own label. */
function url(address: string, next: string, marked: boolean): string {
  const label = escape(address);
  const link = marked || label !== address || !endsAddress(next) ? markdownLink(address) : undefined;
  // Straight after `!`, a link would be an image.
  return (link ? ZERO_WIDTH_SPACE + link.open + label + link.close : label) + next;
}

/** The `markdown` element of a card. It never writes an image, which Feishu refuses unless it has been uploaded. */
export const dialect: MarksDialect = {
  ...commonMark({ inCode: defuse }),
  escape: linkWww(escape),
  url,
  quote: 'nested',
  headingLevels: 6,
  bullets: ['-'],
  gfm: true,
};
