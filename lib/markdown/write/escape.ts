/** A bullet, a heading, a quote, a fence, an underline or delimiter row, or a rule. */
const BLOCK_START =
  /^(?:[-+*](?:\s|$)|#{1,6}(?:\s|$)|>|`{3,}[^`]*$|~{3}|[-=|:][-=|: \t]*$|([*_])(?:[ \t]*\1){2}(?:\1|[ \t])*$)/;
/** The first character, or all of a fence, since the rest of it could open a code span or strike text out. */
const FIRST_MARK = /^.|(?<=`)`|(?<=~)~/gy;
const NUMBER = /^(\d{1,9})([.)](?:\s|$))/;

/** Keeps a later line of a paragraph from beginning a block. Unlike an escape, indentation also works in a code span. */
export const keepInParagraph = (text: string): string =>
  BLOCK_START.test(text) || NUMBER.test(text) ? `    ${text}` : text;

/** A number other than 1 begins no list straight after a paragraph, but does at the start of a message. */
export const escapeNumber = (text: string): string => (NUMBER.test(text) ? text.replace(NUMBER, '$1\\$2') : text);

/** Keeps text that a cut has put on a line of its own from being read as a list, heading or other block. */
export const keepAsText = (text: string): string =>
  BLOCK_START.test(text) ? text.replace(FIRST_MARK, '\\$&') : escapeNumber(text).replace(/^•(?=\s|$)/, '&bull;');

const MARKS = /[\\`*~[<]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\{(?= *")/gu;
/** A word with one of these may pass for a path, a pattern or JSON, where a backslash is shown and escapes nothing. */
export const LIKE_CODE = /[\\^$%/{¯'"+|]|[:.~][*_~[\]<&`]|^HK|a-z|A-Z|0-9/;

export const entityOf = (char: string): string => `&#${char.charCodeAt(0)};`;

const escapeWord = (word: string): string =>
  word.replace(MARKS, LIKE_CODE.test(word) ? entityOf : (mark) => `\\${mark}`);

/** Markdown that shows `text` exactly. */
export const escapeMarkdown = (text: string): string => keepAsText(text.replace(/(?:\{ +|\S)+/g, escapeWord));
