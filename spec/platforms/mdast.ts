import type { Node } from '../support/judge.js';
import type { Mark } from './formatting.js';

export const MARKS: Partial<Record<Node['type'], Mark>> = {
  strong: 'bold',
  emphasis: 'italic',
  delete: 'strike',
  inlineCode: 'code',
  code: 'code block',
  blockquote: 'quote',
  heading: 'heading',
};

/** A node and everything in it, in the order of the text. */
export const descendants = (node: Node): Node[] => [
  node,
  ...('children' in node ? node.children.flatMap(descendants) : []),
];

export const extent = ({ position }: Node): [start: number, end: number] => [
  position?.start.offset ?? 0,
  position?.end.offset ?? 0,
];

/** Blots out the nodes and keeps every offset, so that a pattern finds nothing in them. */
export const blotOut = (source: string, nodes: readonly Node[]): string =>
  nodes
    .map(extent)
    .reduce((text, [start, end]) => text.slice(0, start) + '\ufffc'.repeat(end - start) + text.slice(end), source);

export const isCode = ({ type }: Node): boolean => type === 'code' || type === 'inlineCode';
