import {
  endOfMatch,
  SENTENCE_PUNCTUATION,
  TARGET,
  TARGET_BEGUN,
  TOO_DEEP,
  URL_AND_PUNCTUATION,
  URL_BRACKETS_BEGUN,
} from './inlineSyntax.js';
import { readReference } from './notes.js';
import { WAIT, type Scan, type Step } from './scan.js';
import { spanOf } from './span.js';

const LONGEST_TARGET = 8000;
/** The start of a `data:` or web address, which alone may be longer than that. */
const LONG_ADDRESS = /\((?:data:[\w/+.;=-]{0,100},[^\s()]*|https?:\/\/[^\s()\\]{400,100000})/y;
const PIPED_ADDRESS = /<(?:https?:\/\/|mailto:)[^\s<>|]{1,2000}\|(?=[^\s<>|][^<>\n]{0,200}>)/y;
const PIPED_BEGUN = /<(?:https?:\/\/|mailto:)[^\s<>|]{1,2000}\|[^<>\n]{0,201}$/y;
/** How far an address is followed past the star that ends it, to close a bracket or to see if the text ends there. */
const PAST_STAR = 100;

/** A bare web address. */
export function readUrl(scan: Scan, at: number): Step {
  const { text } = scan;
  // A mark belongs to the address unless it closes emphasis around it.
  const last = scan.runs.at(-1);
  const star = last?.canOpen && last.char === '*' ? text.indexOf('*', at) : -1;
  let end = endOfMatch(URL_AND_PUNCTUATION, star < 0 ? text : text.slice(0, star + PAST_STAR), at);
  if (end === undefined) return undefined;
  if (!scan.complete && end === text.length) return WAIT;
  if (scan.awaits(URL_BRACKETS_BEGUN, end)) scan.doubtFrom(at);
  if (star >= 0) end = Math.min(end, star);
  const trailing = SENTENCE_PUNCTUATION + (scan.underscoreOpened ? '_' : '');
  while (trailing.includes(text.charAt(end - 1))) end -= 1;
  return scan.push('url', at, end);
}

/** Slack's `<https://example.com|label>`. */
export function readPipedLink(scan: Scan, at: number): Step {
  const from = endOfMatch(PIPED_ADDRESS, scan.text, at);
  if (from === undefined) return scan.awaits(PIPED_BEGUN, at);
  return scan.push('pipedLink', at, scan.text.indexOf('>', from) + 1, from - at, 1);
}

/** The `]` that may end the label of a link or an image. */
export function readLinkEnd(scan: Scan, to: number): Step {
  const { text, brackets, bracketPairs } = scan;
  const start = brackets.at(-1);
  if (start === undefined) return to + 1;
  const isImage = text[start] === '!';
  const mayLink = isImage || start > scan.lastLink;
  const end = mayLink ? (endOfTarget(scan, to + 1) ?? readReference(scan, start, to)) : undefined;
  if (end === WAIT) return WAIT;
  brackets.pop();
  scan.abandonAfter(start);
  if (end === undefined) {
    if (brackets.length > 0) bracketPairs.push(spanOf('brackets', start, to + 1));
    return to + 1;
  }
  scan.pairRunsAfter(start);
  for (const pair of bracketPairs.splice(bracketPairs.findLastIndex((inner) => inner.start < start) + 1)) {
    scan.spans.push(pair);
  }
  if (!isImage) scan.lastLink = start;
  const kind = text[to + 1] === '[' ? 'reference' : isImage ? 'image' : 'link';
  return scan.push(kind, start, end, isImage ? 2 : 1, end - to);
}

/** Whether a text ends inside a link's long address. */
export function endsInLongAddress(text: string): boolean {
  const at = text.lastIndexOf('](');
  return at >= 0 && endOfMatch(LONG_ADDRESS, text, at + 1) === text.length;
}

function endOfTarget({ text, complete }: Scan, at: number): Step {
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
