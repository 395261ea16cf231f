import { textOf, type Alignment, type Cell, type Table } from '../model/index.js';
import { widthOf } from './width.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 35;
/** The longest emoji have under 8 code units a column. Measuring is slow, so a cell of more is not measured. */
const LONGEST_CELL = 8 * PHONE_COLUMNS;
/** What parts the columns of a grid, and of the rule under its header. The first that fits is taken. */
const RULED = { gap: ' | ', crossing: '-+-' };
const TIGHT = { gap: '  ', crossing: '  ' };
/** Addresses and line breaks have no place in a code block, and right-to-left text would scramble its columns. */
const UNALIGNABLE = /:\/\/|[\n\p{Script=Arabic}\p{Script=Hebrew}]/u;

type Row = readonly Cell[];

interface Entry {
  readonly text: string;
  readonly width: number;
}

/** A table as it was last aligned. Its drafts share their header and their first rows. */
interface Grid {
  readonly rows: readonly Row[];
  /** The header's, then each row's, as far as the table may fit. */
  readonly entries: readonly (readonly Entry[])[];
  readonly widths: readonly number[];
  readonly alignments: readonly Alignment[];
  readonly lines: readonly string[];
}

const grids = new WeakMap<Row, Grid>();

export const hasLink = (cell: Cell): boolean =>
  cell.some(
    (node) => typeof node === 'object' && (node.type === 'link' || ('children' in node && hasLink(node.children))),
  );

function entryOf(cell: Cell): Entry {
  const text = textOf(cell);
  const isShort = text.length <= LONGEST_CELL;
  const mayFit = isShort && !UNALIGNABLE.test(text) && !hasLink(cell);
  return { text, width: mayFit ? widthOf(text) : Infinity };
}

const fits = (widths: readonly number[], { gap }: typeof RULED): boolean =>
  widths.reduce((sum, width) => sum + gap.length + width) <= PHONE_COLUMNS;

/** The table as lines for a monospaced font, if it suits a phone. */
export function alignTable({ header, alignments, rows: body }: Table): string | undefined {
  const rows = [header].concat(body);
  const earlier = grids.get(header);
  let shared = 0;
  while (earlier && shared < earlier.entries.length && rows[shared] === earlier.rows[shared]) shared += 1;
  const entries = earlier?.entries.slice(0, shared) ?? [];
  const widths = header.map(() => 0);
  const lines: string[] = [];
  grids.set(header, { rows, entries, widths, alignments, lines });

  for (const [index, row] of rows.entries()) {
    entries[index] ??= row.map(entryOf);
    entries[index].forEach(({ width }, column) => (widths[column] = Math.max(widths[column] ?? 0, width)));
    if (!fits(widths, TIGHT)) return undefined;
  }

  const { gap, crossing } = fits(widths, RULED) ? RULED : TIGHT;
  const isAsBefore = earlier?.alignments === alignments && widths.every((width, at) => width === earlier.widths[at]);
  const pad = (entry: Entry, column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - entry.width);
    return alignments[column] === 'right' ? padding + entry.text : entry.text + padding;
  };
  entries.forEach((row, index) => {
    lines.push((isAsBefore && index < shared ? earlier.lines[index] : undefined) ?? row.map(pad).join(gap).trimEnd());
  });
  return lines.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)).join(crossing)).join('\n');
}
