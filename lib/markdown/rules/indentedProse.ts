import { FENCE_START } from '../parse/blockSyntax.js';
import { beginParagraph, contentOf } from '../parse/line.js';
import { isPhrase, isSentence } from './codeLook.js';
import type { Rule } from './rule.js';

/** Bold, a table's row or a formula. */
const MARKUP = /\*\*[^\s*]|\||\$\$|\\[[(]/y;
const ONLY_MARKER = /\S+$/y;

/** Models indent to lay text out. Markup, a sentence or a line of a poem is no code, however far in it stands. */
export const indentedProse: Rule = {
  example: 'Plan\n\n    - Book a room',
  nearMiss: 'Plan\n\n    x = 1',
  ignoresIndent: (cursor, { item }) =>
    !cursor.sees(item)
      ? (cursor.match(MARKUP) ?? cursor.match(FENCE_START)) !== undefined
      : !cursor.sees(ONLY_MARKER) && !cursor.isAtRule,
  wholeLine: {
    indented(line) {
      if (line.offset !== line.leaf.start) return;
      const content = contentOf(line);
      if (isSentence(content) || isPhrase(content)) beginParagraph(line);
    },
  },
};
