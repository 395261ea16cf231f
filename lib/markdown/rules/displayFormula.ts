import { codeAt, lengthOf } from '../../support/fastStrings.js';
import { GLANCE, isQuoted, lineAfter, Rank, type Line } from '../parse/line.js';
import type { NextLine } from '../parse/lineHooks.js';
import { isWordy } from './codeLook.js';
import type { Rule } from './rule.js';

/** An opener that is never closed holds no more lines than this. */
const TALLEST_FORMULA = 40;

const DELIMITER = /\\\\|\${2,}|\\[[\]]|\\(?:begin|end)\{/g;
const OPENS_AT_END = /(?:\$\$|\\\[)\s*$/;
const OTHER_BLOCK = /^(?:```|~~~|#{1,6} |(?:[-+*] )?\*\*|\d+\. |---)/;
const AFTER_WORDS = /[^\s$] *\$\$\s*$/;
const BULLET = /^[-+*] /;

const SPACE = 0x20;
const DOLLAR = 0x24;
const BRACKET = 0x5b;
const BACKSLASH = 0x5c;

function mayOpen({ text, at }: Line): boolean {
  const first = codeAt(text, at);
  if (first === DOLLAR || first === BACKSLASH) return true;
  let end = lengthOf(text) - 1;
  while (codeAt(text, end) === SPACE) end -= 1;
  const last = codeAt(text, end);
  return (last === DOLLAR || last === BRACKET) && OPENS_AT_END.test(text.slice(end - 1));
}

/** Notes whether a whole line of text leaves a `$$`, `\[` or `\begin{…}` open. */
function trackFormula(line: Line): void {
  if (line.openFor === 0 && (line.fragment || !mayOpen(line))) return;
  let depth = line.openFor > 0 ? line.nesting : 0;
  for (const mark of line.text.match(DELIMITER) ?? []) {
    if (mark === '$$') depth = depth > 0 ? 0 : 1;
    else if (mark === '\\[' || mark === '\\begin{') depth += 1;
    else if (mark !== '\\\\' && mark[0] !== '$') depth = Math.max(0, depth - 1);
  }
  line.nesting = depth;
  line.openFor = depth === 0 ? 0 : line.openFor || TALLEST_FORMULA;
}

/** One more line of an open formula, in which `=`, `+ b` or a gap begins no block. Prose shows that the opener was stray. */
const continueFormula: NextLine = (cursor, offset, previous, kept) => {
  const inside = kept === previous.containers.length;
  const content = cursor.text.slice(cursor.at, GLANCE);
  const afterGap = previous.kind === 'blank';
  if (!inside && isQuoted(previous)) return undefined;
  if (cursor.atEnd ? afterGap : OTHER_BLOCK.test(content)) return undefined;
  if ((afterGap || BULLET.test(content)) && isWordy(content)) return undefined;
  // `- Chez Elm: $$` is a price, and the bullet under it the next item. No formula has a bullet for its first line.
  if (previous.openFor === TALLEST_FORMULA && BULLET.test(content) && AFTER_WORDS.test(previous.text)) return undefined;
  if (afterGap) previous.kind = 'text';
  const line = lineAfter(
    previous,
    cursor,
    offset,
    cursor.atEnd ? 'blank' : 'text',
    cursor.atEnd ? Rank.never : Rank.line,
  );
  line.openFor = previous.openFor - 1;
  line.nesting = previous.nesting;
  return line;
};

/** The lines of a formula are one paragraph, though some look like a list, a heading's underline or a gap. */
export const displayFormula: Rule = {
  example: '$$\na\n- b\n$$',
  nearMiss: '- Noodle Bar: $$\n- Kiosk: $',
  needs: 'formula',
  wholeLine: { text: trackFormula },
  nextLine: { open: continueFormula },
};
