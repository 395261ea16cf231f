import type { Content, Entity } from './messages.js';

/** What is sent of a message or a draft. */
export const toContent = ({ text, entities }: Content): Content => (entities ? { text, entities } : { text });

/** The entities of the stretch of a text that begins at `start`, cut to fit it and counted from there. */
export const entitiesWithin = (entities: readonly Entity[], start: number, size: number): Entity[] =>
  entities.flatMap((entity) => {
    const offset = Math.max(0, entity.offset - start);
    const length = Math.min(size, entity.offset + entity.length - start) - offset;
    return length > 0 ? [{ ...entity, offset, length }] : [];
  });

export const sameContent = (a: Content, b: Content | undefined): boolean =>
  a.text === b?.text && JSON.stringify(a.entities ?? []) === JSON.stringify(b.entities ?? []);

/** Platforms refuse a message of only white space and zero-width characters. */
export const isVisible = ({ text }: Content): boolean => /[^\s\u200b-\u200f\u2060]/.test(text);
