import type { BlockNode, CodeBlock, ReadingChoice } from '../../model/index.js';
import type { Gathered } from '../parse/gathered.js';
import type { Line } from '../parse/line.js';
import type { LineRules } from '../parse/lineHooks.js';
import type { InlineRules } from '../parse/scan.js';
import type { InlineTree, Span } from '../parse/span.js';
import type { Piece } from '../write/piece.js';

/** Where a rule can change the document that is made of lines and spans. */
export interface DocumentHooks {
  /** Shows a link or an image in its own way, and returns what a `Show` does. Nothing leaves it to the next. */
  link: (url: string, span: Span, tree: InlineTree) => boolean | undefined;
  /** By how many spaces to indent each line of a paragraph. */
  indents: (lines: readonly Line[]) => readonly number[];
  /** Changes a row before it is divided into cells. */
  row: (row: string, columns: number) => string;
  /** Joins some of the cells of a row that has too many. */
  cells: (cells: readonly string[], columns: number, rules: InlineRules) => readonly string[];
  code: (block: CodeBlock, lines: readonly Line[]) => CodeBlock;
  /** Changes the top-level blocks of a piece. It keeps those that it does not change, as writers know them again. */
  blocks: (blocks: readonly BlockNode[], piece: Piece) => readonly BlockNode[];
  /** Whether a link's definition stays a line of text. */
  keepsDefinitions: () => boolean;
}

/** The rules that are on, gathered by the places at which they act. With none, the text is read as CommonMark. */
export interface Reading extends LineRules, InlineRules, Gathered<DocumentHooks> {
  /** What it was made from. */
  readonly choice: ReadingChoice | undefined;
}

/** The cells that a row's `written` ones make. There may still be too many or too few. */
export const joinCells = (written: readonly string[], columns: number, reading: Reading): readonly string[] =>
  written.length > columns ? reading.cells.reduce((cells, hook) => hook(cells, columns, reading), written) : written;
