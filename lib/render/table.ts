import stringWidth from 'string-width';
import { textOf, type Cell, type Table } from '../model/index.js';
import { bold, writeInline } from './inline.js';
import type { Page } from './page.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 42;
/** What parts the columns of a grid, and of the rule under its header. The first that fits is taken. */
const RULED = { gap: ' | ', crossing: '-+-' };
const TIGHT = { gap: '  ', crossing: '  ' };
/** Cells up to this width, such as numbers and dates, share a line. */
const SHORT_CELL = 12;
/** Addresses and line breaks have no place in a code block, and right-to-left text would scramble its columns. */
const UNALIGNABLE = /:\/\/|[\n\p{Script=Arabic}\p{Script=Hebrew}]/u;
const MAYBE_NO_WIDTH = /[\p{M}\p{Cf}\u1160-\u11ff\u{10000}-\u{10ffff}]/gu;
const GFM_DELIMITERS = { left: ':---', center: ':---:', right: '---:' };

const hasLink = (cell: Cell): boolean =>
  cell.some(
    (node) => typeof node === 'object' && (node.type === 'link' || ('children' in node && hasLink(node.children))),
  );

/** Measuring is slow, and drafts share their rows. */
const measured = new WeakMap<readonly Cell[], { text: string; width: number }[]>();

function measure(row: readonly Cell[]): { text: string; width: number }[] {
  if (!measured.has(row))
    measured.set(
      row,
      row.map(textOf).map((text) => ({ text, width: stringWidth(text) })),
    );
  return measured.get(row) ?? [];
}

/** Most tables are too wide by their letters alone. */
function mayAlign(row: readonly Cell[]): boolean {
  if (measured.has(row)) return true;
  const line = row.map(textOf).join(TIGHT.gap);
  return line.replace(MAYBE_NO_WIDTH, '').length <= PHONE_COLUMNS && !UNALIGNABLE.test(line) && !row.some(hasLink);
}

/** The table as lines for a monospaced font, if it suits a phone. */
export function alignTable({ header, alignments, rows }: Table): string | undefined {
  if (!mayAlign(header) || !rows.every(mayAlign)) return undefined;
  const widths = header.map(() => 0);
  const fits = ({ gap }: typeof RULED): boolean =>
    widths.reduce((sum, width) => sum + gap.length + width) <= PHONE_COLUMNS;
  const grid: ReturnType<typeof measure>[] = [];
  for (const row of [header, ...rows]) {
    const cells = measure(row);
    for (const [column, { width }] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, width);
    if (!fits(TIGHT)) return undefined;
    grid.push(cells);
  }
  const { gap, crossing } = fits(RULED) ? RULED : TIGHT;
  const [top, ...body] = grid.map((cells) =>
    cells
      .map(({ text, width }, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - width);
        return alignments[column] === 'right' ? padding + text : text + padding;
      })
      .join(gap)
      .trimEnd(),
  );
  return [top, widths.map((width) => '-'.repeat(width)).join(crossing), ...body].join('\n');
}

/**
 * The table as a list, under a caption of the headers that its rows do not repeat. A row of two cells is one bullet.
 * A longer row is its first cell in bold, over bullets of labelled cells.
 */
export function writeAsBullets(page: Page, { header, rows }: Table): void {
  const { indent } = page;
  const bullet = `${page.layout.bullets[0]} `;
  let written = false;
  const writeLine = (line: Cell, marker = '', gap = false): void => {
    if (line.length === 0) return;
    page.endLine();
    page.raw(`${written ? `${gap ? `\n${indent.trimEnd()}` : ''}\n${indent}` : ''}${marker}`);
    page.indent = indent + ' '.repeat(marker.length);
    writeInline(page, line);
    written = true;
  };
  const isPairs = header.length <= 2;
  const caption = header.filter(
    (_, column) => isPairs || column === 0 || rows.every((row) => row[column]?.length === 0),
  );
  writeLine(joined(caption.map(oneLine), RULED.gap));

  const labels = header.slice(1).map(oneLine);
  for (const [first = [], ...cells] of rows) {
    const title = first.length === 0 ? [] : bold(first);
    if (isPairs) writeLine(labelled(title, cells[0] ?? []), bullet);
    else {
      writeLine(title, '', true);
      for (const [index, line] of linesOf(labels, cells).entries())
        writeLine(line, bullet, index === 0 && title.length === 0);
    }
  }
}

/** A line for each labelled cell, but short neighbours share one. */
function linesOf(labels: readonly Cell[], cells: readonly Cell[]): Cell[] {
  const lines: Cell[][] = [];
  let isAfterShort = false;
  for (const [column, cell] of cells.entries()) {
    if (cell.length === 0) continue;
    const text = textOf(cell);
    const isShort =
      text.length <= SHORT_CELL && !text.includes('\n') && !hasLink(cell) && stringWidth(text) <= SHORT_CELL;
    if (!isShort || !isAfterShort) lines.push([]);
    lines.at(-1)?.push(labelled(labels[column] ?? [], cell));
    isAfterShort = isShort;
  }
  return lines.map((line) => joined(line, ' · '));
}

const joined = (cells: readonly Cell[], between: string): Cell =>
  cells.flatMap((cell) => (cell.length === 0 ? [] : [between, ...cell])).slice(1);

const labelled = (label: Cell, cell: Cell): Cell => joined([label, cell], colonAfter(label));

const colonAfter = (label: Cell): string => (/[:：]$/.test(textOf(label)) ? ' ' : ': ');

const oneLine = (cell: Cell): Cell =>
  cell.map((node) => {
    if (typeof node === 'string') return node.replaceAll('\n', ' ');
    return 'children' in node ? { ...node, children: oneLine(node.children) } : node;
  });

/** The table as GFM, for a platform that shows tables itself. */
export function writeAsGfm(page: Page, { header, alignments, rows }: Table): void {
  const { text } = page;
  const write = (cell: Cell): string => {
    page.text = '';
    writeInline(page, oneLine(cell));
    page.endLine();
    // A cell begins no line, so a pipe at its start needs only the table's escape.
    return page.text.replace(/^\\(?=\|)/, '').replaceAll('|', '\\|');
  };
  const delimiters = alignments.map((alignment) => (alignment ? GFM_DELIMITERS[alignment] : '---'));
  const lines = [header.map(write), delimiters, ...rows.map((row) => row.map(write))];
  page.text = text + lines.map((cells) => `| ${cells.join(' | ')} |`).join(`\n${page.indent}`);
}
