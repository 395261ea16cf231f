import { endOfMatch, TARGET, TARGET_BEGUN, TOO_DEEP } from './inlineSyntax.js';
import { WAIT, type Scan, type Step } from './scan.js';
import { spanOf, type Show } from './span.js';

const LONGEST_TARGET = 8000;
/** The start of a `data:` or web address, which alone may be longer than that. */
const LONG_ADDRESS = /\((?:data:[\w/+.;=-]{0,100},[^\s()]*|https?:\/\/[^\s()\\]{400,100000})/y;

/** The `]` that may end the label of a link or an image. */
export function readLinkEnd(scan: Scan, to: number): Step {
  const start = scan.brackets.at(-1);
  if (start === undefined) return to + 1;
  const end = mayCloseLink(scan, start) ? endOfTarget(scan, to + 1) : undefined;
  if (end === WAIT) return WAIT;
  const isLink = end !== undefined && !scan.rules.isNoLink.some((hook) => hook(scan.text, start, to));
  return closeBracket(scan, to, isLink ? end : undefined);
}

export const mayCloseLink = ({ text, lastLink }: Scan, start: number): boolean =>
  text[start] === '!' || start > lastLink;

/** Closes the last open bracket at the index `to`: as a link or an image that goes on to `end`, or else as text. */
export function closeBracket(scan: Scan, to: number, end: number | undefined, show?: Show): number {
  const { text, brackets, bracketPairs } = scan;
  const start = brackets.pop() as number;
  scan.abandonAfter(start);
  if (end === undefined) {
    if (brackets.length > 0) bracketPairs.push(spanOf('brackets', start, to + 1));
    return to + 1;
  }
  scan.pairRunsAfter(start);
  for (const pair of bracketPairs.splice(bracketPairs.findLastIndex((inner) => inner.start < start) + 1)) {
    scan.spans.push(pair);
  }
  const isImage = text[start] === '!';
  if (!isImage) scan.lastLink = start;
  // Only a link with its own target can be closed and opened again at a cut.
  return scan.push(show ? 'literal' : isImage ? 'image' : 'link', start, end, isImage ? 2 : 1, end - to, show);
}

/** The address in the target that begins at an index, as it is written. The content of a `data:` address is left out. */
export function destinationAt(text: string, at: number): string {
  if (text.startsWith('(data:', at)) return 'data:';
  TARGET.lastIndex = at;
  const [, inBrackets, bare] = TARGET.exec(text) ?? [];
  return inBrackets ?? bare ?? '';
}

/** Whether a text ends inside a link's long address. */
export function endsInLongAddress(text: string): boolean {
  const at = text.lastIndexOf('](');
  return at >= 0 && endOfMatch(LONG_ADDRESS, text, at + 1) === text.length;
}

/** Where the `(address "title")` that begins at an index ends. */
export function endOfTarget({ text, complete }: Scan, at: number): Step {
  if (text[at] !== '(') return !complete && at === text.length ? WAIT : undefined;
  if (endOfMatch(TOO_DEEP, text, at) !== undefined) return undefined;
  // What follows the long part is read as the target of a short address.
  const afterLong = endOfMatch(LONG_ADDRESS, text, at);
  const head = afterLong === undefined ? '' : '(data:';
  const from = afterLong ?? at;
  const target = head + text.slice(from, from + LONGEST_TARGET);
  const end = endOfMatch(TARGET, target, 0);
  if (end !== undefined) return from + end - head.length;
  const mayGrow = !complete && text.length - from < LONGEST_TARGET;
  return mayGrow && endOfMatch(TARGET_BEGUN, target, 0) !== undefined ? WAIT : undefined;
}
