// A message's `markdown_text`, read as GitHub Flavored Markdown with no allowance for CJK.
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Content } from '../../lib/model/messages.js';
import type { Node } from '../support/judge.js';
import { linkTo, marked, plain, textOf, withWorkingLinks } from './formatting.js';
import type { Meant, Run, Terms } from './formatting.js';
import { blotOut, descendants, isCode, MARKS } from './mdast.js';
import { atMost, noEntities, occurrences, textViolations } from './platform.js';

const FOOTNOTES = ['gfmFootnoteCall', 'gfmFootnoteDefinition', 'gfmPotentialFootnoteCall'];
const DIALECT = { extensions: [gfm(), { disable: { null: FOOTNOTES } }], mdastExtensions: gfmFromMarkdown() };
const OWN_BLOCKS = ['heading', 'thematicBreak', 'table'];
const MOST_BLOCKS = 50;
const PING = /<(?:!(?:channel|here|everyone|group|subteam\^\w+)|@\w+)(?:\|[^>]*)?>/;

/** Outside a mark Slack takes only ASCII for punctuation, as slack-markdown-parser reports. */
const BESIDE_A_MARK =
  /(?<=[!-)+-/:-@[\]-`{-}][*~]+)(?=(?!\p{ASCII})[\p{P}\p{S}])|(?<=(?!\p{ASCII})[\p{P}\p{S}])(?=[*~]+[!-)+-/:-@[-`{-}])/gu;
const AS_A_LETTER = '\ufdd0';

const parseGfm = (text: string): Node => fromMarkdown(text, DIALECT);

export function parse(text: string): Node {
  const root = parseGfm(text.replaceAll(BESIDE_A_MARK, AS_A_LETTER));
  for (const node of descendants(root)) if ('value' in node) node.value = node.value.replaceAll(AS_A_LETTER, '');
  return root;
}

/** Each heading, rule and table becomes a block, and so does each stretch between them. */
function countBlocks(root: Node): number {
  const own = ('children' in root ? root.children : []).map(({ type }) => OWN_BLOCKS.includes(type));
  return own.filter((isOwn, index) => isOwn || own[index - 1] !== false).length;
}

const joined = (parts: readonly Run[][], between: string): Run[] =>
  parts.flatMap((part, index) => (index === 0 ? part : [...plain(between), ...part]));

const showAll = (nodes: readonly Node[], between: string): Run[] => joined(nodes.map(show), between);

const show = (node: Node): Run[] => marked(MARKS[node.type], inside(node));

function inside(node: Node): Run[] {
  switch (node.type) {
    case 'break':
      return plain('\n');
    case 'thematicBreak':
      return plain('───');
    case 'image':
      return marked(linkTo(node.url), plain(node.alt || node.url));
    case 'link': {
      const label = showAll(node.children, '');
      const isBare = ['', 'http://', 'mailto:'].some((scheme) => node.url === scheme + textOf(label));
      return isBare ? label : marked(linkTo(node.url), label);
    }
    case 'list': {
      const marker = (index: number): Run[] => plain(node.ordered ? `${(node.start ?? 1) + index}. ` : '• ');
      return joined(
        node.children.map((item, index) => [...marker(index), ...show(item)]),
        '\n',
      );
    }
    case 'listItem':
      return [
        ...plain(typeof node.checked === 'boolean' ? (node.checked ? '☑ ' : '☐ ') : ''),
        ...showAll(node.children, '\n'),
      ];
    case 'table':
      return joined(
        node.children.map((row) => showAll(row.children.slice(0, node.align?.length), '\t')),
        '\n',
      );
    case 'root':
    case 'blockquote':
      return showAll(node.children, '\n\n');
    default:
      if ('children' in node) return showAll(node.children, '');
      return plain('value' in node ? node.value : '');
  }
}

export function violations(content: Content): string[] {
  const { text } = content;
  // Parsing is slow, and only a token needs it.
  const prose = PING.test(text) ? blotOut(text, descendants(parseGfm(text)).filter(isCode)) : '';
  return [
    ...textViolations(text),
    ...noEntities(content),
    // Slack says characters, but is reported to count bytes.
    ...atMost('too long', new TextEncoder().encode(text).length, 12_000),
    ...(text.split('\n').length > MOST_BLOCKS
      ? atMost('too many blocks', countBlocks(parseGfm(text)), MOST_BLOCKS)
      : []),
    ...occurrences(prose, { ping: PING }),
  ];
}

export const runs = ({ text }: Content): Run[] => show(parse(text));

export const read = (content: Content): string => textOf(runs(content));

export const terms = (meant: Meant): Terms => ({ must: withWorkingLinks(meant) });

export const links = ({ text }: Content): string[] =>
  descendants(parse(text)).flatMap((node) => (node.type === 'link' || node.type === 'image' ? [node.url] : []));
