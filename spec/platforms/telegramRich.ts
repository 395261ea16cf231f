// A rich message given as `blocks`, by the Bot API's types and its section "Rich Message Limits".
import { atMost, codePoints } from './platform.js';
import { acceptsUrl } from './telegramUrl.js';

/** The fields that each type may have. Those without a `?` are required. */
const BLOCKS = {
  paragraph: 'text',
  heading: 'text size',
  pre: 'text language?',
  divider: '',
  blockquote: 'blocks',
  list: 'items',
  table: 'cells is_bordered?',
  mathematical_expression: 'expression',
};
const SPANS = {
  bold: 'text',
  italic: 'text',
  strikethrough: 'text',
  code: 'text',
  url: 'text url',
  text_mention: 'text user',
  mathematical_expression: 'expression',
};
const ITEM = 'blocks has_checkbox? is_checked? type? value?';
const CELL = 'text? is_header? align valign';

/** What is wrong with a message, the text that it shows, and where its links lead. */
export function inspectRich(message: any): { violations: string[]; text: string; links: string[] } {
  const violations: string[] = [];
  const links: string[] = [];
  let [text, characters, blocks, deepest] = ['', 0, 0, 0];
  const demand = (holds: unknown, violation: string) => {
    if (!holds) violations.push(violation);
  };

  function hasFields(node: any, fields: string | undefined): boolean {
    const names = fields?.split(' ').filter(Boolean);
    const isSound =
      names?.every((name) => name.endsWith('?') || node[name] !== undefined) &&
      Object.keys(node).every((key) => key === 'type' || names.includes(key) || names.includes(`${key}?`));
    demand(isSound, `malformed: ${JSON.stringify(node).slice(0, 80)}`);
    return Boolean(isSound);
  }

  function span(node: any, depth: number, inLink = false): void {
    deepest = Math.max(deepest, depth);
    if (Array.isArray(node)) return node.forEach((part) => span(part, depth, inLink));
    if (typeof node === 'string') {
      demand(node.isWellFormed(), 'lone surrogate');
      demand(Buffer.byteLength(node) <= 35_000, 'cut string');
      characters += codePoints(node);
      text += node;
    } else if (hasFields(node, SPANS[node.type])) {
      if (node.type === 'url') {
        links.push(node.url);
        demand(!inLink, 'link in a link');
        demand(acceptsUrl(node.url), `refused URL: ${node.url}`);
        demand(/^https?:/i.test(node.url), `app link: ${node.url}`);
      }
      demand(node.type !== 'text_mention', `mention: ${node.user?.id}`);
      demand(node.expression?.trim() !== '', 'malformed: an empty formula');
      span(node.text ?? node.expression, depth + 1, inLink || node.type === 'url');
    }
  }

  function block(node: any, depth: number): void {
    blocks += 1;
    deepest = Math.max(deepest, depth);
    if (!hasFields(node, BLOCKS[node.type])) return;
    if (node.type === 'heading') demand([1, 2, 3, 4, 5, 6].includes(node.size), 'malformed: a heading size');
    if (node.type === 'pre') demand(!String(node.text).includes('\t'), 'tab in code');
    if (node.type === 'list') list(node.items, depth + 1);
    else if (node.type === 'table') node.cells.forEach((cells) => row(cells, depth + 1));
    else if (node.type === 'blockquote') node.blocks.forEach((inner) => block(inner, depth + 1));
    else span(node.text ?? node.expression ?? '', depth);
    text += '\n';
  }

  function list(items: any[], depth: number): void {
    demand(items.length > 0, 'empty list');
    demand(new Set(items.map(({ type }) => type === undefined)).size < 2, 'mixed list');
    for (const item of items.filter((one) => hasFields(one, ITEM))) {
      blocks += 1;
      demand(item.type === undefined || Number.isInteger(item.value), 'malformed: an item with no number');
      if (item.type) text += `${item.value}. `;
      item.blocks.forEach((inner) => block(inner, depth + 1));
    }
  }

  function row(cells: any[], depth: number): void {
    blocks += 1;
    violations.push(...atMost('too many columns', cells.length, 20));
    for (const cell of cells.filter((one) => hasFields(one, CELL))) {
      demand(/^(left|center|right) (top|middle|bottom)$/.test(`${cell.align} ${cell.valign}`), 'malformed: alignment');
      span(cell.text ?? '', depth);
      text += '\n';
    }
  }

  if (hasFields(message, 'blocks is_rtl? skip_entity_detection?')) message.blocks.forEach((node) => block(node, 1));
  demand(message.skip_entity_detection === true, 'entity detection');
  demand(text.trim() !== '', 'blank');
  violations.push(
    ...atMost('too long', characters, 32_768),
    ...atMost('too many blocks', blocks, 500),
    ...atMost('too deep', deepest, 16),
  );
  return { violations, text: text.trimEnd(), links };
}
