import { textOf, type Cell, type InlineNode, type Table } from '../model/index.js';
import type { Copier } from './copier.js';
import { hasLink } from './grid.js';
import { bold, writeInline } from './inline.js';
import type { Page } from './page.js';
import { widthOf } from './width.js';

/** Cells up to this width, such as numbers and dates, share a line. */
const SHORT_CELL = 12;
const GFM_DELIMITERS = { left: ':---', center: ':---:', right: '---:' };

/**
 * The table as a list, under a caption of the headers that its rows do not repeat. A row of two cells is one bullet.
 * A longer row is its first cell in bold, over bullets of labelled cells.
 */
export function writeAsBullets(page: Page, copier: Copier, { header, rows }: Table): void {
  const { indent } = page;
  const start = page.text.length;
  const bullet = `${page.layout.bullets[0]} `;
  const writeLine = (line: Cell, marker = '', gap = false): void => {
    if (line.length === 0) return;
    if (page.text.length > start) page.raw(gap ? `\n${indent.trimEnd()}\n${indent}` : `\n${indent}`);
    page.raw(marker);
    page.indent = indent + ' '.repeat(marker.length);
    writeInline(page, line);
    page.endLine();
  };
  const isPairs = header.length <= 2;
  const names = header.map(oneLine);
  const caption: InlineNode[] = [];
  for (const [column, name] of names.entries()) {
    if (isPairs || column === 0 || rows.every((row) => row[column]?.length === 0)) extend(caption, ' | ', name);
  }
  writeLine(caption);

  copier.writeEach(rows, [header, indent, start], (index) => {
    const row = rows[index] as readonly Cell[];
    const title = row[0]?.length ? bold(row[0]) : [];
    if (isPairs) return writeLine(labelled(title, row[1] ?? []), bullet);
    writeLine(title, '', true);
    linesOf(names, row).forEach((line, at) => writeLine(line, bullet, at === 0 && title.length === 0));
  });
}

/** A line for each labelled cell after the first, but short neighbours share one. */
function linesOf(labels: readonly Cell[], row: readonly Cell[]): Cell[] {
  const lines: InlineNode[][] = [];
  let previous: Cell | undefined;
  for (let column = 1; column < row.length; column += 1) {
    const cell = row[column] as Cell;
    if (cell.length === 0) continue;
    const entry = labelled(labels[column] ?? [], cell);
    if (previous && areShort([previous, cell])) extend(lines.at(-1) as InlineNode[], ' · ', entry);
    else lines.push(entry);
    previous = cell;
  }
  return lines;
}

function areShort(cells: readonly Cell[]): boolean {
  const texts = cells.map(textOf);
  if (texts.some((text) => text.length > SHORT_CELL || text.includes('\n')) || cells.some(hasLink)) return false;
  // No character is wider than two columns.
  return texts.every((text) => 2 * text.length <= SHORT_CELL || widthOf(text) <= SHORT_CELL);
}

function extend(line: InlineNode[], between: string, cell: Cell): InlineNode[] {
  if (line.length > 0 && cell.length > 0) line.push(between);
  for (const node of cell) line.push(node);
  return line;
}

const labelled = (label: Cell, cell: Cell): InlineNode[] => extend(label.slice(), colonAfter(label), cell);

const colonAfter = (label: Cell): string => (/[:：]$/.test(textOf(label)) ? ' ' : ': ');

const oneLine = (cell: Cell): Cell =>
  cell.map((node) => {
    if (typeof node === 'string') return node.replaceAll('\n', ' ');
    return 'children' in node ? { ...node, children: oneLine(node.children) } : node;
  });

/** The table as GFM, for a platform that shows tables itself. */
export function writeAsGfm(page: Page, copier: Copier, { header, alignments, rows }: Table): void {
  const write = (cell: Cell): string => {
    const { text } = page;
    page.text = '';
    writeInline(page, oneLine(cell));
    page.endLine();
    const written = page.text;
    page.text = text;
    // A cell begins no line, so a pipe at its start needs only the table's escape.
    return written.replace(/^\\(?=\|)/, '').replaceAll('|', '\\|');
  };
  const lineOf = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const delimiters = alignments.map((alignment) => (alignment ? GFM_DELIMITERS[alignment] : '---'));
  page.raw(`${lineOf(header.map(write))}\n${page.indent}${lineOf(delimiters)}`);
  copier.writeEach(rows, [header, page.indent], (index) =>
    page.raw(`\n${page.indent}${lineOf((rows[index] as readonly Cell[]).map(write))}`),
  );
}
