import type { Rule } from './rule.js';

const NO_QUOTE = />(?:=(?!=)|\d(?!\d*[.)](?:\s|$))|>> |[_.]<|:[()])/y;

/** `>= 90` and `>39 C` compare, and begin no quote. Nor do Python's prompt `>>> ` and a face such as `>_<`. */
export const comparison: Rule = {
  example: '>= 90 is an A',
  nearMiss: '> 90 people came',
  isNoQuote: (cursor) => cursor.sees(NO_QUOTE),
};
