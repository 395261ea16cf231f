import type { BlockNode, Document, InlineNode, ListItem } from '../../model/index.js';
import { withLists } from '../lists.js';
import { addressAfter, formulaAsText } from '../shownAs.js';
import { checkBox } from '../text.js';
import { HTML_RULES, type HtmlRules } from './rules.js';

/** Writes HTML. The model's own text is always escaped, and only links to the web become links. */
export function htmlWriter(ownRules: Partial<HtmlRules> = {}): (document: Document) => string {
  const rules = { ...HTML_RULES, ...ownRules };
  /** Drafts share the blocks that have not changed. */
  const written = new WeakMap<BlockNode, string>();

  const inline = (nodes: readonly InlineNode[], inLink = false): string =>
    nodes.map((node) => span(node, inLink)).join('');

  function span(node: InlineNode, inLink: boolean): string {
    if (typeof node === 'string') return rules.text(node);
    if (node.type === 'code') return rules.code(node.text);
    if (node.type === 'math') return rules.math(span(formulaAsText(node), inLink), node.tex, node.display);
    if (node.type === 'url') return (!inLink && rules.link(rules.text(node.url), node.url)) || rules.text(node.url);
    const html = inline(node.children, inLink || node.type === 'link');
    if (node.type !== 'link') return rules[node.type](html);
    return rules.link(html, node.url) ?? html + inline(addressAfter(node.children, node.url), true);
  }

  const blocks = (nodes: Document, write = block): string =>
    withLists(nodes)
      .map((node) => (node.type === 'list' ? rules.list(node.items.map(write).join(''), node.start) : write(node)))
      .join('');

  function block(node: BlockNode): string {
    switch (node.type) {
      case 'paragraph':
        return rules.paragraph(inline(node.children));
      case 'heading':
        return rules.heading(inline(node.children), node.level);
      case 'codeBlock':
        return rules.codeBlock(node.code, node.language);
      case 'rule':
        return rules.rule();
      case 'quote':
        return rules.quote(blocks(node.children));
      case 'item':
        return rules.item(itemContent(node));
      case 'table': {
        const rows = node.rows.map((row) => row.map((cell) => inline(cell)));
        return rules.table(
          node.header.map((cell) => inline(cell)),
          rows,
          node.alignments,
        );
      }
    }
  }

  /** An item's first paragraph stands bare, as in a tight list. */
  function itemContent({ checked, children }: ListItem): string {
    const box = checked === undefined ? '' : checkBox(checked);
    const [first] = children;
    return box + (first?.type === 'paragraph' ? inline(first.children) + blocks(children.slice(1)) : blocks(children));
  }

  function remembered(node: BlockNode): string {
    if (!written.has(node)) written.set(node, block(node));
    return written.get(node) as string;
  }

  return (document) => blocks(document, remembered);
}
