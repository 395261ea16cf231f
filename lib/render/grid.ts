import stringWidth from 'string-width';
import { textOf, type Alignment, type Cell, type Table } from '../model/index.js';

/** About as many monospaced characters as a phone shows on one line. */
const PHONE_COLUMNS = 42;
/** What parts the columns of a grid, and of the rule under its header. The first that fits is taken. */
const RULED = { gap: ' | ', crossing: '-+-' };
const TIGHT = { gap: '  ', crossing: '  ' };
/** Addresses and line breaks have no place in a code block, and right-to-left text would scramble its columns. */
const UNALIGNABLE = /:\/\/|[\n\p{Script=Arabic}\p{Script=Hebrew}]/u;
const MAYBE_NO_WIDTH = /[\p{M}\p{Cf}\u1160-\u11ff\u{10000}-\u{10ffff}]/gu;

type Row = readonly Cell[];
type Measured = readonly { readonly text: string; readonly width: number }[];

/** A table as it was last aligned. Its drafts share their header and their first rows. */
interface Grid {
  readonly rows: readonly Row[];
  /** The header's, then each row's. */
  readonly measured: readonly Measured[];
  readonly widths: readonly number[];
  readonly alignments: readonly Alignment[];
  readonly lines: readonly string[];
}

const grids = /* @__PURE__ */ new WeakMap<Row, Grid>();

export const hasLink = (cell: Cell): boolean =>
  cell.some(
    (node) => typeof node === 'object' && (node.type === 'link' || ('children' in node && hasLink(node.children))),
  );

/** Measuring is slow, and most tables are too wide by their letters alone. */
function mayAlign(row: Row): boolean {
  const line = row.map(textOf).join(TIGHT.gap);
  return line.replace(MAYBE_NO_WIDTH, '').length <= PHONE_COLUMNS && !UNALIGNABLE.test(line) && !row.some(hasLink);
}

const measure = (row: Row): Measured => row.map(textOf).map((text) => ({ text, width: stringWidth(text) }));

/** The table as lines for a monospaced font, if it suits a phone. */
export function alignTable({ header, alignments, rows: body }: Table): string | undefined {
  const rows = [header].concat(body);
  const earlier = grids.get(header);
  let shared = 0;
  while (shared < rows.length && rows[shared] === earlier?.rows[shared]) shared += 1;
  const added = rows.slice(shared);
  if (!added.every(mayAlign)) return undefined;

  const measured = (earlier?.measured.slice(0, shared) ?? []).concat(added.map(measure));
  const widths = header.map((_, column) => measured.reduce((most, row) => Math.max(most, row[column]?.width ?? 0), 0));
  const style = [RULED, TIGHT].find(
    ({ gap }) => widths.reduce((sum, width) => sum + gap.length + width) <= PHONE_COLUMNS,
  );
  const isAsBefore = earlier?.alignments === alignments && widths.every((width, at) => width === earlier.widths[at]);
  const lines = isAsBefore ? earlier.lines.slice(0, shared) : [];
  grids.set(header, { rows, measured, widths, alignments, lines });
  if (!style) return undefined;

  const pad = ({ text, width }: Measured[number], column: number): string => {
    const padding = ' '.repeat((widths[column] ?? 0) - width);
    return alignments[column] === 'right' ? padding + text : text + padding;
  };
  for (const row of measured.slice(lines.length)) lines.push(row.map(pad).join(style.gap).trimEnd());
  return lines.toSpliced(1, 0, widths.map((width) => '-'.repeat(width)).join(style.crossing)).join('\n');
}
