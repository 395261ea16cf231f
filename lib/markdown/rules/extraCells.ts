import { findSpans } from '../parse/spans.js';
import type { Rule } from './rule.js';

/** GFM drops the cells past the header's, which an unescaped pipe in code or a formula is enough to cause. */
export const extraCells: Rule = {
  example: '| a |\n|---|\n| `x|y` |',
  nearMiss: '| a | b |\n|---|---|\n| `x|y` |',
  cells(cells, columns, rules) {
    const { spans } = findSpans(cells.join('|'), 0, true, rules);
    const guarded = spans.filter(({ kind }) => kind === 'code' || kind === 'tex');
    const joined: string[] = [];
    let pipe = -1;
    let next = 0;
    for (const cell of cells) {
      while ((guarded[next]?.end ?? Infinity) <= pipe) next += 1;
      const joins = joined.length === columns || (guarded[next]?.start ?? Infinity) < pipe;
      joined.push(joins ? `${joined.pop()}|${cell}` : cell);
      pipe += cell.length + 1;
    }
    return joined;
  },
};
