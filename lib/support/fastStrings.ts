/**
 * String operations for the paths that every token and line takes. V8 stores a string in one of a dozen ways, and a
 * reply brings them all, so there `text.length` or `text.slice` is a search in a table. These compile to the operation.
 * With the plain methods, cutting replies into blocks or Markdown messages takes about a fifth longer.
 */

export const lengthOf = (text: string): number => ('' + text).length;

/** The code unit at an index, or 0 outside the text. */
export const codeAt = (text: string, index: number): number =>
  index >= 0 && index < lengthOf(text) ? String.prototype.charCodeAt.call(text, index) : 0;

export const lastCodeOf = (text: string): number => codeAt(text, lengthOf(text) - 1);

export const slice = (text: string, from: number, to = lengthOf(text)): string =>
  String.prototype.slice.call(text, from, to);

export const indexOf = (text: string, sought: string, from = 0): number =>
  String.prototype.indexOf.call(text, sought, from);

/** For a token, which is too short to repay a call of `includes`. */
export function hasCode(text: string, code: number): boolean {
  for (let at = lengthOf(text) - 1; at >= 0; at -= 1) if (codeAt(text, at) === code) return true;
  return false;
}

const isGraphic = (code: number): boolean => code > 0x20 && code < 0x7f;

export const isAllSpace = (text: string): boolean => !isGraphic(lastCodeOf(text)) && text.trim() === '';
