import type { Content, Entity } from './messages.js';

const NOT_CONTENT = [
  'type',
  'status',
  'tools',
  'buttons',
  'file',
  'hasCaption',
  'isCaption',
  'cut',
  'voids',
  'origin',
] as const;
type NotContent = (typeof NOT_CONTENT)[number];

/** What is sent of a message or a draft. */
export function toContent(update: Content & Partial<Record<NotContent, unknown>>): Content {
  const {
    type: _type,
    status: _status,
    tools: _tools,
    buttons: _buttons,
    file: _file,
    hasCaption: _hasCaption,
    isCaption: _isCaption,
    cut: _cut,
    voids: _voids,
    origin: _origin,
    ...content
  } = update;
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
export const sameContent = (a: Content, b: Content | undefined): boolean =>
  a.text === b?.text && isEqual(a.entities ?? [], b.entities ?? []) && hasFieldsOf(a, b) && hasFieldsOf(b, a);

/** Whether `a` has each field that `b`'s channel has added to its content, such as Matrix's `html`. */
const hasFieldsOf = (a: Content, b: Content): boolean =>
  Object.keys(b).every(
    (key) =>
      key === 'entities' ||
      NOT_CONTENT.includes(key as NotContent) ||
      isEqual(Reflect.get(a, key), Reflect.get(b, key)),
  );

/** For what JSON can hold. Two drafts share most of their parts, which are then not looked into. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((one, at) => isEqual(one, b[at]));
  return Object.keys({ ...a, ...b }).every((key) => isEqual(Reflect.get(a, key), Reflect.get(b, key)));
}

/** Platforms refuse a message of only white space and zero-width characters. */
export const isVisible = ({ text }: Content): boolean => /[^\s\u200b-\u200f\u2060]/.test(text);
