import type { Rule } from './rule.js';

const COMPARISON = />(?:=(?!=)|\d(?!\d*[.)](?:\s|$)))/y;

/** `>= 90` and `>39 C` compare, and begin no quote. */
export const comparison: Rule = {
  example: '>= 90 is an A',
  nearMiss: '> 90 people came',
  isNoQuote: (cursor) => cursor.sees(COMPARISON),
};
