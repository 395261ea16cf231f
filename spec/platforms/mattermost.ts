// A post's `message`, read by the parser of Mattermost's mobile app. Its server's and web app's rules are modelled here.
import { Parser, type Node } from '@mattermost/commonmark';
import type { Content } from '../../lib/model/messages.js';
import { isStyle, linkTo, marked, plain, textOf, withWorkingLinks } from './formatting.js';
import type { Mark, Meant, Run, Terms } from './formatting.js';
import { atMost, codePoints, noEntities, textViolations } from './platform.js';

export const LONGEST_POST = 16_383;

/** The app links an address with no scheme, or with one of these. */
const urlFilter = (url: string) => /^(?:(?:https?|ftp|mailto|tel):|[^:]*$|[^:]*\/)/i.test(url);
const parser = new Parser({ urlFilter, minimumHashtagLength: 3 });

const MARKS: Partial<Record<string, Mark>> = {
  strong: 'bold',
  emph: 'italic',
  del: 'strike',
  code: 'code',
  code_block: 'code block',
  block_quote: 'quote',
  heading: 'heading',
};
/** What is drawn as something other than its characters, fetched, or acted on. */
const ACTIVE = new Set(['at_mention', 'channel_link', 'emoji', 'latex_inline', 'html_inline', 'html_block', 'image']);

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.next) children.push(child);
  return children;
}

const descendants = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(descendants)];

const joined = (parts: readonly Run[][], between: string): Run[] =>
  parts.flatMap((part, index) => (index === 0 ? part : [...plain(between), ...part]));

const showAll = (node: Node, between = ''): Run[] => joined(childrenOf(node).map(show), between);

const show = (node: Node): Run[] => marked(MARKS[node.type], inside(node));

const isBare = (link: Node): boolean => {
  const label = textOf(showAll(link)).replaceAll('\u200b', '');
  return ['', 'http://', 'mailto:'].some((scheme) => linkTo(link.destination!) === linkTo(scheme + label));
};

/** The app finds a task's box in the text that an item starts with. */
const withBox = (runs: Run[]): Run[] => {
  const [box, tick] = /^\[([ xX])\] /.exec(textOf(runs)) ?? [];
  if (!box) return runs;
  let rest = box.length;
  const after = runs.map(({ text, marks }) => {
    const cut = Math.min(rest, text.length);
    rest -= cut;
    return { text: text.slice(cut), marks };
  });
  return [...plain(tick === ' ' ? '☐ ' : '☑ '), ...after];
};

function inside(node: Node): Run[] {
  switch (node.type) {
    case 'softbreak':
    case 'linebreak':
      return plain('\n');
    case 'thematic_break':
      return plain('───');
    case 'code_block':
      return plain(node.literal!.replace(/\n$/, ''));
    case 'at_mention':
      return plain(`@${node.mentionName}`);
    case 'link':
      return isBare(node) ? showAll(node) : marked(linkTo(node.destination!), showAll(node));
    case 'list': {
      const marker = (index: number) => plain(node.listType === 'ordered' ? `${node.listStart + index}. ` : '• ');
      const items = childrenOf(node).map((item, index) => [...marker(index), ...withBox(showAll(item, '\n'))]);
      return joined(items, '\n');
    }
    case 'table':
      return showAll(node, '\n');
    case 'table_row':
      return showAll(node, '\t');
    case 'document':
    case 'block_quote':
      return showAll(node, '\n\n');
    default:
      return node.firstChild ? showAll(node) : plain(node.literal ?? '');
  }
}

/** The text in which the server looks for mentions: all but code, with escapes decoded and the labels of links. */
function proseOf(node: Node): string {
  if (node.type.startsWith('code')) return ' ';
  // Unlike the app, the server takes an e-mail address for ordinary text.
  const isText = !node.firstChild || node.destination?.startsWith('mailto:');
  return isText ? textOf(inside(node)) : ` ${childrenOf(node).map(proseOf).join('')} `;
}

/** The names that the server would notify. It cuts words at all but `:.-_@`, and then tries their parts too. */
export const mentionsIn = (text: string): string[] =>
  text.includes('@') || text.includes('&')
    ? Array.from(proseOf(parser.parse(text)).matchAll(/(?<![\p{L}\p{N}@]_*)@([\w.-]*[a-z\d])/giu), ([, name]) => name!)
    : [];

/** The first address that stands bare, which the server fetches for a preview. */
export const firstAddress = (text: string): string | undefined =>
  /(?<!\]\()\bhttps?:\/\/[^\s)]+/.exec(text.replaceAll(/(`+)[^]*?\1/g, ''))?.[0];

/** The web app's parser is not published. By its source, it reads these otherwise. */
function unreadOnTheWeb(node: Node, lines: readonly string[]): string[] {
  const isBlank = (linesUp: number) => !/[^\s>]/.test(lines[node.sourcepos[0][0] - 1 - linesUp] ?? '');
  if (node.parent?.type === 'document' && node.prev?.type === 'list') {
    const isOtherList = node.type === 'list' && node.listType !== node.prev.listType;
    if (isOtherList ? !isBlank(2) : node.type !== 'list' && !isBlank(1)) return ['web app: a list that runs on'];
  }
  if (node.type !== 'table') return [];
  if (node.parent?.type === 'item') return ['web app: a table in a list'];
  return node.prev?.type === 'paragraph' && !isBlank(1) ? ['web app: a table under a line of text'] : [];
}

export function violations(content: Content): string[] {
  const { text } = content;
  const lines = text.split('\n');
  return [
    ...textViolations(text),
    ...noEntities(content),
    ...atMost('too long', codePoints(text), LONGEST_POST),
    ...mentionsIn(text).map((name) => `ping: @${name}`),
    ...descendants(parser.parse(text)).flatMap((node) =>
      ACTIVE.has(node.type) ? [`markup: ${node.type} ${textOf(inside(node))}`] : unreadOnTheWeb(node, lines),
    ),
  ];
}

export const runs = ({ text }: Content): Run[] => show(parser.parse(text));

export const read = (content: Content): string => textOf(runs(content));

/** The web app cannot show code with a mark in it inside emphasis. */
export function terms(meant: Meant): Terms {
  const pausesStyles = meant.marks.includes('code') && /\*|~~/.test(meant.text);
  return { must: withWorkingLinks(meant).filter((mark) => !(pausesStyles && isStyle(mark))) };
}

export const links = ({ text }: Content): string[] =>
  descendants(parser.parse(text)).flatMap((node) => (node.type === 'link' ? [node.destination!] : []));
