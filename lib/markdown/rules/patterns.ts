import type { Scan } from '../parse/scan.js';

/** A pattern that matches where any of some do. */
export const anyOf = (flags: string, ...patterns: (RegExp | string)[]): RegExp =>
  new RegExp(patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'), flags);

/** Shows a word as written, but for underscores at its end that may close emphasis, as in `_see C:\dir_.` */
export function addWord(scan: Scan, at: number, end: number): number {
  const closer = scan.underscoreOpened ? scan.text.slice(at, end).search(/(?<!_)_+[.,:;!?)]*$/) : -1;
  return scan.push('literal', at, closer > 0 ? at + closer : end);
}
