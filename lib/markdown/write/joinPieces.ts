import { endOf, withText, type Container, type Line } from '../parse/line.js';
import type { Piece } from './piece.js';

/** The offset of the cut before a piece's first line. Unless it was made inside a line, a line ending lies between. */
export const startOf = ({ offset, fragment, glued }: Line): number => (fragment || glued ? offset : offset - 1);

/** Whether one cut made both of two pieces of a text. */
export function areNeighbours(first: Piece, second: Piece): boolean {
  const [head, tail] = [first.lines.at(-1), second.lines[0]];
  return Boolean(first.after && second.before && head && tail && endOf(head) === startOf(tail));
}

/** The piece that two neighbours were before they were cut apart. */
export function joinPieces(first: Piece, second: Piece): Piece {
  const head = first.lines.at(-1);
  const [tail, ...rest] = second.lines;
  const lines =
    head && tail && !tail.glued && endOf(head) === tail.offset
      ? [...first.lines.slice(0, -1), withText(head, head.text + tail.text), ...rest]
      : [...first.lines, ...second.lines];
  return {
    lines: relink(lines),
    before: first.before,
    after: second.after,
    plain: false,
    endsInCode: second.endsInCode,
  };
}

/**
 * The writers tell that two lines are in one leaf, item or list by their sharing its object. Blocks may have been through
 * JSON on their way here, which gives each line a copy, so this makes them share again.
 */
function relink(lines: readonly Line[]): Line[] {
  const known = new Map<string, object>();
  const shared = <T extends object>(key: string, value: T): T => {
    if (!known.has(key)) known.set(key, value);
    return known.get(key) as T;
  };
  const sharedContainer = (one: Container): Container =>
    one === 'quote'
      ? one
      : shared(`item ${one.id} ${one.width}`, { ...one, list: shared(`list ${one.list.id}`, one.list) });

  return lines.map((line) => {
    const copy = withText(line, line.text);
    copy.leaf = shared(`${line.leaf.kind} ${line.leaf.start}`, line.leaf);
    copy.containers = line.containers.map(sharedContainer);
    return copy;
  });
}
