import type { Rule } from './rule.js';

/** Numbers may be ranks or years, so they stay as written. Only a repeated `1.` counts up. */
export const tiedNumbers: Rule = {
  example: '1. Oslo\n2. Lima\n2. Rome',
  nearMiss: '1. Oslo\n1. Lima',
  keepsNumber: (written, before) => written !== before.written + 1 && (written !== before.written || written > 1),
};
