import { codeAt } from '../../support/fastStrings.js';
import { Cursor } from '../parse/cursor.js';
import { glanceAt, GLANCE, lineAfter, Rank } from '../parse/line.js';
import { beginCode, standsFree } from './codeLines.js';
import type { Rule } from './rule.js';

/** It gives the code its language, as a fence's first line would. */
const HEAD = ['```diff'];

const mayBegin = (char: string): boolean => char === 'd' || char === '@' || char === '-' || char === '+';
const FIRST_LINE = /^(?:diff --git \S|@@ -\d|--- a\/\S)/;
const NEXT_LINE = /^(?:[-+ \t\\]|@@|diff --|index \w+\.\.|(?:new|deleted) file mode )/;
/** After a gap, a bullet with words or a rule is more likely the start of the explanation. */
const PROSE = /^\s*(?:- (?:\*\*|`|\p{Lu}\p{Ll}+ )|---+\s*$)/u;

/** A unified diff with no fence is code, with all its signs. */
export const diff: Rule = {
  example: '@@ -1 +1 @@\n- a\n+ b',
  nearMiss: '--- a note ---',
  wholeLine: {
    text(line, lines, settled) {
      if (!mayBegin(String.fromCharCode(codeAt(line.text, line.at))) || !standsFree(line)) return;
      const above = lines[lines.length - 2];
      const hasNames =
        above?.leaf === line.leaf && glanceAt(line).startsWith('+++ ') && glanceAt(above).startsWith('--- ');
      if (hasNames || FIRST_LINE.test(glanceAt(line)))
        beginCode(lines.slice(hasNames && above.offset >= settled && standsFree(above) ? -2 : -1), HEAD);
    },
  },
  nextLine: {
    unfenced({ text }, offset, previous) {
      if (previous.leaf.head !== HEAD) return undefined;
      const cursor = new Cursor(text);
      cursor.margin = previous.margin;
      const content = text.slice(previous.margin + previous.leaf.indent, GLANCE);
      if (cursor.atEnd || cursor.indent < previous.leaf.indent || !NEXT_LINE.test(content)) return undefined;
      if (previous.kind === 'blank' && PROSE.test(content)) return undefined;
      return lineAfter(previous, cursor, offset, 'code', Rank.line);
    },
  },
};
