// Draws the tree that the tests' reader of Slack gives. It serves every channel that is sent standard Markdown.
import type { Content } from 'rxjs-reply';
import { parse } from '../../../spec/platforms/slack.js';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { link } from './links.js';

type Node = ReturnType<typeof parse>;

const TAGS: Partial<Record<Node['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 's',
  inlineCode: 'code',
  code: 'pre',
  break: 'br',
  thematicBreak: 'hr',
};

export const drawMarkdown = ({ text }: Content): Child[] => [element('div', 'blocks', ...inside(parse(text)))];

function inside(node: Node): Child[] {
  if ('children' in node) return node.children.map(draw);
  return 'value' in node ? [node.value] : [];
}

function draw(node: Node): Child {
  switch (node.type) {
    case 'link':
      return link(node.url, ...inside(node));
    case 'image':
      return link(node.url, node.alt || node.url);
    // A reply's headings are no part of the page's outline.
    case 'heading':
      return element('p', `heading h${node.depth}`, ...inside(node));
    case 'list':
      return Object.assign(element(node.ordered ? 'ol' : 'ul', '', ...inside(node)), { start: node.start ?? 1 });
    case 'listItem': {
      const item = element('li', '', ...inside(node));
      if (typeof node.checked === 'boolean') item.firstElementChild?.prepend(node.checked ? '☑ ' : '☐ ');
      return item;
    }
    case 'table': {
      const rows = node.children.map(({ children }, index) =>
        element('tr', '', ...children.map((cell) => element(index === 0 ? 'th' : 'td', '', ...inside(cell)))),
      );
      return element('table', '', ...rows);
    }
    default:
      return element(TAGS[node.type] ?? 'span', '', ...inside(node));
  }
}
