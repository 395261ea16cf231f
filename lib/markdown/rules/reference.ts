import { endOfMatch } from '../parse/inlineSyntax.js';
import { closeBracket, mayCloseLink } from '../parse/links.js';
import { WAIT, type Scan, type Step } from '../parse/scan.js';
import type { Show } from '../parse/span.js';
import type { Rule } from './rule.js';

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
const NOTE_BEGUN = /\[\^?[\w -]{1,31}\](?:\*|:(?: <?[htps:/]{0,7})?)?$/y;

const showNote: Show = ({ start, end }, tree) =>
  tree.add(tree.text.slice(start, end).replace(/^\[\^?(.*)\]:?$/, '[$1]'));

/** `[^1]`, and the start of `[^1]: text` or `[1]: https://example.com`. */
function readNote(scan: Scan, at: number): Step {
  if (scan.awaits(NOTE_BEGUN, at)) scan.doubtFrom(at);
  return scan.add('literal', at, NOTE, 0, 0, showNote);
}

/** An index, a citation or a tag in a log has the same shape, so the label must be words, or a word with a number. */
const REFERENCE =
  /(?<![\w\])])!?\[(?:\p{L}[^[\]\n]{0,60} [^[\]\n]{1,60}\]\[[\w-]{0,30}|\p{L}{2,60}\]\[\d{1,3})\](?![[(])/uy;
const NAME_BEGUN = /\[[\w-]{0,30}\]?$/y;

const showReference: Show = (span, tree) => {
  tree.addContent(span);
  // The name stays, since it leads the reader to the address further down.
  if (span.end - span.to > '][]'.length) tree.add(` ${tree.text.slice(span.to + 1, span.end)}`);
};

/** `[label][name]`, at its first `]`. */
function readReference(scan: Scan, to: number): Step {
  const start = scan.brackets.at(-1);
  if (scan.text[to + 1] !== '[' || start === undefined || !mayCloseLink(scan, start)) return undefined;
  // An escaped or quoted bracket is not the one that the pattern would see.
  if (scan.text.indexOf(']', start) !== to) return undefined;
  if (scan.awaits(NAME_BEGUN, to + 1)) return WAIT;
  const end = endOfMatch(REFERENCE, scan.text, start);
  return end && closeBracket(scan, to, end, showReference);
}

/** A reference or a footnote points at what may be in another message, or not yet written. So both ends keep their name. */
export const reference: Rule = {
  example: 'See [the guide][g].[^1]',
  nearMiss: 'Read a[i][j] and [^abc]+.',
  marks: { '[': readNote, ']': readReference },
  keepsDefinitions: () => true,
};
