import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { nodesOf } from './meant.js';

const strict = new MarkdownIt().disable('reference');
const friendly = new MarkdownIt().use(cjkFriendly).disable('reference');

const TAGS: Partial<Record<Node['type'], string>> = {
  blockquote: 'blockquote',
  listItem: 'li',
  tableRow: 'tr',
  code: 'pre',
  emphasis: 'em',
  strong: 'strong',
  delete: 's',
  link: 'a',
};

function outline(node: Node): string {
  const letters = 'value' in node ? node.value.replaceAll(/\P{L}/gu, '') : '';
  // The cells past the header's are in the tree, but are not shown.
  if (node.type === 'table')
    return node.children
      .map((row) => outline({ ...row, children: row.children.slice(0, node.align!.length) }))
      .join('');
  const inside = 'children' in node ? node.children.map(outline).join('') : letters;
  const tag = TAGS[node.type];
  return tag ? `<${tag}>${inside}</${tag}>` : inside;
}

/**
 * Whether two parsers find the same structure. They differ in corners, such as `~~` beside CJK or a list that starts
 * at 2 after indented code, and there the judge's reading cannot be held against the splitter.
 */
export function isAgreed(reply: string, tree: Node = parse(reply), isStrict = false): boolean {
  const parser = isStrict ? strict : friendly;
  // markdown-it tries a table before any other block, so it takes a heading with a pipe in it for one.
  const hasTable = nodesOf(tree).some(({ type }) => type === 'table');
  const html = (hasTable ? parser.enable('table') : parser.disable('table')).render(reply);
  const tags = Object.values(TAGS);
  const found = html.replaceAll(/<(\/?)(\w+)[^>]*>|&\w+;|\P{L}/gu, (_, slash: string, tag: string) =>
    tags.includes(tag) ? `<${slash}${tag}>` : '',
  );
  return found === outline(tree);
}
