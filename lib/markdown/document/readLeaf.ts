import type { Alignment, BlockNode, Cell, Table } from '../../model/index.js';
import { codeOf, contentOf, isBlank, type Leaf, type Line } from '../parse/line.js';
import type { Rescanner } from '../parse/rescanner.js';
import { cellsFor, cellsOf } from '../parse/table.js';
import { cleanText } from './cleanText.js';
import type { Formulas } from './inlineNodes.js';
import { readInline } from './readInline.js';

const LANGUAGE = /^[`~]+\s*([\w+#.-]{1,40})(?=[\s:{,]|$)/;

/** The lines of a leaf that a piece holds, and the inline marks that its cuts add before and after them. */
interface Stretch {
  readonly leaf: Leaf;
  readonly lines: readonly Line[];
  readonly opener: string;
  readonly closer: string;
  readonly formulas: Formulas;
  readonly code: CodeSoFar;
  /** For the leaf that ends a draft. */
  readonly scanner: Rescanner | undefined;
}

/** The first `count` lines of the code that was last read, from `start` to `last`, which had all ended. */
export interface CodeSoFar {
  start: Line | undefined;
  last: Line | undefined;
  count: number;
  text: string;
}

const opensLevel = ({ fragment, text, at }: Line): boolean =>
  !fragment && /[:{([]$/.test(text.slice(at).trimEnd().slice(-1));

/** The text of a paragraph or heading, whose inline markup is still to be read. */
function proseOf({ lines, opener, closer }: Stretch): string {
  let text = '';
  /** Where the line that others are indented under begins. They may be code or an outline, so they stay indented. */
  let base = Infinity;
  let above: Line | undefined;
  for (const line of lines) {
    if (line.kind === 'underline') continue;
    if (line.at <= base) base = above && line.at > above.at && opensLevel(above) ? above.at : Infinity;
    text += (text === '' ? '' : '\n') + (line.at > base ? ' '.repeat(line.at - base) : '') + contentOf(line).trimEnd();
    above = line;
  }
  return opener + text + closer;
}

export function readLeaf(stretch: Stretch, spaced: boolean, earlier?: Table): BlockNode {
  const { leaf, formulas, scanner } = stretch;
  const { kind, mark, head } = leaf;
  switch (kind) {
    case 'fence':
    case 'indented':
    case 'unfenced':
      return { type: 'codeBlock', spaced, code: codeIn(stretch), language: LANGUAGE.exec(head[0] ?? '')?.[1] ?? '' };
    case 'table':
      return readTable(stretch, spaced, earlier);
    case 'rule':
      return { type: 'rule', spaced };
    case 'heading':
      return { type: 'heading', spaced, level: mark.length, children: readInline(titleOf(stretch), formulas, scanner) };
    case 'paragraph': {
      const children = readInline(proseOf(stretch), formulas, scanner);
      if (mark === '') return { type: 'paragraph', spaced, children };
      return { type: 'heading', spaced, level: mark.startsWith('=') ? 1 : 2, children };
    }
  }
}

function titleOf(stretch: Stretch): string {
  const from = stretch.lines[0]?.fragment ? 0 : stretch.leaf.mark.length;
  const title = proseOf(stretch).slice(from);
  return (title.endsWith('#') ? title.replace(/[ \t]#+$/, '') : title).trim();
}

/** Without the blank lines at either end. Lines that were read before are not read again. */
function codeIn({ lines, code }: Stretch): string {
  if (code.start !== lines[0] || code.count >= lines.length || code.last !== lines[code.count - 1]) {
    code.start = lines[0];
    code.count = 0;
    code.text = '';
  }
  code.text += joinCode(lines.slice(code.count, -1), code.text !== '');
  code.count = lines.length - 1;
  code.last = lines[code.count - 1];
  return (code.text + joinCode(lines.slice(-1), code.text !== '')).trimEnd();
}

function joinCode(lines: readonly Line[], hasBegun: boolean): string {
  let text = '';
  for (const line of lines) {
    const isFence = line.kind === 'fenceStart' || line.kind === 'fenceEnd';
    if (!isFence && (hasBegun || text !== '' || !isBlank(line))) text += `${codeOf(line)}\n`;
  }
  return cleanText(text);
}

/**
 * A table that goes on from an earlier message has its header again. `earlier` is a reading of more or less of the same
 * stretch, whose rows hold but for the last of each.
 */
function readTable(
  { leaf, lines, opener, closer, formulas, scanner }: Stretch,
  spaced: boolean,
  earlier: Table | undefined,
): Table {
  const [header = '', delimiter = ''] = leaf.head;
  const alignments = earlier?.alignments ?? alignmentsOf(cellsOf(header).length, cellsOf(delimiter));
  const readRow = (row: string, cellScanner?: Rescanner): Cell[] =>
    cellsFor(row, alignments.length).map((cell) =>
      readInline(cell.trim().replaceAll('\\|', '|'), formulas, cellScanner),
    );
  const first = lines.findIndex(({ kind }) => kind === 'row');
  const count = first < 0 ? 0 : lines.length - first;
  const rows = earlier?.rows.slice(0, Math.max(0, Math.min(earlier.rows.length, count) - 1)) ?? [];
  while (rows.length < count) {
    const row = (rows.length === 0 ? opener : '') + contentOf(lines[first + rows.length] as Line);
    rows.push(rows.length === count - 1 ? readRow(row.trimEnd() + closer, scanner) : readRow(row));
  }
  return { type: 'table', spaced, header: earlier?.header ?? readRow(header), alignments, rows };
}

const alignmentsOf = (length: number, cells: readonly string[]): Alignment[] =>
  Array.from({ length }, (_, column) => alignmentOf(cells[column] ?? ''));

function alignmentOf(cell: string): Alignment {
  const [left, right] = [/^\s*:/.test(cell), /:\s*$/.test(cell)];
  return right ? (left ? 'center' : 'right') : left ? 'left' : undefined;
}
