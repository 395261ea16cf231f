import { contentOf } from '../parse/line.js';
import { endFence } from '../parse/scanLine.js';
import type { Rule } from './rule.js';

/** Two backticks alone on a line close three. */
export const shortCloser: Rule = {
  example: '```\nls\n``\nDone.',
  nearMiss: '````\nls\n``\n````',
  inFence(line) {
    if (line.leaf.mark === '```' && contentOf(line) === '``') endFence(line);
  },
};
