import { hasContent } from '../parse/line.js';
import type { Rule } from './rule.js';

const MARKER = /^[>#*+-]{1,2}\s*$/;

/** A reply such as `>` or `*` is meant as text, though it reads as an empty block. */
export const loneMarker: Rule = {
  example: '*',
  nearMiss: '* milk',
  blocks(blocks, { lines }) {
    const line = blocks.length <= 1 ? lines.find(hasContent) : undefined;
    if (!line || !MARKER.test(line.text) || lines.findLast(hasContent) !== line) return blocks;
    return [{ type: 'paragraph', spaced: false, children: [line.text.trim()] }];
  },
};
