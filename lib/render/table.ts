import { textOf, type BlockNode, type Cell, type Document, type InlineNode, type Table } from '../model/index.js';
import type { Copier } from './copier.js';
import { hasLink } from './grid.js';
import { bold, writeInline } from './inline.js';
import type { Page } from './page.js';
import { widthOf } from './width.js';

/** Cells up to this width, such as numbers and dates, share a line. */
const SHORT_CELL = 12;
const AMOUNT = /^(?=.*[\p{Sc}%])\P{L}+$/u;
const GFM_DELIMITERS = { left: ':---', center: ':---:', right: '---:' };

/**
 * The table as a list. A row of two cells is one bullet, under a caption of the headers. A longer row is a title, such as
 * `Plan: **Basic**`, over bullets of labelled cells.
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
  const names = header.map(oneLine);
  const isPairs = isListOfPairs(names, rows);
  writeLine(captionOf(names, rows, isPairs));

  copier.writeEach(rows, [header, indent, start, isPairs], (index) => {
    const { title, bullets } = listedRow(names, rows[index] as readonly Cell[], isPairs);
    if (title) writeLine(title, '', true);
    bullets.forEach((line, at) => writeLine(line, bullet, at === 0 && title?.length === 0));
  });
}

/** The document with each table as that same list, for a writer that has tables of its own and is asked not to use them. */
export const tablesAsLists = (document: Document): Document =>
  document.flatMap((node): Document => {
    if (node.type === 'quote' || node.type === 'item') return [{ ...node, children: tablesAsLists(node.children) }];
    if (node.type !== 'table') return [node];
    const names = node.header.map(oneLine);
    const isPairs = isListOfPairs(names, node.rows);
    const rows = node.rows.map((row) => listedRow(names, row, isPairs));
    return [
      ...paragraphOf(captionOf(names, node.rows, isPairs), node.spaced),
      ...rows.flatMap(({ title = [], bullets }) => [...paragraphOf(title, true), ...bullets.flatMap(itemOf)]),
    ];
  });

const paragraphOf = (children: Cell, spaced: boolean): BlockNode[] =>
  children.length === 0 ? [] : [{ type: 'paragraph', spaced, children }];

const itemOf = (line: Cell): BlockNode[] =>
  paragraphOf(line, false).map((paragraph) => ({
    type: 'item',
    spaced: false,
    number: undefined,
    delimiter: '-',
    checked: undefined,
    children: [paragraph],
  }));

/** Whether each row's first cell labels its second. A lone row of two amounts, such as a lowest and a highest price, is no pair. */
function isListOfPairs(names: readonly Cell[], rows: Table['rows']): boolean {
  if (names.length !== 2 || rows.length !== 1) return names.length <= 2;
  return !rows[0]?.every((cell) => AMOUNT.test(textOf(cell)));
}

/** All the headers, unless the rows repeat each of them. A single one gets a colon, so that it reads as the list's label. */
function captionOf(names: readonly Cell[], rows: Table['rows'], isPairs: boolean): Cell {
  const isRepeated = (name: Cell, column: number): boolean =>
    name.length === 0 || rows.some((row) => row[column]?.length);
  if (!isPairs && names.every(isRepeated)) return [];
  const given = names.filter((name) => name.length > 0);
  const caption = given.reduce<InlineNode[]>((line, name) => extend(line, ' | ', name), []);
  return given.length === 1 && rows.length > 0 ? [...caption, colonAfter(caption).trim()] : caption;
}

/** A pair has no title line, since its one bullet begins with the first cell. */
function listedRow(names: readonly Cell[], row: readonly Cell[], isPairs: boolean): { title?: Cell; bullets: Cell[] } {
  const [first = [], second = []] = row;
  if (isPairs) return { bullets: [labelled(first.length > 0 ? bold(first) : [], second)] };
  return { title: first.length > 0 ? titleOf(names[0] ?? [], first) : [], bullets: linesOf(names, row) };
}

/** `Plan: **Basic**`, or `**#1**` where the header is only a sign. */
function titleOf(name: Cell, cell: Cell): Cell {
  if (/[\p{L}\d]/u.test(textOf(name))) return labelled(name, bold(cell));
  return bold(extend(name.slice(), /^\d/.test(textOf(cell)) ? '' : ' ', cell));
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

const colonAfter = (label: Cell): string => (/[:：?？؟]$/.test(textOf(label)) ? ' ' : ': ');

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
