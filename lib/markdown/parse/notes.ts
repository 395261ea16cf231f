/** Markup that points at another part of the reply, which may be in another message or not yet written. */
import { endOfMatch } from './inlineSyntax.js';
import type { Scan, Step } from './scan.js';

const ALERT = /\[!(?:note|tip|important|warning|caution|info|danger)\]:?(?!\()/iy;
const LINE_START = String.raw`(?<=(?:^|\n) {0,40})`;
const NOTE = new RegExp(
  [
    String.raw`${LINE_START}\[\^[\w-]{1,30}\]:`,
    String.raw`${LINE_START}\[[\w -]{1,30}\]:(?= <?https?://)`,
    // A class in a regular expression looks the same, but follows no word or has a quantifier.
    String.raw`(?:\[\^[1-9]\d{0,2}|(?<=[\p{L}.,。])\[\^[a-z][\w]{2,30})\](?![+?{(]|\*(?!\*))`,
  ].join('|'),
  'uy',
);
const NOTE_BEGUN = /\[[!^]?[\w -]{1,31}\](?:\*|:(?: <?[htps:/]{0,7})?)?$/y;

/** `[!NOTE]`, `[^1]`, and the start of `[^1]: text` or `[1]: https://example.com`. */
export function readNote(scan: Scan, at: number): Step {
  if (scan.awaits(NOTE_BEGUN, at)) scan.doubtFrom(at);
  return scan.text[at + 1] === '!' ? scan.add('alert', at, ALERT) : scan.add('note', at, NOTE);
}

/** An index, a citation or a tag in a log has the same shape, so the label must be words, or a word with a number. */
const REFERENCE =
  /(?<![\w\])])!?\[(?:\p{L}[^[\]\n]{0,60} [^[\]\n]{1,60}\]\[[\w-]{0,30}|\p{L}{2,60}\]\[\d{1,3})\](?![[(])/uy;
const NAME_BEGUN = /\[[\w-]{0,30}\]?$/y;

/** Where `[label][name]` ends, given its first two brackets. */
export function readReference(scan: Scan, start: number, to: number): Step {
  if (scan.text[to + 1] !== '[') return undefined;
  const end = scan.awaits(NAME_BEGUN, to + 1) ?? endOfMatch(REFERENCE, scan.text, start);
  // An escaped or quoted bracket is not the one that the pattern saw.
  return scan.text.indexOf(']', start) === to ? end : undefined;
}
