import type { Content } from './types.js';

export const sameContent = (a: Content, b: Content | undefined): boolean =>
  a.text === b?.text && JSON.stringify(a.entities ?? []) === JSON.stringify(b.entities ?? []);
