import { eastAsianWidthType } from 'get-east-asian-width';

const isPairAt = (text: string, index: number): boolean => (text.codePointAt(index) ?? 0) > 0xffff;

/** The code point at an index, or `''` at the end. */
export const charAt = (text: string, index: number): string =>
  text.slice(index, index + (isPairAt(text, index) ? 2 : 1));

/** The code point before an index, or `''` at the start. */
export const charBefore = (text: string, index: number): string =>
  isPairAt(text, index - 2) ? text.slice(index - 2, index) : text.charAt(index - 1);

/** The edge of a text counts as white space. */
export const isSpace = (char: string): boolean => char.trim() === '';

export const isPunctuation = (char: string): boolean => /[\p{P}\p{S}]/u.test(char);

export function isCjk(char: string): boolean {
  const width = eastAsianWidthType(char.codePointAt(0) ?? 0);
  if (width === 'wide') return !/\p{Emoji_Presentation}/u.test(char);
  return width === 'fullwidth' || width === 'halfwidth' || /\p{Script=Hangul}/u.test(char);
}
