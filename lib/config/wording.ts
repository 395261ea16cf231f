import { redact } from '../support/redact.js';
import type { Finding, Scope } from './types.js';

export function keyPath(parent: string, name: string): string {
  const shown = redact(name.slice(0, 100));
  if (!/^[\w$*-]+$/.test(shown)) return `${parent}[${JSON.stringify(shown)}]`;
  return parent === '' ? shown : `${parent}.${shown}`;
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
