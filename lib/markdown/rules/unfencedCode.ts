import { codeAt, lastCodeOf } from '../../support/fastStrings.js';
import { CODE_INDENT } from '../parse/blockSyntax.js';
import { Cursor } from '../parse/cursor.js';
import { contentOf, glanceAt, GLANCE, lineAfter, lineOf, Rank, type Line } from '../parse/line.js';
import type { NextLine } from '../parse/lineHooks.js';
import { beginCode, standsFree } from './codeLines.js';
import { isCode, isWordy, mayBeCode, MIXED_IN, SECTION, SETTING } from './codeLook.js';
import type { Rule } from './rule.js';

/** How many lines before a sure line of code may turn out to belong to it. */
const LOOKBACK = 8;
/** A string or comment that is never closed holds no more lines than this. */
const LONGEST_STRING = 60;

const LONG_STRING_MARK = /"""|'''|\/\*|\*\//;
const KEY = /^[a-z_][\w-]*:\s*$/;
const NESTED_KEY = /^(?:- )?[a-z_][\w./-]*:(?: \S+)?\s*$/;
const TAG = /^<(?!details|summary|[uod]l|table|t[hrb]|blockquote|p\b)[A-Za-z][^<>]*>\s*$/;
const OPENS_ELEMENT = /^<(?:h[1-6]|p|a|li|td|div|span|button|title)(?: [^<>]*)?>[^<]*$/;
/** An outline or a proof by cases has such lines too. */
const CLAUSE = /^(?:try|else|(?:class|if|while|with|for \S.* in) .*):\s*$/;
/** A remark on the result of the code above. */
const ARROW = /^[→⇒※]/;
const LIST_ITEM = /^(?:[-+*•–]|\d+[.)])\s/;

const ASTERISK = 0x2a;
const CAPITAL_A = 0x41;
const CAPITAL_Z = 0x5a;
const PIPE = 0x7c;
const BACKTICK = 0x60;
const BRACKET = 0x5b;
const SMALL_A = 0x61;
const LAST_ASCII = 0x7f;

/** Spares ordinary lines the patterns: prose begins with a word in title case, a mark or another script. */
function isWorthALook({ text, at }: Line, above: Line | undefined): boolean {
  const first = codeAt(text, at);
  if (first > LAST_ASCII || first === ASTERISK || first === PIPE || first === BACKTICK) return false;
  const isTitleCase = first >= CAPITAL_A && first <= CAPITAL_Z && codeAt(text, at + 1) >= SMALL_A;
  if (!isTitleCase || (above && codeAt(above.text, above.at) === BRACKET)) return true;
  const last = String.fromCharCode(lastCodeOf(text));
  return last === ';' || last === '{';
}

/** TOML, YAML, XML, an array and the plainest Python show only in how one line stands under another. */
function belongsUnder(above: Line | undefined, line: Line): boolean {
  if (above?.leaf !== line.leaf) return false;
  if (line.at <= above.at && codeAt(above.text, above.at) !== BRACKET) return false;
  const [outer, inner] = [glanceAt(above), glanceAt(line)];
  if (line.at <= above.at) return SECTION.test(outer) && SETTING.test(inner);
  if (CLAUSE.test(outer) && mayBeCode(outer, false) && mayBeCode(inner, false)) return true;
  if (outer === '[') return /^[{["]/.test(inner);
  return (KEY.test(outer) && NESTED_KEY.test(inner)) || (TAG.test(outer) && inner.startsWith('<'));
}

/** `<p>` lines straight under a table's row are more of its last cell, and no page. */
function continuesCell(above: Line | undefined, line: Line): boolean {
  if (!above || !line.text.startsWith('<p>', line.at)) return false;
  return above.kind === 'row' || (above.leaf === line.leaf && isCode(glanceAt(above)));
}

/**
 * Begins a code block if the last line, read as text, is code. It takes in the comments and statements just above, as far
 * back as the offset `settled`.
 */
function findCode(line: Line, lines: readonly Line[], settled: number): void {
  let from = lines.length - 1;
  if (line.kept < line.containers.length) return;
  const previous = from > 0 ? lines[from - 1] : undefined;
  if (!isWorthALook(line, previous) || !standsFree(line)) return;
  if (!isCode(glanceAt(line)) && !belongsUnder(previous, line)) return;
  if (continuesCell(previous, line)) return;

  for (let index = from - 1; lines.length - index <= LOOKBACK; index -= 1) {
    const above = lines[index];
    if (!above || above.offset < settled || !standsFree(above) || above.containers.length !== line.containers.length)
      break;
    if (above.kind === 'blank') continue;
    if ((above.kind !== 'text' && above.kind !== 'heading') || !mayBeCode(glanceAt(above), false)) break;
    // Above a gap, a heading is no comment, and a formula no statement.
    const isSure = above.kind === 'text' && (SETTING.test(glanceAt(above)) || MIXED_IN.test(glanceAt(above)));
    if (index < from - 1 && !isSure) break;
    from = index;
  }
  beginCode(lines.slice(from));
  trackLongString(line);
}

/** Notes that a whole line of code opens or closes a string or comment of several lines. */
function trackLongString(line: Line): void {
  const content = contentOf(line);
  if (!LONG_STRING_MARK.test(content)) return;
  const toggles = (content.match(/"""|'''/g)?.length ?? 0) % 2 === 1;
  if (line.openFor > 0) line.openFor = toggles || content.includes('*/') ? 0 : line.openFor;
  else if (toggles || (content.startsWith('/*') && !content.includes('*/'))) line.openFor = LONGEST_STRING;
}

/** One more line of code that has no fence, unless prose begins here. */
const continueCode: NextLine = ({ text }, offset, previous) => {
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
  // Text inside an element of a page is part of the page.
  if (adjoins && (OPENS_ELEMENT.test(glanceAt(previous)) || /<\/|<br/.test(content))) return line;
  if (ARROW.test(content)) return undefined;
  if (depth > 0) return adjoins || !(LIST_ITEM.test(content) && isWordy(content)) ? line : undefined;
  return mayBeCode(content, adjoins) || (adjoins && NESTED_KEY.test(content)) ? line : undefined;
};

/** Code with no fence is one block, from its first line to its last. JSON and the HTML of a page are code. */
export const unfencedCode: Rule = {
  example: 'def f():\n    return 1',
  nearMiss: 'import duties are high',
  wholeLine: { text: findCode, unfenced: trackLongString },
  nextLine: { unfenced: continueCode },
  // A key or a section and the line under it may yet turn out to be code, so no cut may part them.
  inParagraph(line, previous) {
    if (previous.offset !== line.leaf.start) return;
    const last = previous.text.slice(-1);
    const mayBelong = line.at > previous.at ? /[:>[]/.test(last) : last === ']' && SECTION.test(glanceAt(previous));
    if (mayBelong) line.rank = Rank.never;
  },
};
