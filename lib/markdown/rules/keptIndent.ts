import type { Line } from '../parse/line.js';
import type { Rule } from './rule.js';

const opensLevel = ({ fragment, text, at }: Line): boolean =>
  !fragment && /[:{([]$/.test(text.slice(at).trimEnd().slice(-1));

/** Lines that are indented under a colon or an open bracket may be code or an outline, so they stay indented. */
export const keptIndent: Rule = {
  example: 'Repeat:\n  step',
  nearMiss: 'Repeat\n  step',
  indents(lines) {
    /** Where the line that others are indented under begins. */
    let base = Infinity;
    return lines.map((line, index) => {
      const above = index > 0 ? lines[index - 1] : undefined;
      if (line.at <= base) base = above && line.at > above.at && opensLevel(above) ? above.at : Infinity;
      return line.at > base ? line.at - base : 0;
    });
  },
};
