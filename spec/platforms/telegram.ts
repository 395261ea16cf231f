// A message of plain text and entities. Mentions and commands are found as TDLib's `MessageEntity.cpp` finds them.
import type { Content, Entity } from '../../lib/model/messages.js';
import { isLink, linkTo, withWorkingLinks } from './formatting.js';
import type { Mark, Meant, Run, Terms } from './formatting.js';
import { atMost, codePoints, occurrences, textViolations } from './platform.js';
import { acceptsUrl } from './telegramUrl.js';

const STYLES = ['bold', 'italic', 'underline', 'strikethrough', 'spoiler'];
const CODE = ['code', 'pre'];
const QUOTES = ['blockquote', 'expandable_blockquote'];
const TYPES = [...STYLES, ...CODE, ...QUOTES, 'text_link'];

const DELETED = /[\r\u2028-\u202e]/;
const BECOMES_A_SPACE = /(?![\n\r\x7f-\x9f])\p{Cc}/u;
const LIVE = {
  mention: /(?<![\p{L}\p{N}_])@(?:\w{4,32}|gif|vid|pic)(?![\p{L}\p{N}_])/gu,
  command: /(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?:@\w{3,32})?(?![\p{L}\p{N}_/<>])/gu,
};
const BARE_URL = /(?<![a-zA-Z\d])https?:\/\/[^\s<>"]+/gi;

const end = ({ offset, length }: Entity): number => offset + length;
const overlap = (a: Entity, b: Entity): boolean => a.offset < end(b) && b.offset < end(a);
const holds = (outer: Entity, inner: Entity): boolean => outer.offset <= inner.offset && end(inner) <= end(outer);

function mayHold(outer: Entity, inner: Entity): boolean {
  if (!holds(outer, inner) || CODE.includes(outer.type)) return false;
  if (QUOTES.includes(outer.type)) return !QUOTES.includes(inner.type);
  if (STYLES.includes(outer.type)) return !CODE.includes(inner.type);
  return STYLES.includes(inner.type);
}

function entityViolation(entity: Entity, text: string): string | undefined {
  const { type, offset, length, url = '' } = entity;
  if (!TYPES.includes(type)) return 'unknown entity';
  if (![offset, length].every(Number.isInteger) || offset < 0 || length < 1 || end(entity) > text.length) {
    return 'entity out of bounds';
  }
  if ([offset, end(entity)].some((edge) => (text.codePointAt(edge - 1) ?? 0) > 0xffff)) {
    return 'entity edge in a surrogate pair';
  }
  if (type !== 'text_link') return undefined;
  if (/^tg:(?:\/\/)?user\b/i.test(url)) return 'mention';
  return url.isWellFormed() && acceptsUrl(url) ? undefined : 'refused URL';
}

const nestingViolations = (entities: readonly Entity[]): string[] =>
  entities.flatMap((a, index) =>
    entities
      .slice(index + 1)
      .filter((b) => overlap(a, b) && !mayHold(a, b) && !mayHold(b, a))
      .map((b) => `bad nesting: ${a.type} at ${a.offset} and ${b.type} at ${b.offset}`),
  );

const find = (text: string, type: string, pattern: RegExp): Entity[] =>
  Array.from(text.matchAll(pattern), (match) => ({ type, offset: match.index, length: match[0].length }));

/** Telegram drops a mention or command that touches code, a link or a URL. */
function liveText({ text, entities = [] }: Content): string[] {
  const shelters = [
    ...entities.filter(({ type }) => CODE.includes(type) || type === 'text_link'),
    ...find(text, 'url', BARE_URL),
  ];
  return Object.entries(LIVE)
    .flatMap(([type, pattern]) => find(text, type, pattern))
    .filter((live) => !shelters.some((shelter) => overlap(shelter, live)))
    .map((live) => `${live.type}: ${text.slice(live.offset, end(live))}`);
}

export function violations(content: Content): string[] {
  const { text, entities = [] } = content;
  const data = entities.map(({ url = '', language = '' }) => url + language).join('');
  return [
    ...textViolations(text),
    ...atMost('too long', codePoints(text), 4096),
    ...atMost('too many entities', entities.length, 100),
    ...atMost('too much link data', data.length, 9500),
    ...occurrences(text, { 'deleted character': DELETED, 'control character': BECOMES_A_SPACE }),
    ...(/^ +\S/.test(text) && !entities.some(({ offset }) => offset === 0) ? ['trimmed indentation'] : []),
    ...entities.flatMap((entity) => {
      const kind = entityViolation(entity, text);
      return kind ? [`${kind}: ${JSON.stringify(entity)}`] : [];
    }),
    ...nestingViolations(entities),
    ...liveText(content),
  ];
}

export function read({ text, entities = [] }: Content): string {
  const start = Math.min(text.search(/[^ \n]|$/), ...entities.map(({ offset }) => offset));
  return text
    .slice(start)
    .replaceAll(new RegExp(DELETED, 'g'), '')
    .replaceAll(new RegExp(BECOMES_A_SPACE, 'gu'), ' ')
    .trimEnd();
}

const MARKS: Record<string, Mark> = {
  bold: 'bold',
  italic: 'italic',
  strikethrough: 'strike',
  code: 'code',
  pre: 'code block',
  blockquote: 'quote',
  expandable_blockquote: 'quote',
};

export function runs({ text, entities = [] }: Content): Run[] {
  const edges = [...new Set([0, ...entities.flatMap((entity) => [entity.offset, end(entity)])])].toSorted(
    (a, b) => a - b,
  );
  return edges.map((from, index) => ({
    text: text.slice(from, edges[index + 1]).replaceAll(new RegExp(DELETED, 'g'), ''),
    marks: entities
      .filter((entity) => entity.offset <= from && from < end(entity))
      // A link over its own address looks like the bare address.
      .filter((entity) => entity.url !== text.slice(entity.offset, end(entity)))
      .flatMap(({ type, url = '' }) => (type === 'text_link' ? linkTo(url) : (MARKS[type] ?? []))),
  }));
}

/** Code can be in a quote but in nothing else, so it gives way to a link. Only code disarms a mention or command. */
export function terms(meant: Meant): Terms {
  const marks = withWorkingLinks(meant).filter((mark) => !isLink(mark) || acceptsUrl(mark.replace('link ', '')));
  if (marks.some(isLink)) return { must: marks.filter((mark) => mark !== 'code') };
  if (marks.includes('code')) return { must: marks.filter((mark) => mark === 'code' || mark === 'quote') };
  const mayBeLive = !marks.includes('code block') && /(?<![\p{L}\p{N}_/])[@/]\w/u.test(meant.text);
  return mayBeLive ? { must: marks.filter((mark) => mark === 'quote'), mayAdd: ['code'] } : { must: marks };
}

export const links = ({ entities = [] }: Content): string[] => entities.slice(0, 100).flatMap(({ url }) => url ?? []);
