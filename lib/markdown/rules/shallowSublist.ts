import type { Rule } from './rule.js';

const BULLET = /[-+*•](?=[ \t]+\S)/y;

/** Models indent bullets by two under `1.`, whose content is indented by three. */
export const shallowSublist: Rule = {
  example: '1. Pack\n  - tent',
  nearMiss: '1. Pack\n- tent',
  staysInItem: (cursor, { numbers, width, indent }) =>
    numbers !== undefined && cursor.indent >= Math.max(indent + 2, width - 2) && cursor.sees(BULLET),
};
