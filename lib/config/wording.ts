import { redact } from '../support/redact.js';
import type { Finding, Scope } from './types.js';

/** A value longer than this is no misspelled setting, and may be a secret in the wrong place. */
const LONGEST_QUOTED = 16;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]';

export function keyPath(parent: string, name: string): string {
  const shown = redact(name.slice(0, 100));
  if (!/^[\w$*-]+$/.test(shown)) return `${parent}[${JSON.stringify(shown)}]`;
  return parent === '' ? shown : `${parent}.${shown}`;
}

export function typeName(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'a list';
  if (typeof value !== 'object') return `a ${typeof value}`;
  return isObject(value) ? 'an object' : `a ${value.constructor.name}`;
}

export function quoted(value: unknown): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value !== 'string') return typeName(value);
  return value.length > LONGEST_QUOTED ? `a string of ${value.length} characters` : redact(JSON.stringify(value));
}

export const problem = (key: string, says: string): Finding => ({
  type: 'problem',
  problem: { key, message: `${key} ${says}` },
});

export const ignored = (key: string, scope: Scope, says: string): Finding => ({
  type: 'ignored',
  note: { code: 'ignored', key, message: `${key} ${says}` },
  scope,
});
