const PIPE = /(?<!\\)\|/;

/** The stretches of a table row between its pipes, with the empty ones outside a first and a last pipe. */
export const splitAtPipes = (row: string): string[] => row.split(PIPE);

export function cellsOf(row: string): string[] {
  const cells = splitAtPipes(row.trim());
  return cells.slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined);
}

/** Every row is filled up to the header's length, so a wider table is read as lines of text. */
const MOST_COLUMNS = 100;

export function mayBeHeader(row: string): boolean {
  const { length } = row.includes('|') ? cellsOf(row) : [];
  return length > 0 && length <= MOST_COLUMNS;
}

export function isDelimiterFor(header: string, delimiter: string): boolean {
  const columns = cellsOf(delimiter);
  return columns.length === cellsOf(header).length && columns.every((cell) => /^:?-+:?$/.test(cell.trim()));
}
