import { textOf, type BlockNode, type Document, type InlineNode, type ListItem } from '../../model/index.js';
import { formulaAsNodes, hasRightToLeft } from '../formulas.js';
import { withLists } from '../lists.js';
import { addressAfter } from '../shownAs.js';
import { checkBox } from '../text.js';
import { HTML_RULES, type HtmlRules } from './rules.js';

/** Writes HTML. The model's own text is always escaped, and only links to the web become links. */
export function htmlWriter(ownRules: Partial<HtmlRules> = {}): (document: Document) => string {
  const rules = { ...HTML_RULES, ...ownRules };
  /** Drafts share the blocks that have not changed. */
  const written = new WeakMap<BlockNode, { html: string; isRightToLeft: boolean }>();

  /** Whether the document has Arabic or Hebrew in or before the paragraph that is being written. */
  let isRightToLeft = false;

  const inline = (nodes: readonly InlineNode[], inLink = false): string =>
    nodes.map((node) => span(node, inLink)).join('');

  function line(nodes: readonly InlineNode[]): string {
    isRightToLeft ||= hasRightToLeft(textOf(nodes));
    return inline(nodes);
  }

  function span(node: InlineNode, inLink: boolean): string {
    if (typeof node === 'string') return rules.text(node);
    if (node.type === 'code') return rules.code(node.text);
    if (node.type === 'math')
      return rules.math(inline(formulaAsNodes(node, isRightToLeft), inLink), node.tex, node.display);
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
        return rules.paragraph(line(node.children));
      case 'heading':
        return rules.heading(line(node.children), node.level);
      case 'codeBlock':
        return rules.codeBlock(node.code, node.language);
      case 'rule':
        return rules.rule();
      case 'quote':
        return rules.quote(blocks(node.children));
      case 'item':
        return rules.item(itemContent(node));
      case 'table': {
        const rows = node.rows.map((row) => row.map(line));
        return rules.table(node.header.map(line), rows, node.alignments);
      }
    }
  }

  /** An item's first paragraph stands bare, as in a tight list. */
  function itemContent({ checked, children }: ListItem): string {
    const box = checked === undefined ? '' : checkBox(checked);
    const [first] = children;
    return box + (first?.type === 'paragraph' ? line(first.children) + blocks(children.slice(1)) : blocks(children));
  }

  function remembered(node: BlockNode): string {
    const known = written.get(node) ?? { html: block(node), isRightToLeft };
    written.set(node, known);
    isRightToLeft = known.isRightToLeft;
    return known.html;
  }

  return (document) => {
    isRightToLeft = false;
    return blocks(document, remembered);
  };
}
