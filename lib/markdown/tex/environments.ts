import type { Arguments } from './commands.js';
import { fenced, Unconvertible, type Node, type Tabular } from './tree.js';

const MATRIX_FENCES: Record<string, string> = { p: '()', b: '[]', B: '{}', v: '||', V: '‖‖' };
const ALIGNED =
  /^(?:(?:fl)?align|align(?:ed)?(at)|aligned|gather(?:ed)?|split|multline|eqnarray|equation|displaymath)$/;

/** Builds the environment of a name, with `rows` reading its body once its own arguments have been read. */
export function environment(name: string, read: Arguments, rows: () => Tabular['rows']): Node {
  const table = (layout: Tabular['layout']): Tabular => ({ type: 'table', layout, rows: rows() });
  const aligned = ALIGNED.exec(name);
  if (aligned) {
    if (aligned[1]) read.raw();
    read.take(/\[[tbc]\]/y);
    return table('aligned');
  }
  if (/^d?cases$/.test(name)) return table('cases');
  if (/^(?:sub)?array$/.test(name)) {
    const ruled = ruledColumns(read.raw());
    return { ...table('array'), ruled };
  }
  const matrix = /^([pbBvV]?)(?:small)?matrix$/.exec(name);
  if (!matrix) throw new Unconvertible();
  read.take(/\[[lcr]\]/y);
  const [open, close] = MATRIX_FENCES[matrix[1] ?? ''] ?? '';
  return open && close ? fenced(open, [table('matrix')], close) : table('array');
}

function ruledColumns(columns: string): Set<number> {
  let count = 0;
  return new Set(
    columns
      .split('|')
      .slice(0, -1)
      .map((part) => (count += part.replace(/[^lcr]/g, '').length)),
  );
}
