import markdownIt from 'markdown-it';
import type { Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Content } from 'rxjs-reply';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { link } from './links.js';

const TASK = /^\[([ x])\] /i;

const slack = markdownIt({ linkify: true }).disable('image');
const discord = markdownIt({ linkify: true })
  .use(cjkFriendly)
  .disable(['image', 'table', 'hr', 'lheading', 'code', 'entity', 'reference']);
for (const parser of [slack, discord]) parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

export const drawSlack = ({ text }: Content): Child[] => draw(withTaskBoxes(slack.parse(text, {})));
export const drawDiscord = ({ text }: Content): Child[] => draw(discord.parse(text, {}));

/** Builds elements from the parser's tokens. Its HTML is never used. */
function draw(tokens: readonly Token[]): Child[] {
  const root = element('div', '');
  let parent = root;
  for (const token of tokens) {
    if (token.hidden) continue;
    if (token.nesting === 1) parent = parent.appendChild(container(token));
    else if (token.nesting === -1) parent = parent.parentElement ?? root;
    else parent.append(...leaf(token));
  }
  return [...root.childNodes];
}

function container(token: Token): HTMLElement {
  if (token.tag === 'a') return link(String(token.attrGet('href')));
  // A reply's headings are no part of the page's outline.
  if (token.type === 'heading_open') return element('p', `heading ${token.tag}`);
  const made = element(token.tag, '');
  if (token.tag === 'ol') made.setAttribute('start', String(token.attrGet('start') ?? 1));
  return made;
}

function leaf({ type, tag, content, children }: Token): Child[] {
  if (children) return draw(children);
  if (tag === 'br' || tag === 'hr') return [element(tag, '')];
  if (type === 'code_inline') return [element('code', '', content)];
  return [tag === 'code' ? element('pre', '', content.replace(/\n$/, '')) : content];
}

function withTaskBoxes(tokens: Token[]): Token[] {
  tokens.forEach(({ content, children }, index) => {
    const first = children?.[0];
    if (!first || tokens[index - 2]?.type !== 'list_item_open' || !TASK.test(content)) return;
    first.content = first.content.replace(TASK, (_box, mark) => (mark === ' ' ? '☐ ' : '☑ '));
  });
  return tokens;
}
