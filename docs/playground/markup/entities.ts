import type { Content, Entity } from 'rxjs-reply';
import { element } from '../dom.js';
import type { Child } from '../dom.js';
import { link, withLinks } from './links.js';

const TAGS: Readonly<Record<string, string>> = {
  bold: 'strong',
  italic: 'em',
  strikethrough: 's',
  code: 'code',
  pre: 'pre',
  blockquote: 'blockquote',
};

const end = ({ offset, length }: Entity): number => offset + length;
const isQuote = ({ type }: Entity): number => Number(type === 'blockquote');

/** Telegram's text with its entities. Two entities are either apart, or one holds the other. */
export function drawEntities({ text, entities = [] }: Content): Child[] {
  const waiting = entities.toSorted((a, b) => a.offset - b.offset || b.length - a.length || isQuote(b) - isQuote(a));

  const draw = (from: number, to: number, linkable: boolean): Child[] => {
    const plain = (part: string): Child[] => (linkable ? withLinks(part) : [part]);
    const drawn: Child[] = [];
    let at = from;
    for (let entity = waiting[0]; entity && entity.offset < to; entity = waiting[0]) {
      waiting.shift();
      const { type, offset, url } = entity;
      const inside = draw(offset, end(entity), linkable && !url && type !== 'code' && type !== 'pre');
      drawn.push(...plain(text.slice(at, offset)));
      drawn.push(url ? link(url, ...inside) : element(TAGS[type] ?? 'span', '', ...inside));
      at = end(entity);
    }
    return [...drawn, ...plain(text.slice(at, to))];
  };
  return draw(0, text.length, true);
}
