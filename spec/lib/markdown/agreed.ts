import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { departs } from './departs.js';

const secondOpinion = new MarkdownIt().use(cjkFriendly).disable('reference');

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
  const inside = 'children' in node ? node.children.map(outline).join('') : letters;
  const tag = TAGS[node.type];
  return tag ? `<${tag}>${inside}</${tag}>` : inside;
}

/**
 * Whether two parsers find the same structure. They differ in corners, such as `~~` beside CJK or a list that starts
 * at 2 after indented code, and there the judge's reading cannot be held against the splitter. Nor can it where the reader departs from both.
 */
export function isAgreed(reply: string, tree: Node = parse(reply)): boolean {
  if (departs(reply.replaceAll(/\r\n?/g, '\n'), tree)) return false;
  const html = secondOpinion.render(reply);
  const tags = Object.values(TAGS);
  const found = html.replaceAll(/<(\/?)(\w+)[^>]*>|&\w+;|\P{L}/gu, (_, slash: string, tag: string) =>
    tags.includes(tag) ? `<${slash}${tag}>` : '',
  );
  return found === outline(tree);
}
