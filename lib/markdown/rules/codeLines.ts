/** For the rules that find code among lines that were scanned as text. */
import { Cursor } from '../parse/cursor.js';
import { beginBlock, isQuoted, leafOf, Rank, type Line } from '../parse/line.js';

/** Whether a line is whole, opens no container, and is in no quote or formula. */
export const standsFree = (line: Line): boolean =>
  line.kept === line.containers.length && !line.fragment && line.openFor === 0 && !isQuoted(line);

/** Makes one block of code of some lines. */
export function beginCode(lines: readonly Line[], head: readonly string[] = []): void {
  const first = lines[0] as Line;
  const { column } = new Cursor(first.text);
  const [containers, margin] = first.lazy && column < first.margin + 2 ? [[], 0] : [first.containers, first.margin];
  // The first line may lie deeper than later ones, whose indentation must not be taken away with its own.
  const least = Math.min(...lines.map(({ kind, text }) => (kind === 'blank' ? column : new Cursor(text).column)));
  const leaf = leafOf('unfenced', first.offset, '', head, Math.max(0, least - margin));
  beginBlock(first, 'code', leaf, containers);
  for (const line of lines) {
    Object.assign(line, { leaf, containers, kept: containers.length, margin, lazy: false });
    if (line.kind === 'blank') continue;
    line.kind = 'code';
    if (line !== first) line.rank = Rank.line;
  }
}
