/** Without the first half of a surrogate pair at its end, whose second half has yet to come. */
export const withoutHalfPair = (text: string): string =>
  /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;

export const byteLength = (text: string): number =>
  /^[ -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;

/** Stops counting once past `most`. */
export function countLines(text: string, most = Infinity): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0 && lines <= most; at = text.indexOf('\n', at + 1)) lines += 1;
  return lines;
}

/** The text with a full stop, unless it has one. */
export const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

/** The length of a text without its white space. */
export const countVisible = (text: string): number => text.replace(/\s+/g, '').length;

/** A title or a name as it is shown: on one line, with no control characters. */
export const asLabel = (text: string): string => text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
