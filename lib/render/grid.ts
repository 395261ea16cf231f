import { textOf, type Alignment, type Cell, type Table } from '../model/index.js';
import { leastWidthOf, widthOf } from './width.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 42;
/** What parts the columns of a grid, and of the rule under its header. The first that fits is taken. */
const RULED = { gap: ' | ', crossing: '-+-' };
const TIGHT = { gap: '  ', crossing: '  ' };
/** Addresses and line breaks have no place in a code block, and right-to-left text would scramble its columns. */
const UNALIGNABLE = /:\/\/|[\n\p{Script=Arabic}\p{Script=Hebrew}]/u;

type Row = readonly Cell[];

/** Measuring is slow, and most tables are too wide by their letters alone, so `width` waits until it is needed. */
interface Entry {
  readonly text: string;
  readonly leastWidth: number;
  width: number | undefined;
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

const grids = /* @__PURE__ */ new WeakMap<Row, Grid>();

export const hasLink = (cell: Cell): boolean =>
  cell.some(
    (node) => typeof node === 'object' && (node.type === 'link' || ('children' in node && hasLink(node.children))),
  );

function entryOf(cell: Cell, earlier: Entry | undefined): Entry {
  const text = textOf(cell);
  if (UNALIGNABLE.test(text) || hasLink(cell)) return { text, leastWidth: Infinity, width: undefined };
  return { text, leastWidth: leastWidthOf(text), width: text === earlier?.text ? earlier.width : undefined };
}

const measured = (entry: Entry): number => (entry.width ??= widthOf(entry.text));

const fits = (widths: readonly number[], { gap }: typeof RULED): boolean =>
  widths.reduce((sum, width) => sum + gap.length + width) <= PHONE_COLUMNS;

/** Widens the columns for one more row, and tells whether they still fit. */
function widen(widths: number[], row: readonly Entry[], measure: (entry: Entry) => number): boolean {
  row.forEach((entry, column) => (widths[column] = Math.max(widths[column] ?? 0, measure(entry))));
  return fits(widths, TIGHT);
}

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

  const mayFit = rows.every((row, index) => {
    entries[index] ??= row.map((cell, column) => entryOf(cell, earlier?.entries[index]?.[column]));
    return widen(widths, entries[index], ({ leastWidth }) => leastWidth);
  });
  widths.fill(0);
  if (!mayFit || !entries.every((row) => widen(widths, row, measured))) return undefined;

  const { gap, crossing } = fits(widths, RULED) ? RULED : TIGHT;
  const isAsBefore = earlier?.alignments === alignments && widths.every((width, at) => width === earlier.widths[at]);
  const pad = (entry: Entry, column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - measured(entry));
    return alignments[column] === 'right' ? padding + entry.text : entry.text + padding;
  };
  entries.forEach((row, index) => {
    lines.push((isAsBefore && index < shared ? earlier.lines[index] : undefined) ?? row.map(pad).join(gap).trimEnd());
  });
  return lines.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)).join(crossing)).join('\n');
}
