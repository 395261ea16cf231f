// Our own reading of a reply, in the shape that the CommonMark parser gives.
import type { BlockNode, InlineNode, ListItem } from '../../../index.js';
import { readDocument } from '../../../lib/markdown/readDocument.js';
import type { MathStyle } from '../../../lib/model/index.js';
import type { Node } from '../../support/judge.js';

const STYLES = { bold: 'strong', italic: 'emphasis', strike: 'delete' };

const parent = (type: string, children: readonly Node[], fields = {}): Node => ({ type, children, ...fields }) as Node;

export function documentTree(markdown: string, math: MathStyle): Node {
  const inlines = (nodes: readonly InlineNode[]): Node[] =>
    nodes
      .flatMap((node) => (typeof node === 'object' && node.type === 'math' && math !== 'source' && node.boxed) || node)
      .map(inline);

  function inline(node: InlineNode): Node {
    // A `<br>` that is left in a document is text.
    if (typeof node === 'string') return { type: 'text', value: node.replaceAll(/(?<=<b)(?=r)/gi, '\u2060') };
    if (node.type === 'code') return { type: 'inlineCode', value: node.text };
    if (node.type === 'math' && math === 'source') return inline(node.source);
    if (node.type === 'math')
      return node.unicode === undefined ? { type: 'inlineCode', value: node.tex } : inline(node.unicode);
    if (node.type === 'url') return inline(node.url);
    if (node.type === 'link') return parent('link', inlines(node.children), { url: node.url });
    return parent(STYLES[node.type], inlines(node.children));
  }

  function list({ number, checked, children }: ListItem): Node {
    const box = checked === undefined ? [] : [parent('paragraph', [inline(checked ? '[x] ' : '[ ] ')])];
    const item = parent('listItem', [...box, ...children.map(block)]);
    return parent('list', [item], { ordered: number !== undefined, start: number });
  }

  function block(node: BlockNode): Node {
    switch (node.type) {
      case 'item':
        return list(node);
      case 'quote':
        return parent('blockquote', node.children.map(block));
      case 'codeBlock':
        return { type: 'code', value: node.code };
      case 'rule':
        return { type: 'thematicBreak' };
      case 'table': {
        const cellOf = (cell: readonly InlineNode[]): Node => parent('tableCell', inlines(cell));
        const rows = [node.header, ...node.rows].map((row) => parent('tableRow', row.map(cellOf)));
        return parent('table', rows, { align: node.alignments });
      }
      default:
        return parent(node.type, inlines(node.children));
    }
  }

  return parent('root', readDocument(markdown).map(block));
}
