/** Without the first half of a surrogate pair at its end, whose second half has yet to come. */
export const withoutHalfPair = (text: string): string =>
  /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(0, -1) : text;

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

/** Stops counting once past `most`. */
export function countLines(text: string, most = Infinity): number {
  let lines = 1;
  for (let at = text.indexOf('\n'); at >= 0 && lines <= most; at = text.indexOf('\n', at + 1)) lines += 1;
  return lines;
}

/** The text with a full stop, unless it has one. */
export const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);
