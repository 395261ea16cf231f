import { joinCells, type Reading } from '../document/reading.js';
import { cellsOf } from '../parse/table.js';
import type { BreakFinder } from './textBreaks.js';

/** The cells of a table row that is being cut, and the empty ones that keep both sides in their columns. */
export class RowCells {
  /** By their indices in the text. In the rest of a row that was cut before, the first begin before it. */
  readonly cells: { readonly start: number; readonly end: number }[] = [];
  private readonly holdsPipes: boolean;

  /** The `source` of the row begins at index `at` of the text. */
  constructor(source: string, at: number, header: string, reading: Reading) {
    const written = cellsOf(source);
    const columns = cellsOf(header).length;
    const cells = joinCells(written, columns, reading);
    this.holdsPipes = cells.length < written.length;
    let start = at + (source.startsWith('|') ? 1 : 0);
    for (const { length } of cells) {
      this.cells.push({ start, end: start + length });
      start += length + 1;
    }
  }

  readonly lastBreak: BreakFinder = (limit) => this.cells.findLast(({ start }) => start > 0 && start <= limit)?.start;

  cellsBefore(resume: number): string {
    return '| '.repeat(this.cells.filter(({ start }) => start <= resume).length);
  }

  /** A pipe is text only in a row with more cells than its header, so such a row must stay full. */
  cellsAfter(end: number): string {
    return this.holdsPipes ? ' |'.repeat(1 + this.cells.filter(({ start }) => start > end).length) : '';
  }
}
