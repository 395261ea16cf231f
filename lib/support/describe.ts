import { redact } from './redact.js';

/** A string longer than this is no misspelled setting, and may be a secret in the wrong place. */
const LONGEST_QUOTED = 16;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

/** What kind of value it is, and nothing of what it holds. */
export function describeType(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return isObject(value) || !value.constructor ? 'an object' : `a ${value.constructor.name}`;
}

/** A bad value as an error shows it: itself if it is short and plain, else only its kind. */
export function describeValue(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'string') return describeType(value);
  return value.length > LONGEST_QUOTED ? `a string of ${value.length} characters` : redact(JSON.stringify(value));
}
