import { endOf, type Line } from '../markdown/parse/line.js';

/** A shorter paragraph has too few drafts to matter. */
const LONG_LEAF = 400;
/** What a reader or a writer may have to stop at. */
const MARK = /[#$&*/<@[\\\]_`|~]/g;

/** The marks and lines of a long paragraph or row that ends a draft, all of which a redraw reads and writes again. */
export function redrawCost(lines: readonly Line[]): number {
  const last = lines.at(-1);
  if (!last || last.kind === 'code' || endOf(last) - last.leaf.start < LONG_LEAF) return 0;
  const own = last.kind === 'row' ? [last] : lines.filter(({ leaf }) => leaf === last.leaf);
  return own.reduce((cost, { text }) => cost + 1 + (text.match(MARK)?.length ?? 0), 0);
}
