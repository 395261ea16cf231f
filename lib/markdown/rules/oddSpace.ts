import type { Rule } from './rule.js';

/** Models also put no-break and wide spaces after a marker. */
export const oddSpace: Rule = {
  example: '-\u3000短い',
  nearMiss: '-短い',
  spaces: '\u00a0\u2003\u202f\u3000',
};
