import type { BlockNode, Cell, Document, InlineNode } from '../../model/index.js';

/** Drafts share the blocks that have not changed, and writers rely on that. */
const kept = new WeakMap<BlockNode, BlockNode>();

/** The document with each formula as the text that the model wrote. */
export const keepTex = (document: Document): Document =>
  document.map((block) => {
    if (!kept.has(block)) kept.set(block, inBlock(block));
    return kept.get(block) as BlockNode;
  });

function inBlock(block: BlockNode): BlockNode {
  switch (block.type) {
    case 'paragraph':
    case 'heading':
      return { ...block, children: inline(block.children) };
    case 'quote':
    case 'item':
      return { ...block, children: keepTex(block.children) };
    case 'table':
      return { ...block, header: block.header.map(inline), rows: block.rows.map((row) => row.map(inline)) };
    default:
      return block;
  }
}

const inline = (nodes: Cell): InlineNode[] =>
  nodes.map((node) => {
    if (typeof node === 'string') return node;
    if (node.type === 'math') return node.source;
    return 'children' in node ? { ...node, children: inline(node.children) } : node;
  });
