import type { Content, Entity } from './messages.js';

/** What is sent of a message or a draft. */
export function toContent(update: Content & { readonly type?: string; readonly status?: true }): Content {
  const { type: _type, status: _status, ...content } = update;
  return content;
}

/** The entities of the stretch of a text that begins at `start`, cut to fit it and counted from there. */
export const entitiesWithin = (entities: readonly Entity[], start: number, size: number): Entity[] =>
  entities.flatMap((entity) => {
    const offset = Math.max(0, entity.offset - start);
    const length = Math.min(size, entity.offset + entity.length - start) - offset;
    return length > 0 ? [{ ...entity, offset, length }] : [];
  });

/** Whether the platform would be sent the same. Drafts nearly always differ in their text, so that comes first. */
export function sameContent(a: Content, b: Content | undefined): boolean {
  if (a.text !== b?.text) return false;
  const [x, y] = [fieldsOf(a), fieldsOf(b)];
  return Object.keys({ ...x, ...y }).every(
    (key) => x[key] === y[key] || JSON.stringify(x[key]) === JSON.stringify(y[key]),
  );
}

const fieldsOf = (sent: Content): Record<string, unknown> => ({ ...toContent(sent), entities: sent.entities ?? [] });

/** Platforms refuse a message of only white space and zero-width characters. */
export const isVisible = ({ text }: Content): boolean => /[^\s\u200b-\u200f\u2060]/.test(text);
