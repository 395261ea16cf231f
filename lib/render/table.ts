import stringWidth from 'string-width';
import type { TableStyle } from '../model/channel.js';
import { contentOf } from '../markdown/parse/line.js';
import type { Line } from '../markdown/parse/line.js';
import { cellsOf, fitCells } from '../markdown/parse/table.js';
import type { Dialect } from './dialect.js';
import { styled, writeInline } from './inline.js';
import { Page } from './page.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 42;
const BETWEEN_COLUMNS = ' | ';
/** Links and line breaks have no place in a code block, and right-to-left text would scramble its columns. */
const UNALIGNABLE = /\]\(|:\/\/|<br|[\p{Script=Arabic}\p{Script=Hebrew}]/iu;
const MAYBE_NO_WIDTH = /[\p{M}\p{Cf}\u1160-\u11ff\u{10000}-\u{10ffff}]/gu;
const UNMARKED: Dialect = { quote: 'flat', bullets: [''] };

/** Cells of inline Markdown. Every row has as many as the header. */
export interface Table {
  readonly header: readonly string[];
  readonly alignments: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export function readTable(lines: readonly Line[]): Table {
  const [header = [], alignments = [], ...rows] = lines.map((line) => cellsOf(contentOf(line)));
  const tidy = (cells: string[]): string[] =>
    fitCells(cells, header.length).map((cell) => cell.trim().replaceAll('\\|', '|'));
  return { header: tidy(header), alignments: tidy(alignments), rows: rows.map(tidy) };
}

/** The table as lines for a monospaced font, if that is the style and it suits a phone. */
export function alignTable({ header, alignments, rows }: Table, style: TableStyle): string | undefined {
  if (style !== 'code') return undefined;
  const texts: string[][] = [];
  for (const row of [header, ...rows]) {
    if (row.some((cell) => UNALIGNABLE.test(cell))) return undefined;
    const cells = row.map(unmarked);
    // Measuring is slow, and most tables are too wide by their letters alone.
    if (cells.join(BETWEEN_COLUMNS).replace(MAYBE_NO_WIDTH, '').length > PHONE_COLUMNS) return undefined;
    texts.push(cells);
  }
  const widths = header.map(() => 0);
  const grid: { text: string; width: number }[][] = [];
  for (const row of texts) {
    const cells = row.map((text) => ({ text, width: stringWidth(text) }));
    for (const [column, { width }] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, width);
    if (widths.reduce((sum, width) => sum + BETWEEN_COLUMNS.length + width) > PHONE_COLUMNS) return undefined;
    grid.push(cells);
  }
  const [top, ...body] = grid.map((cells) =>
    cells
      .map(({ text, width }, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - width);
        return /^-+:$/.test(alignments[column] ?? '') ? padding + text : text + padding;
      })
      .join(BETWEEN_COLUMNS)
      .trimEnd(),
  );
  return [top, widths.map((width) => '-'.repeat(width)).join('-+-'), ...body].join('\n');
}

function unmarked(cell: string): string {
  const page = new Page(UNMARKED);
  writeInline(page, cell);
  return page.text;
}

/** Each row as a title in bold, over a bullet for each further cell. */
export function writeAsBullets(page: Page, { header, rows }: Table): void {
  const { indent } = page;
  const bullet = `${page.dialect.bullets[0]} `;
  let written = false;
  const beginLine = (gap: boolean, marker: string): void => {
    page.endLine();
    page.layout(`${written ? `${gap ? `\n${indent.trimEnd()}` : ''}\n${indent}` : ''}${marker}`);
    page.indent = indent + ' '.repeat(marker.length);
    written = true;
  };
  const writeCell = (label: string, cell: string): void => {
    writeInline(page, label, ' ');
    if (label !== '' && cell !== '') page.plain(/[:：]\**$/.test(label) ? ' ' : ': ');
    writeInline(page, cell);
  };

  for (const row of rows) {
    let isFirst = true;
    for (const [column, cell] of row.entries()) {
      if (cell === '') continue;
      const label = header[column] ?? '';
      beginLine(isFirst, column === 0 ? '' : bullet);
      if (column === 0) styled(page, 'bold', () => writeCell(label, cell));
      else writeCell(label, cell);
      isFirst = false;
    }
  }
  const unused = header.filter((label, column) => label !== '' && rows.every((row) => row[column] === ''));
  if (unused.length > 0) beginLine(true, '');
  writeInline(page, unused.join(' | '), ' ');
}

/** The table as GFM, for a platform that shows tables itself. */
export function writeAsGfm(page: Page, { header, alignments, rows }: Table): void {
  const write = (cell: string): string => {
    const inner = new Page(page.dialect);
    writeInline(inner, cell, ' ');
    inner.endLine();
    return inner.text.replaceAll('|', '\\|');
  };
  const lines = [
    header.map(write),
    alignments.map((cell) => cell.replace(/-+/, '---')),
    ...rows.map((row) => row.map(write)),
  ];
  page.block({ text: lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n') });
}
