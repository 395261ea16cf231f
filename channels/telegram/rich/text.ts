import { addressAfter, type InlineNode } from '../../../lib/render/index.js';
import { linkAddress } from '../dialect.js';
import type { RichText } from './blocks.js';

const STYLES = { bold: 'bold', italic: 'italic', strike: 'strikethrough' } as const;

/** The levels that a link with code in it needs. Bold and the like are dropped when only these are left. */
export const LEAST_TEXT_LEVELS = 2;

/** Writes inline content that may nest `levels` deep. */
export function richText(nodes: readonly InlineNode[], levels: number, inLink = false): RichText {
  const parts = nodes.map((node) => span(node, levels, inLink));
  return parts.length > 1 ? parts : (parts[0] ?? '');
}

function span(node: InlineNode, levels: number, inLink: boolean): RichText {
  if (typeof node === 'string') return node;
  if (node.type === 'code') return { type: 'code', text: node.text };
  if (node.type === 'math') return { type: 'mathematical_expression', expression: node.tex };
  if (node.type === 'url' || node.type === 'link') {
    const url = inLink ? undefined : linkAddress(node.url);
    if (node.type === 'url') return url ? { type: 'url', text: node.url, url } : node.url;
    if (url) return { type: 'url', text: richText(node.children, levels - 1, true), url };
    return richText([...node.children, ...addressAfter(node.children, node.url)], levels, true);
  }
  if (levels <= LEAST_TEXT_LEVELS) return richText(node.children, levels, inLink);
  return { type: STYLES[node.type], text: richText(node.children, levels - 1, inLink) };
}
