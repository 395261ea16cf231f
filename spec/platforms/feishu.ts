// The `markdown` element of a card, read as GitHub Flavored Markdown with Feishu's tags, and no allowance for CJK.
import type { Content } from '../../lib/model/messages.js';
import { parse } from '../support/judge.js';
import { linkTo, type Run } from './formatting.js';
import { blotOut, descendants, isCode } from './mdast.js';
import { atMost, noEntities, occurrences, textViolations } from './platform.js';
import { runs as gfmRuns } from './slack.js';

// Slack's reading of emphasis is the stricter one, so what passes it passes CommonMark's.
export { links, read, terms } from './slack.js';

/** A link whose label is its own address, encoded or not, reads as that address. */
export const runs = (content: Content): Run[] =>
  gfmRuns(content).map(({ text, marks }) => ({ text, marks: marks.filter((mark) => mark !== linkTo(text)) }));

export const MOST_CARD_BYTES = 30_000;
const MOST_TABLES = 3;
/** Nothing says that code is spared, so it is looked for there too. */
export const PING = /<at\s+(?:ids?|user_id|email)\s*=[^>]*>/i;

/** Why Feishu would refuse a card that has this Markdown. */
export function refusals(text: string): string[] {
  // Parsing is slow, and only these need it.
  const nodes = /!\[|-.*\||\|.*-/.test(text) ? descendants(parse(text)) : [];
  return [
    ...atMost('too many tables', nodes.filter(({ type }) => type === 'table').length, MOST_TABLES),
    ...nodes.flatMap((node) => (node.type === 'image' && !node.url.startsWith('img_') ? [`image: ${node.url}`] : [])),
  ];
}

const ACTIVE = { tag: /<\/?[a-z][^<>]*>/i, emoji: /:[A-Z][A-Za-z]+:/ };

export function violations(content: Content): string[] {
  const { text } = content;
  const nodes = occurrences(text, ACTIVE).length > 0 ? descendants(parse(text)) : undefined;
  // An address is not searched for either.
  const prose = nodes ? blotOut(text, nodes.filter(isCode)).replaceAll(/\]\(http\S*\)/g, '') : '';
  return [
    ...textViolations(text),
    ...noEntities(content),
    ...atMost('too long', Buffer.byteLength(JSON.stringify({ content: JSON.stringify({ text }) })), MOST_CARD_BYTES),
    ...refusals(text),
    ...occurrences(text, { ping: PING }),
    ...occurrences(prose, ACTIVE),
  ];
}
