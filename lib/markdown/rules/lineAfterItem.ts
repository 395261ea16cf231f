import { isSpace } from '../parse/characters.js';
import { beginParagraph, Rank, type Item, type Line } from '../parse/line.js';
import type { Rule } from './rule.js';

/** Whoever does wrap lines fills them to about this length at least. */
const SHORTEST_WRAPPED = 60;
/** The start of `$$`, `\[` or `\begin`. A line is scanned at its first letter, so no more of it is known. */
const FORMULA = /\$\$|\\[[b]/y;

const hasHardBreak = ({ text }: Line): boolean => text.endsWith('  ') || text.endsWith('\\');

/** Some models end every line of a list with a hard break: those that type bullets, or write plain ones in a row. */
const mayBeHabit = ({ list, numbers }: Item, above: Line): boolean =>
  list.delimiter === '•' || (!numbers && above.rank === Rank.item && !/\*\*|[:：]\s*$/.test(above.text));

const isWrapped = (above: Line, { text, at }: Line): boolean =>
  above.text.length >= SHORTEST_WRAPPED && /[\p{L},]/u.test(above.text.slice(-1)) && /\p{Ll}/u.test(text.charAt(at));

/** Models do not wrap lines, so a line that is not indented under a list item is a new paragraph. */
export const lineAfterItem: Rule = {
  example: '- Apples\n- Pears\nWhich do you want?',
  nearMiss: '- Apples\n  from Kent',
  inParagraph(line, previous, cursor, kept) {
    const item = line.containers[kept];
    // A wide space indents too.
    if (typeof item !== 'object' || cursor.indent > 0 || isSpace(line.text.charAt(line.at))) return;
    // A hard break asks for more of the same item, unless a label in bold follows or the break is only a habit.
    const isAskedFor = hasHardBreak(previous) && !line.text.startsWith('**', line.at) && !mayBeHabit(item, previous);
    if (isAskedFor || isWrapped(previous, line) || cursor.sees(FORMULA)) return;
    beginParagraph(line, line.containers.slice(0, kept));
    // It may still be about the item, as a translation under a word is, so a cut between items is better.
    line.rank = Rank.nested;
  },
};
