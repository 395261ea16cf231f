import type { Container, Line, List, Numbers } from '../markdown/parse/line.js';
import { otherDelimiter } from '../markdown/write/reindent.js';
import type { Dialect } from './dialect.js';

export interface Prefixes {
  /** Begins a leaf's first line. */
  readonly marker: string;
  /** Begins its further lines. */
  readonly indent: string;
  /** The part of `indent` that is quote marks. */
  readonly margin: string;
}

const NONE: Prefixes = { marker: '', indent: '', margin: '' };

/** The marks of the quotes and list items around a line. `task` is what stands in its check box, if it has one. */
export function prefixesOf(
  { containers, kept }: Pick<Line, 'containers' | 'kept'>,
  dialect: Dialect,
  task?: string,
): Prefixes {
  if (containers.length === 0) return NONE;
  const { bullets, gfm, quote } = dialect;
  let marker = '';
  let indent = '';
  let items = 0;
  for (let depth = 0; depth < containers.length; depth += 1) {
    const container = containers[depth] as Container;
    if (container === 'quote') {
      if (quote === 'nested') [marker, indent] = [`${marker}> `, `${indent}> `];
      continue;
    }
    const sign = container.numbers
      ? numberOf(container.numbers, container.list, dialect)
      : (bullets[items] ?? bullets.at(-1));
    // In a proportional font, two spaces are too little to show as indentation.
    const width = sign === '•' || sign === '◦' ? '   ' : ' '.repeat(`${sign} `.length);
    marker += depth < kept ? width : `${sign} `;
    indent += width;
    items += 1;
  }
  if (task !== undefined)
    marker = gfm ? `${marker}[${task}] ` : `${marker.replace(/[•◦] $/, '')}${task === ' ' ? '☐' : '☑'} `;
  const margin = quote === 'flat' && containers.includes('quote') ? '> ' : '';
  return { marker: margin + marker, indent: margin + indent, margin };
}

/** A platform that numbers lists itself must be made to start a new one, or none, where the numbers jump. */
function numberOf({ meant, jumps }: Numbers, { delimiter }: List, { gfm, numbersLists }: Dialect): string {
  if (gfm) return `${meant}${jumps % 2 === 1 ? otherDelimiter(delimiter) : delimiter}`;
  return numbersLists && jumps > 0 ? `${meant}\\${delimiter}` : `${meant}${delimiter}`;
}
