import { GLANCE } from './line.js';
import { findSpans } from './spans.js';

const PIPE = /(?<!\\)\|/;

/** The stretches of a table row between its pipes, with the empty ones outside a first and a last pipe. */
export const splitAtPipes = (row: string): string[] => row.split(PIPE);

export function cellsOf(row: string): string[] {
  const cells = splitAtPipes(row.trim());
  return cells.slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined);
}

/** Models that write Chinese or Japanese slip into the box-drawing bar. */
const withPipes = (row: string): string => row.replaceAll('│', '|');

/** A box-drawing bar parts cells only in a row that would lack some. */
export function cellsFor(row: string, columns: number): readonly string[] {
  const cells = cellsOf(row);
  return fitCells(cells.length < columns ? cellsOf(withPipes(row)) : cells, columns);
}

/** A table's first two lines, with pipes for the bars that part its columns. */
export function headOf(header: string, written: string): string[] {
  const delimiter = withPipes(written);
  return [cellsOf(header).length < cellsOf(delimiter).length ? withPipes(header) : header, delimiter];
}

/** Every row is filled up to the header's length, so a wider table is read as lines of text. */
const MOST_COLUMNS = 100;

/** A row that can only be a delimiter row need not have the right cells. */
export function beginsTable(header: string, delimiter: string): boolean {
  if (!header.includes('|')) return false;
  const { length } = cellsOf(header);
  if (length === 0 || length > MOST_COLUMNS) return false;
  if ((header[0] === '|' ? /\|.*--|--.*\|/ : /--.*\|.*\|/).test(delimiter.slice(0, GLANCE))) return true;
  const columns = cellsOf(delimiter);
  return columns.length === length && columns.every((cell) => /^:?-+:?$/.test(cell.trim()));
}

/** GFM drops the cells past the header's, which an unescaped pipe in code or a formula is enough to cause. */
export function fitCells(cells: readonly string[], columns: number): readonly string[] {
  if (cells.length === columns) return cells;
  const spans = cells.length > columns ? findSpans(cells.join('|'), 0, true).spans : [];
  const guarded = spans.filter(({ kind }) => kind === 'code' || kind === 'tex');
  const fitted: string[] = [];
  let pipe = -1;
  let next = 0;
  for (const cell of cells) {
    while ((guarded[next]?.end ?? Infinity) <= pipe) next += 1;
    const joins = fitted.length === columns || (guarded[next]?.start ?? Infinity) < pipe;
    fitted.push(joins ? `${fitted.pop()}|${cell}` : cell);
    pipe += cell.length + 1;
  }
  return Array.from({ length: columns }, (_, column) => fitted[column] ?? '');
}
