import { isSpace } from '../parse/characters.js';
import { beginParagraph, type Line } from '../parse/line.js';
import type { Rule } from './rule.js';

/** Whoever does wrap lines fills them to about this length at least. */
const SHORTEST_WRAPPED = 60;
const FORMULA = /\$\$|\\\[|\\begin/y;

const hasHardBreak = ({ text }: Line): boolean => text.endsWith('  ') || text.endsWith('\\');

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
    // A hard break asks for more of the same item, unless a label in bold follows. Whoever types bullets ends every line so.
    const isAskedFor = hasHardBreak(previous) && item.list.delimiter !== '•' && !line.text.startsWith('**', line.at);
    if (isAskedFor || isWrapped(previous, line) || cursor.sees(FORMULA)) return;
    beginParagraph(line, line.containers.slice(0, kept));
  },
};
