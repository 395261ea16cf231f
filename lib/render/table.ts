import stringWidth from 'string-width';
import { textOf, type Cell, type Table } from '../model/index.js';
import { bold, writeInline } from './inline.js';
import type { Page } from './page.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 42;
const BETWEEN_COLUMNS = ' | ';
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
  const line = row.map(textOf).join(BETWEEN_COLUMNS);
  return line.replace(MAYBE_NO_WIDTH, '').length <= PHONE_COLUMNS && !UNALIGNABLE.test(line) && !row.some(hasLink);
}

/** The table as lines for a monospaced font, if it suits a phone. */
export function alignTable({ header, alignments, rows }: Table): string | undefined {
  if (!mayAlign(header) || !rows.every(mayAlign)) return undefined;
  const widths = header.map(() => 0);
  const grid: ReturnType<typeof measure>[] = [];
  for (const row of [header, ...rows]) {
    const cells = measure(row);
    for (const [column, { width }] of cells.entries()) widths[column] = Math.max(widths[column] ?? 0, width);
    if (widths.reduce((sum, width) => sum + BETWEEN_COLUMNS.length + width) > PHONE_COLUMNS) return undefined;
    grid.push(cells);
  }
  const [top, ...body] = grid.map((cells) =>
    cells
      .map(({ text, width }, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - width);
        return alignments[column] === 'right' ? padding + text : text + padding;
      })
      .join(BETWEEN_COLUMNS)
      .trimEnd(),
  );
  return [top, widths.map((width) => '-'.repeat(width)).join('-+-'), ...body].join('\n');
}

/** Each row as a title in bold, over a bullet for each further cell. */
export function writeAsBullets(page: Page, { header, rows }: Table): void {
  const { indent } = page;
  const bullet = `${page.layout.bullets[0]} `;
  let written = false;
  const beginLine = (gap: boolean, marker: string): void => {
    page.endLine();
    page.raw(`${written ? `${gap ? `\n${indent.trimEnd()}` : ''}\n${indent}` : ''}${marker}`);
    page.indent = indent + ' '.repeat(marker.length);
    written = true;
  };
  const labels = header.map((label) => (label.length === 0 ? [] : [...oneLine(label), colonAfter(label)]));

  for (const row of rows) {
    let isFirst = true;
    for (const [column, cell] of row.entries()) {
      if (cell.length === 0) continue;
      const line = [...(labels[column] ?? []), ...cell];
      beginLine(isFirst, column === 0 ? '' : bullet);
      writeInline(page, column === 0 ? bold(line) : line);
      isFirst = false;
    }
  }
  const unused = header.filter((label, column) => label.length > 0 && rows.every((row) => row[column]?.length === 0));
  if (unused.length > 0) beginLine(true, '');
  writeInline(page, unused.flatMap((label) => [BETWEEN_COLUMNS, ...oneLine(label)]).slice(1));
}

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
    return page.text.replaceAll('|', '\\|');
  };
  const delimiters = alignments.map((alignment) => (alignment ? GFM_DELIMITERS[alignment] : '---'));
  const lines = [header.map(write), delimiters, ...rows.map((row) => row.map(write))];
  page.text = text + lines.map((cells) => `| ${cells.join(' | ')} |`).join(`\n${page.indent}`);
}
