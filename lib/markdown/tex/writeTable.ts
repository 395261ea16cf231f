import { typeset } from './typeset.js';
import type { Segment } from './segments.js';
import { GAP, type Node, type Row, type Tabular } from './tree.js';

type Write = (row: Row) => Segment[];

/** About one line on a phone. A longer matrix gets a line for each row. */
const LINE_WIDTH = 36;
const RULE = '──────';

/** Writes a table both within a line and on lines of its own. The brackets around it say what an array is. */
export function writeTable(table: Tabular, write: Write, before?: Node, after?: Node): Segment {
  const opener = before?.type === 'atom' && before.role === 'open' ? before.text : '';
  const filled = table.rows.filter((cells) => cells.length > 0);
  const isMatrix = table.layout === 'matrix' || (table.layout === 'array' && opener !== '' && opener !== '{');
  if (isMatrix) {
    const rows = filled.map((cells) =>
      cells.map((cell, i) => (i === 0 ? '' : table.ruled?.has(i) ? ' | ' : ', ') + typeset(write(cell))).join(''),
    );
    const text = rows.join('; ');
    return {
      text: text.length > LINE_WIDTH && (filled[0]?.length ?? 0) > 1 ? rows.join(';\n') : text,
      role: 'operand',
    };
  }
  if (table.layout === 'cases') {
    const rows = filled.map((cells) => columns(cells, write, '  '));
    return { text: `{${rows.join('; ')}}`, role: 'operand', lines: braced(rows) };
  }
  const rows = table.rows.map((cells) => {
    if (cells.length === 0) return RULE;
    return table.layout === 'array'
      ? columns(cells, write, table.ruled?.size ? ' | ' : '  ')
      : line(write(aligned(cells)));
  });
  // Rules around the table, or under every row, are only a frame.
  const isGrid = filled.length > 2 && rows.length >= 2 * filled.length - 1;
  const shown = rows.filter((row, i) => row && (row !== RULE || (!isGrid && i > 0 && i < rows.length - 1)));
  // Within a line, only a closing brace shows where the cases end.
  const closer = opener === '{' && after?.type === 'atom' && after.text === '' ? '}' : '';
  return {
    text: shown.join('; ') + closer,
    role: 'operand',
    shape: 'sum',
    lines: opener === '{' ? braced(shown) : shown.join('\n'),
  };
}

/** Columns pair up, as the two sides of an equation. */
const aligned = (cells: readonly Row[]): Row =>
  cells.length === 1
    ? (cells[0] as Row)
    : cells.flatMap((cell, i) => (i > 0 && i % 2 === 0 && !isRelation(cells[i - 1]) ? [GAP, ...cell] : cell));

const isRelation = (cell: Row = []): boolean =>
  cell.length === 1 && cell[0]?.type === 'atom' && cell[0].role === 'relation';

const columns = (cells: readonly Row[], write: Write, separator: string): string =>
  cells
    .map((cell) => typeset(write(cell)))
    .join(separator)
    .trim();

function braced(rows: string[]): string {
  const edge = (i: number): string => (rows.length === 1 ? '{' : i === 0 ? '⎧' : i === rows.length - 1 ? '⎩' : '⎨');
  return rows.map((row, i) => `${edge(i)} ${row}`).join('\n');
}

const isTag = ({ role }: Segment): boolean => role === 'tag';

/** A line of the formula. A table that ends it goes below it, on lines of its own; a tag goes last. */
function line(row: readonly Segment[]): string {
  const segments = row.some(isTag) ? [...row.filter((segment) => !isTag(segment)), ...row.filter(isTag)] : row;
  const at = segments.findLastIndex(({ role, text }) => role !== 'tag' && !/^[\s.,;]*$/.test(text));
  const lines = segments[at]?.lines;
  if (lines === undefined) return typeset(segments);
  // The table has drawn the brace of `\left\{` itself.
  const head = typeset(segments.slice(0, segments[at - 1]?.text === '{' ? at - 1 : at));
  return (
    (head && `${head}\n`) +
    typeset([{ text: lines, role: 'operand', isFramed: segments[at]?.isFramed }, ...segments.slice(at + 1)])
  );
}
