import { beginParagraph } from '../parse/line.js';
import type { Rule } from './rule.js';

/** In a table whose rows begin with a pipe, a line with none is a new paragraph. */
export const lineAfterTable: Rule = {
  example: '| a |\n|---|\n| 1 |\nTax is extra.',
  nearMiss: 'a | b\n--|--\n1',
  wholeLine: {
    row(line) {
      if (!/[|│]/.test(line.text) && !line.fragment && line.leaf.head[0]?.[0] === '|') beginParagraph(line);
    },
  },
};
