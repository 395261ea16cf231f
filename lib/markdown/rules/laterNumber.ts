import type { Rule } from './rule.js';

const NUMBER = /\d{1,2}[.)](?=[ \t]+\S)/y;

/** Models do not wrap lines, so a small number that begins one begins an item, also straight after a paragraph. */
export const laterNumber: Rule = {
  example: 'Next:\n2. Dry',
  nearMiss: 'It was built in\n1986. Nobody came.',
  interrupts: (cursor) => cursor.sees(NUMBER),
};
