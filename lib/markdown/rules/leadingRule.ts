import type { Rule } from './rule.js';

/** The gap between two messages already does the work of a rule at the top of one. */
export const leadingRule: Rule = {
  example: '---\nHello',
  nearMiss: 'Hello\n\n---\n\nBye',
  blocks: (blocks) =>
    blocks[0]?.type === 'rule' ? blocks.slice(blocks.findIndex(({ type }) => type !== 'rule')) : blocks,
};
