import { codeAt, lastCodeOf } from '../../support/fastStrings.js';
import { CODE_INDENT } from './blockSyntax.js';
import { isCode, isWordy, mayBeCode } from './codeLook.js';
import { Cursor } from './cursor.js';
import { beginBlock, contentOf, glanceAt, GLANCE, leafOf, lineAfter, lineOf, Rank, type Line } from './line.js';

/** How many lines before a sure line of code may turn out to belong to it. */
const LOOKBACK = 8;
/** A string or comment that is never closed holds no more lines than this. */
const LONGEST_STRING = 60;

const KEY = /^[a-z_][\w-]*:\s*$/;
const NESTED_KEY = /^(?:- )?[a-z_][\w./-]*:(?: \S+)?\s*$/;
const TAG = /^<(?!details|summary|[uod]l|table|t[hrb]|blockquote|p\b)[A-Za-z][^<>]*>\s*$/;
/** An outline or a proof by cases has such lines too. */
const CLAUSE = /^(?:try|else|(?:class|if|while|with|for \S.* in) .*):\s*$/;
/** A remark on the result of the code above. */
const ARROW = /^[→⇒※]/;
const LIST_ITEM = /^(?:[-+*•–]|\d+[.)])\s/;

const ASTERISK = 0x2a;
const CAPITAL_A = 0x41;
const CAPITAL_Z = 0x5a;
const SMALL_A = 0x61;
const LAST_ASCII = 0x7f;

/** Spares ordinary lines the patterns: prose begins with a word in title case, a mark or another script. */
function isWorthALook({ text, at }: Line): boolean {
  const first = codeAt(text, at);
  if (first > LAST_ASCII || first === ASTERISK) return false;
  const isTitleCase = first >= CAPITAL_A && first <= CAPITAL_Z && codeAt(text, at + 1) >= SMALL_A;
  if (!isTitleCase) return true;
  const last = String.fromCharCode(lastCodeOf(text));
  return last === ';' || last === '{';
}

/** YAML, XML, an array and the plainest Python show only in how one line is indented under another. */
function nestsUnder(above: Line | undefined, line: Line): boolean {
  if (above?.leaf !== line.leaf || line.at <= above.at) return false;
  const [outer, inner] = [glanceAt(above), glanceAt(line)];
  if (CLAUSE.test(outer) && mayBeCode(outer, false) && mayBeCode(inner, false)) return true;
  if (outer === '[') return /^[{["]/.test(inner);
  return (KEY.test(outer) && NESTED_KEY.test(inner)) || (TAG.test(outer) && inner.startsWith('<'));
}

const standsFree = ({ kept, containers, fragment, openFor }: Line): boolean =>
  kept === containers.length && !fragment && openFor === 0 && !containers.includes('quote');

/**
 * Begins a code block if the last line, read as text, is code. It takes in the comments and statements just above, as far
 * back as the offset `settled`.
 */
export function beginUnfencedCode(lines: readonly Line[], settled: number): boolean {
  let from = lines.length - 1;
  const line = lines[from] as Line;
  if (!isWorthALook(line) || !standsFree(line)) return false;
  if (!isCode(glanceAt(line)) && !nestsUnder(lines[from - 1], line)) return false;

  for (; lines.length - from <= LOOKBACK; from -= 1) {
    const above = lines[from - 1];
    if (!above || above.offset < settled || !standsFree(above) || above.containers.length !== line.containers.length)
      break;
    if ((above.kind !== 'text' && above.kind !== 'heading') || !mayBeCode(glanceAt(above), false)) break;
  }
  const first = lines[from] as Line;
  const { column } = new Cursor(first.text);
  const [containers, margin] = first.lazy && column < first.margin + 2 ? [[], 0] : [first.containers, first.margin];
  const leaf = leafOf('unfenced', first.offset, '', [], Math.max(0, column - margin));
  beginBlock(first, 'code', leaf, containers);
  for (const member of lines.slice(from)) {
    Object.assign(member, { kind: 'code', leaf, containers, kept: containers.length, margin, lazy: false });
    if (member !== first) member.rank = Rank.line;
  }
  return true;
}

/** Notes that a whole line of code opens or closes a string or comment of several lines. */
export function trackLongString(line: Line): void {
  const content = contentOf(line);
  const toggles = (content.match(/"""|'''/g)?.length ?? 0) % 2 === 1;
  if (line.openFor > 0) line.openFor = toggles || content.includes('*/') ? 0 : line.openFor;
  else if (toggles || (content.startsWith('/*') && !content.includes('*/'))) line.openFor = LONGEST_STRING;
}

/** One more line of code that has no fence, unless prose begins here. */
export function continueUnfencedCode(text: string, offset: number, previous: Line): Line | undefined {
  const { leaf, containers, margin } = previous;
  const cursor = new Cursor(text);
  cursor.margin = margin;
  const line = cursor.atEnd
    ? lineOf(cursor, offset, containers, containers.length, 'blank', leaf, Rank.never)
    : lineAfter(previous, cursor, offset, 'code', Rank.line);
  line.openFor = Math.max(0, previous.openFor - 1);
  if (cursor.atEnd) return line;

  const content = text.slice(cursor.at, GLANCE);
  const depth = cursor.indent - leaf.indent;
  if (cursor.indent < 0 || (depth < CODE_INDENT && /^(?:```|~~~)/.test(content))) return undefined;
  if (previous.openFor > 0 || depth >= CODE_INDENT) return line;
  const adjoins = previous.kind === 'code';
  if (ARROW.test(content)) return undefined;
  if (depth > 0) return adjoins || !(LIST_ITEM.test(content) && isWordy(content)) ? line : undefined;
  return mayBeCode(content, adjoins) || (adjoins && NESTED_KEY.test(content)) ? line : undefined;
}
