export const isPairAt = (text: string, index: number): boolean => (text.codePointAt(index) ?? 0) > 0xffff;

/** The code point at an index, or `''` at the end. */
export const charAt = (text: string, index: number): string =>
  text.slice(index, index + (isPairAt(text, index) ? 2 : 1));

/** The code point before an index, or `''` at the start. */
export const charBefore = (text: string, index: number): string =>
  isPairAt(text, index - 2) ? text.slice(index - 2, index) : text.charAt(index - 1);

/** The edge of a text counts as white space. */
export const isSpace = (char: string): boolean => char.trim() === '';

export const isPunctuation = (char: string): boolean => /[\p{P}\p{S}]/u.test(char);

/** The four scripts, and the blocks of their punctuation and of full-width and half-width forms. */
const CJK =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u2e80-\ua4cf\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uffee]/u;

export const isCjk = (char: string): boolean => CJK.test(char);
