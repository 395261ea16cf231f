// A message whose `textFormat` is `markdown`: CommonMark with strikethrough, where a lone line end is only a space.
import type { Content } from '../../lib/model/messages.js';
import type { Node } from '../support/judge.js';
import { linkTo, marked, plain, textOf, withWorkingLinks } from './formatting.js';
import type { Meant, Run, Terms } from './formatting.js';
import { descendants, MARKS } from './mdast.js';
import { atMost, noEntities, textViolations } from './platform.js';
import { parse } from './slack.js';

export { links } from './slack.js';

/** What some client does not show, or acts on. */
const UNSAFE = new Set(['heading', 'table', 'list', 'thematicBreak', 'html', 'image', 'definition']);

function show(node: Node): Run[] {
  if (node.type === 'break') return plain('\n');
  if (node.type === 'text') return plain(node.value.replaceAll('\n', ' '));
  if (!('children' in node)) return marked(MARKS[node.type], plain('value' in node ? node.value : ''));
  const holdsBlocks = node.type === 'root' || node.type === 'blockquote';
  const runs = node.children.flatMap((child, index) => [
    ...(holdsBlocks && index > 0 ? plain('\n\n') : []),
    ...show(child),
  ]);
  if (node.type !== 'link') return marked(MARKS[node.type], runs);
  const isBare = new Set([textOf(runs), `http://${textOf(runs)}`, `mailto:${textOf(runs)}`]).has(node.url);
  return isBare ? runs : marked(linkTo(node.url), runs);
}

export const violations = (content: Content): string[] => [
  ...textViolations(content.text),
  ...noEntities(content),
  ...atMost('too long', content.text.length * 2, 80_000),
  ...descendants(parse(content.text)).flatMap((node) => {
    if (node.type === 'text' && node.value.includes('\n')) return [`lines run together: ${JSON.stringify(node.value)}`];
    return UNSAFE.has(node.type) ? [`markup: ${node.type}`] : [];
  }),
];

export const runs = ({ text }: Content): Run[] => show(parse(text));

export const read = (content: Content): string => textOf(runs(content));

export const terms = (meant: Meant): Terms => ({ must: withWorkingLinks(meant) });
