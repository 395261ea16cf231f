// A message's `markdown_text`, read as GitHub Flavored Markdown with no allowance for CJK.
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Content } from '../../lib/model/messages.js';
import type { Node } from '../support/judge.js';
import { blotOut, descendants, isCode } from './mdast.js';
import { atMost, noEntities, occurrences, textViolations } from './platform.js';

const FOOTNOTES = ['gfmFootnoteCall', 'gfmFootnoteDefinition', 'gfmPotentialFootnoteCall'];
const DIALECT = { extensions: [gfm(), { disable: { null: FOOTNOTES } }], mdastExtensions: gfmFromMarkdown() };
const PING = /<(?:!(?:channel|here|everyone|group|subteam\^\w+)|@\w+)(?:\|[^>]*)?>/;

const parse = (text: string): Node => fromMarkdown(text, DIALECT);

function show(node: Node): string {
  switch (node.type) {
    case 'break':
      return '\n';
    case 'thematicBreak':
      return '───';
    case 'image':
      return node.alt || node.url;
    case 'list':
      return node.children
        .map((item, index) => `${node.ordered ? `${(node.start ?? 1) + index}.` : '•'} ${show(item)}`)
        .join('\n');
    case 'listItem':
      return (typeof node.checked === 'boolean' ? (node.checked ? '☑ ' : '☐ ') : '') + showAll(node.children, '\n');
    case 'table':
      return node.children.map((row) => showAll(row.children.slice(0, node.align?.length), '\t')).join('\n');
    case 'root':
    case 'blockquote':
      return showAll(node.children, '\n\n');
    default:
      if ('children' in node) return showAll(node.children, '');
      return 'value' in node ? node.value : '';
  }
}

const showAll = (nodes: readonly Node[], between: string): string => nodes.map(show).join(between);

export function violations(content: Content): string[] {
  const { text } = content;
  // Parsing is slow, and only a token needs it.
  const prose = PING.test(text) ? blotOut(text, descendants(parse(text)).filter(isCode)) : '';
  return [
    ...textViolations(text),
    ...noEntities(content),
    // Slack says characters, but is reported to count bytes.
    ...atMost('too long', Buffer.byteLength(text), 12_000),
    ...occurrences(prose, { ping: PING }),
  ];
}

export const read = ({ text }: Content): string => show(parse(text));

export const links = ({ text }: Content): string[] =>
  descendants(parse(text)).flatMap((node) => (node.type === 'link' || node.type === 'image' ? [node.url] : []));
