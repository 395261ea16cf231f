/** The shapes of CommonMark's and GFM's block markers. Each sticky pattern is tried where a line's content begins. */

export const LIST_MARKER = /(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/y;
/** Only a bullet or a `1.` with something after it begins a list in the middle of a paragraph. */
export const INTERRUPTING_MARKER = /(?:[-+*]|0{0,8}1[.)])(?=[ \t]+[^ \t])/y;
export const RULE = /([-*_])[ \t]*\1[ \t]*\1(?=(?:\1|[ \t])*$)/y;
export const UNDERLINE = /(?:-+|=+)(?=[ \t]*$)/y;
export const HEADING = /#{1,6}(?=[ \t]|$)/y;
export const FENCE_START = /`{3,}(?=[^`]*$)|~{3,}/y;
export const FENCE_END = /(?:`{3,}|~{3,})(?=[ \t]*$)/y;
export const TABLE_DELIMITER = /(?!-[ \t])[-|:][-|: \t]+$/y;

const PIPE = /(?<!\\)\|/;

/** The stretches of a table row between its pipes, with the empty ones outside a first and a last pipe. */
export const splitAtPipes = (row: string): string[] => row.split(PIPE);

export function cellsOf(row: string): string[] {
  const cells = splitAtPipes(row.trim());
  return cells.slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined);
}

export function beginsTable(header: string, delimiter: string): boolean {
  if (!header.includes('|')) return false;
  const columns = cellsOf(delimiter);
  const aligned = columns.length > 0 && columns.every((cell) => /^:?-+:?$/.test(cell.trim()));
  return aligned && columns.length === cellsOf(header).length;
}

const BLOCK_START = /^(?:[-+*](?:[ \t]|$)|#{1,6}(?:[ \t]|$)|>|`{3,}[^`]*$|~{3}|[-=|:][-=|: \t]*$|[*_][*_ \t]{2,}$)/;
const NUMBER = /^(\d{1,9})([.)](?:[ \t]|$))/;

/** Keeps a later line of a paragraph from beginning a block. Unlike an escape, indentation also works in a code span. */
export const keepInParagraph = (text: string): string =>
  BLOCK_START.test(text) || NUMBER.test(text) ? `    ${text}` : text;

/** Keeps text that a cut has put on a line of its own from being read as a list, heading or other block. */
export const keepAsText = (text: string): string =>
  BLOCK_START.test(text) ? `\\${text}` : text.replace(NUMBER, '$1\\$2');

/** Markdown that shows `text` exactly. */
export const escapeMarkdown = (text: string): string =>
  keepAsText(text.replace(/[\\`*~[<]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&'));
