import { map, tap } from 'rxjs';

/** JSON cannot hold a file's bytes, so they go around it. */
export function throughJson(value) {
  const copy = JSON.parse(JSON.stringify(value, (_, field) => (ArrayBuffer.isView(field) ? undefined : field)));
  return value.file ? { ...copy, file: { ...copy.file, data: value.file.data } } : copy;
}

function freeze(value) {
  if (typeof value !== 'object' || !value || ArrayBuffer.isView(value) || Object.isFrozen(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

/** Operators of a user's that must change nothing. Freezing shows that no value is changed after it has left. */
export const HARMLESS = {
  'a tap': tap(),
  'a copy': map((value) => (typeof value === 'string' ? value : { ...Object(value) })),
  'a clone': map((value) => structuredClone(value)),
  'a trip through JSON': map(throughJson),
  'a freeze': tap(freeze),
};
