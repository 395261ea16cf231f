import code from './code.md';
import reasoning from './reasoning.md';
import table from './table.md';

/** By the name that the page shows. */
export const SAMPLES: Readonly<Record<string, string>> = {
  'Steps and code': code,
  'A table and three scripts': table,
  'Reasoning first': reasoning,
};
