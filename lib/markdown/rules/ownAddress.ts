import { addressNode } from '../document/inlineNodes.js';
import type { Rule } from './rule.js';

/** A link with no label, or whose label is its own address, is that address as text. Chats make links of those themselves. */
export const ownAddress: Rule = {
  example: '<pat@example.com>',
  nearMiss: '[Pat](mailto:pat@example.com)',
  link(url, { kind, from, to }, tree) {
    const label = tree.text.slice(from, to).trim();
    if (label !== '' && kind !== 'autolink' && kind !== 'url' && `mailto:${label}` !== url) return undefined;
    tree.add(label || (/^data:/i.test(url) ? '[image]' : addressNode(url)));
    return true;
  },
};
