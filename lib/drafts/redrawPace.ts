import { endOf, type Line } from '../markdown/parse/line.js';

/** A shorter paragraph or table has too few drafts to matter. */
const LONG_LEAF = 400;
/** What a reader or a writer may have to stop at. */
const MARK = /[#$&*/<@[\\\]_`|~]/g;
/** So many marks are redrawn in a reply before they slow its drafts. */
const FREE_MARKS = 50_000;
/** Blank lines fill no message, so a draft can have any number, and a redraw passes over them all. */
const LINES_PER_MARK = 64;
const MS_PER_MARK = 5;
const LONGEST_REST_MS = 15_000;

/** A redraw reads and writes its last paragraph or row again. Where that is all markup, drafts get further apart. */
export class RedrawPace {
  private marks = 0;
  private marksAtRest = FREE_MARKS;

  countLines(lines: readonly Line[]): void {
    this.marks += Math.floor(lines.length / LINES_PER_MARK);
  }

  countMarks(lines: readonly Line[]): void {
    const last = lines.at(-1);
    if (!last || last.kind === 'code' || endOf(last) - last.leaf.start < LONG_LEAF) return;
    const own = last.kind === 'row' ? [last] : lines.filter(({ leaf }) => leaf === last.leaf);
    for (const { text } of own) this.marks += 1 + (text.match(MARK)?.length ?? 0);
  }

  /** The milliseconds to wait for what was redrawn since the last rest. */
  rest(): number {
    const owed = Math.max(0, this.marks - this.marksAtRest);
    this.marksAtRest += owed;
    return Math.min(owed * MS_PER_MARK, LONGEST_REST_MS);
  }
}
