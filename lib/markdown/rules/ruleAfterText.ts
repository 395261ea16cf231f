import { leafOf, lineOf, Rank } from '../parse/line.js';
import type { Rule } from './rule.js';

const DASHES = /-{3,}(?=[ \t]*$)/y;
/** No title is this long. */
const LONGEST_TITLE = 100;

/** Dashes under a sentence part it from what follows, and make no heading of it. */
export const ruleAfterText: Rule = {
  example: 'That is all.\n---',
  nearMiss: 'Summary\n---',
  markUnderText(cursor, offset, { text, containers }, kept) {
    const dashes = cursor.char === '-' && kept === containers.length && cursor.match(DASHES);
    if (!dashes) return undefined;
    // A title may be a question, but its underline is then drawn to fit.
    const isSentence = (dashes === '---' ? /[.。!！?？]/ : /[.。]/).test(text.trimEnd().slice(-1));
    if (!isSentence && (dashes !== '---' || text.length < LONGEST_TITLE)) return undefined;
    return lineOf(
      cursor,
      offset,
      containers,
      kept,
      'rule',
      leafOf('rule', offset),
      kept > 0 ? Rank.nested : Rank.block,
    );
  },
};
