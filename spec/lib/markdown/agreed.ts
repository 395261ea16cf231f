import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';

/** Mends two places where markdown-it departs from GFM. */
function asGfm({ block, inline }: MarkdownIt): void {
  // Three or more tildes strike nothing out.
  inline.ruler.before('strikethrough', 'tildes', (state, silent) => {
    const [run] = /^~{3,}/.exec(state.src.slice(state.pos, state.posMax)) ?? [];
    if (!run) return false;
    if (!silent) state.pending += run;
    state.pos += run.length;
    return true;
  });
  // It tries a table before any other block, so it would take a list's marker or a heading's `#` for part of a header.
  const [table] = block.ruler.getRules('');
  block.ruler.disable('table');
  block.ruler.before('lheading', 'lateTable', table!, { alt: ['paragraph'] });
}

const strict = new MarkdownIt().use(asGfm).disable('reference');
const friendly = new MarkdownIt().use(asGfm).use(cjkFriendly).disable('reference');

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
 * Whether two parsers find the same structure. They differ in corners, such as `****a***b` or an empty item straight
 * under a paragraph, and there the judge's reading cannot be held against the splitter.
 */
export function isAgreed(reply: string, tree: Node = parse(reply), isStrict = false): boolean {
  const html = (isStrict ? strict : friendly).render(reply);
  const tags = Object.values(TAGS);
  const found = html.replaceAll(/<(\/?)(\w+)[^>]*>|&\w+;|\P{L}/gu, (_, slash: string, tag: string) =>
    tags.includes(tag) ? `<${slash}${tag}>` : '',
  );
  return found === outline(tree);
}
