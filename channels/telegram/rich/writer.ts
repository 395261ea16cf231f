import { textOf, withLists } from '../../../lib/render/index.js';
import type { BlockNode, Document, InlineNode, List, ListItem, Table } from '../../../lib/render/index.js';
import { expandTabs } from '../dialect.js';
import type { RichBlock, RichCell, RichItem } from './blocks.js';
import { LEAST_TEXT_LEVELS, richText } from './text.js';

const MOST_LEVELS = 16;
const MOST_COLUMNS = 20;
/** Telegram counts an item or a row as a block, so a list or a table is taken to use two levels. */
const LIST_LEVELS = 2;
const TABLE_LEVELS = 2;
/** What a container must leave for its content. One that cannot is written flat. */
const LEAST_LEVELS = TABLE_LEVELS + LEAST_TEXT_LEVELS;

/** Writes the `blocks` of a rich message. */
export const richBlocks = (document: Document, levels = MOST_LEVELS): RichBlock[] =>
  withLists(document).flatMap((node) => block(node, levels));

function block(node: Exclude<BlockNode, ListItem> | List, levels: number): RichBlock[] {
  switch (node.type) {
    case 'paragraph':
      return paragraphs(node.children, levels);
    case 'heading':
      return isBlank(node.children)
        ? []
        : [{ type: 'heading', text: richText(node.children, levels - 1), size: node.level }];
    case 'codeBlock': {
      const { code, language } = node;
      return code.trim() === '' ? [] : [{ type: 'pre', text: expandTabs(code), ...(language && { language }) }];
    }
    case 'rule':
      return [{ type: 'divider' }];
    case 'table':
      return tables(node, levels - TABLE_LEVELS);
    case 'quote': {
      if (levels - 1 < LEAST_LEVELS) return richBlocks(node.children, levels);
      const blocks = richBlocks(node.children, levels - 1);
      return blocks.length > 0 ? [{ type: 'blockquote', blocks }] : [];
    }
    case 'list':
      if (levels - LIST_LEVELS < LEAST_LEVELS) return richBlocks(node.items.flatMap(flatItem), levels);
      return [{ type: 'list', items: node.items.map((one) => item(one, levels - LIST_LEVELS)) }];
  }
}

const isBlank = (nodes: readonly InlineNode[]): boolean =>
  nodes.every((node) => typeof node === 'string') && textOf(nodes).trim() === '';

/** A display formula is a block, so it parts the text around it. */
function paragraphs(nodes: readonly InlineNode[], levels: number): RichBlock[] {
  const blocks: RichBlock[] = [];
  let run: InlineNode[] = [];
  const endRun = (): void => {
    if (!isBlank(run)) blocks.push({ type: 'paragraph', text: richText(trimmed(run), levels - 1) });
    run = [];
  };
  for (const node of nodes) {
    if (typeof node !== 'string' && node.type === 'math' && node.display) {
      endRun();
      blocks.push({ type: 'mathematical_expression', expression: node.tex });
    } else {
      run.push(node);
    }
  }
  endRun();
  return blocks;
}

/** Without the line breaks that set a formula off. Indentation stays. */
const trimmed = (nodes: readonly InlineNode[]): InlineNode[] =>
  nodes.map((node, index) => {
    if (typeof node !== 'string') return node;
    const text = index === 0 ? node.replace(/^\n+/, '') : node;
    return index === nodes.length - 1 ? text.trimEnd() : text;
  });

const item = ({ children, number, checked }: ListItem, levels: number): RichItem => ({
  blocks: richBlocks(children, levels),
  ...(number !== undefined && { type: '1', value: number }),
  ...(checked !== undefined && { has_checkbox: true }),
  ...(checked && { is_checked: true }),
});

/** An item's content, with its marker as text. */
function flatItem({ children, number, checked }: ListItem): Document {
  const marker = (number === undefined ? '• ' : `${number}. `) + (checked === undefined ? '' : checked ? '☑ ' : '☐ ');
  const [first, ...rest] = children;
  return first?.type === 'paragraph'
    ? [{ ...first, children: [marker, ...first.children] }, ...rest]
    : [{ type: 'paragraph', spaced: false, children: [marker] }, ...children];
}

/** A table that is too wide goes on in another, where its first column names the rows again. */
function tables({ header, rows, alignments }: Table, levels: number): RichBlock[] {
  const cells = [header, ...rows].map((row, index) =>
    row.map((cell, column): RichCell => ({
      text: richText(cell, levels),
      ...(index === 0 && { is_header: true }),
      align: alignments[column] ?? 'left',
      valign: 'top',
    })),
  );
  if (header.length <= MOST_COLUMNS) return [{ type: 'table', cells, is_bordered: true }];
  const step = MOST_COLUMNS - 1;
  return Array.from({ length: Math.ceil((header.length - 1) / step) }, (_, part) => ({
    type: 'table',
    cells: cells.map((row) => [...row.slice(0, 1), ...row.slice(1 + part * step, 1 + (part + 1) * step)]),
    is_bordered: true,
  }));
}
