import type { Alignment, BlockNode, Cell, CodeBlock, Table } from '../../model/index.js';
import { openBackticksAfter } from '../parse/backticks.js';
import { codeOf, contentOf, endOf, isPlainCode, type Leaf, type Line } from '../parse/line.js';
import type { SourceText } from '../parse/lineReader.js';
import type { Rescanner } from '../parse/rescanner.js';
import { cellsOf } from '../parse/table.js';
import { cleanText } from './cleanText.js';
import { joinCells, type Reading } from './reading.js';
import type { InlineReader } from './readInline.js';

const LANGUAGE = /^[`~]+\s*([\w+#.-]{1,40})(?=[\s:{,]|$)/;

/** The lines of a leaf that a piece holds, and the inline marks that its cuts add before and after them. */
interface LeafPart {
  readonly leaf: Leaf;
  readonly lines: readonly Line[];
  readonly opener: string;
  readonly closer: string;
  readonly reading: Reading;
  readonly inline: InlineReader;
  readonly code: CodeSoFar;
  readonly source: SourceText | undefined;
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

/** The text of a paragraph or heading, whose inline markup is still to be read. */
function proseOf({ lines, opener, closer, reading }: LeafPart): string {
  const indents = lines.length > 1 ? reading.indents[0]?.(lines) : undefined;
  let text = '';
  /** The backticks that are open before line `searched`. */
  let openTicks = 0;
  let searched = 0;
  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] as Line;
    if (line.kind === 'underline') continue;
    const content = contentOf(line);
    let kept = content.trimEnd();
    // In a code span, the spaces that end a line are content.
    if (kept !== content && lines[index + 1]?.kind === 'text') {
      while (searched <= index) openTicks = openBackticksAfter(contentOf(lines[searched++] as Line), openTicks);
      if (openTicks > 0) kept = content;
    }
    text += (text === '' ? '' : '\n') + (indents ? ' '.repeat(indents[index] ?? 0) : '') + kept;
  }
  return opener + text + closer;
}

export function readLeaf(part: LeafPart, spaced: boolean, earlier?: Table): BlockNode {
  const { leaf, lines, reading, inline, scanner } = part;
  const { kind, mark, head } = leaf;
  switch (kind) {
    case 'fence':
    case 'indented':
    case 'unfenced': {
      const language = LANGUAGE.exec(head[0] ?? '')?.[1] ?? '';
      const block: CodeBlock = { type: 'codeBlock', spaced, code: codeIn(part), language };
      return reading.code.reduce((changed, hook) => hook(changed, lines), block);
    }
    case 'table':
      return readTable(part, spaced, earlier);
    case 'rule':
      return { type: 'rule', spaced };
    case 'heading':
      return {
        type: 'heading',
        spaced,
        level: mark.length,
        children: inline.read(titleOf(part), scanner),
      };
    case 'paragraph': {
      const children = inline.read(proseOf(part), scanner);
      if (mark === '') return { type: 'paragraph', spaced, children };
      return { type: 'heading', spaced, level: mark.startsWith('=') ? 1 : 2, children };
    }
  }
}

function titleOf(part: LeafPart): string {
  const from = part.lines[0]?.fragment ? 0 : part.leaf.mark.length;
  const title = proseOf(part).slice(from);
  return (title.endsWith('#') ? title.replace(/[ \t]#+$/, '') : title).trim();
}

/** Lines that were read before are not read again. */
function codeIn({ leaf, lines, code, source }: LeafPart): string {
  if (code.start !== lines[0] || code.count >= lines.length || code.last !== lines[code.count - 1]) {
    code.start = lines[0];
    code.count = 0;
    code.text = '';
  }
  code.text += joinCode(lines.slice(code.count, -1), source);
  code.count = lines.length - 1;
  code.last = lines[code.count - 1];
  const text = code.text + joinCode(lines.slice(-1), source);
  // With no fence to end it, the blank lines after the code are among its lines.
  return text.slice(0, leaf.kind === 'fence' ? -1 : endOfLastLine(text));
}

const endOfLastLine = (text: string): number => text.indexOf('\n', text.trimEnd().length);

function joinCode(lines: readonly Line[], source: SourceText | undefined): string {
  const [first, last] = [lines[lines[0]?.kind === 'fenceStart' ? 1 : 0], lines.at(-1)];
  // Code in a fence at the left edge stands in the source as it is shown.
  if (source && first && last && first !== last && isPlainCode(first) && isPlainCode(last))
    return `${cleanText(source.text.slice(first.offset - source.offset, endOf(last) - source.offset))}\n`;
  let text = '';
  for (const line of lines) if (line.kind !== 'fenceStart' && line.kind !== 'fenceEnd') text += `${codeOf(line)}\n`;
  return cleanText(text);
}

/**
 * A table that goes on from an earlier message has its header again. `earlier` is a reading of more or less of the same
 * lines, whose rows hold but for the last of each.
 */
function readTable(
  { leaf, lines, opener, closer, reading, inline, scanner }: LeafPart,
  spaced: boolean,
  earlier: Table | undefined,
): Table {
  const [header = '', delimiter = ''] = leaf.head;
  const alignments = earlier?.alignments ?? alignmentsOf(cellsOf(header).length, cellsOf(delimiter));
  const readRow = (row: string, cellScanner?: Rescanner): Cell[] =>
    cellsFor(row, alignments.length, reading).map((cell) =>
      inline.read(row.includes('\\|') ? cell.trim().replaceAll('\\|', '|') : cell.trim(), cellScanner),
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

/** As in GFM, a short row is filled up and a long one cut, unless a rule has made it fit. */
function cellsFor(row: string, columns: number, reading: Reading): readonly string[] {
  const written = cellsOf(reading.row.reduce((changed, hook) => hook(changed, columns), row));
  const cells = joinCells(written, columns, reading);
  return cells.length === columns ? cells : Array.from({ length: columns }, (_, column) => cells[column] ?? '');
}

const alignmentsOf = (length: number, cells: readonly string[]): Alignment[] =>
  Array.from({ length }, (_, column) => alignmentOf(cells[column] ?? ''));

function alignmentOf(cell: string): Alignment {
  const [left, right] = [/^\s*:/.test(cell), /:\s*$/.test(cell)];
  return right ? (left ? 'center' : 'right') : left ? 'left' : undefined;
}
