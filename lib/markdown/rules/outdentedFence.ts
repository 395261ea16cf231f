import { isFenced, isQuoted } from '../parse/line.js';
import { continueFence } from '../parse/scanLine.js';
import type { Rule } from './rule.js';

/** What shows that a fence in a list item was left open. */
const PROSE = /(?:[-+*]|\d+[.)]|##+)(?:[ \t]|$)|\*\*|```+\w|[<A-Z\u0080-\uffff]/y;
/** An outdented first line of code, such as `FROM ubuntu` or `<div>`, which would pass for that. */
const FIRST_CODE = /<|[A-Z]{2}/y;

/** A fence in a list item goes on though its lines lack the item's indentation, until prose or markup begins. */
export const outdentedFence: Rule = {
  example: '1. Run\n   ```\nmake\n```',
  nearMiss: '1. Run\n   ```\n   make\n2. Rest',
  nextLine: {
    fence(cursor, offset, previous, kept, rules) {
      if (kept === previous.containers.length || !isFenced(previous) || isQuoted(previous)) return undefined;
      const isFirst = previous.kind === 'fenceStart';
      const isCode = previous.lazy || (isFirst && cursor.sees(FIRST_CODE));
      if (!isCode && cursor.sees(PROSE)) return undefined;
      cursor.margin = Math.max(previous.margin, cursor.margin);
      const line = continueFence(cursor, offset, previous, rules);
      line.lazy ||= isFirst && line.kind === 'code';
      return line;
    },
  },
};
