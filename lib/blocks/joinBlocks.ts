import { isFenced } from '../markdown/parse/line.js';
import { readLines } from '../markdown/parse/lineReader.js';
import { readingOf } from '../markdown/rules/index.js';
import { areNeighbours, joinPieces } from '../markdown/write/joinPieces.js';
import type { Piece } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import { readingIn, type Block } from '../model/index.js';

export const PART_GAP = '\n\n';

/** Makes one block of two: as they were before a cut parted them, or else with a blank line between. */
export function joinBlocks(first: Block, second: Block): Block {
  const { seam: before = [] } = first;
  const { seam: after = [] } = second;
  const end = { ...(second.last && { last: second.last }), ...(second.cut && { cut: second.cut }) };
  const [head, tail] = [before.at(-1), after[0]];
  if (head && head.part === tail?.part && areNeighbours(head.piece as Piece, tail.piece as Piece)) {
    const piece = joinPieces(head.piece as Piece, tail.piece as Piece);
    const whole = { ...head, markdown: writePiece(piece), piece };
    const text = mend(first.text, second.text, head.markdown, tail.markdown, whole.markdown);
    if (text !== undefined) return { text, seam: [...before.slice(0, -1), whole, ...after.slice(1)], ...end };
  }
  const seam = [...before, ...after];
  return { text: closeFence(first) + PART_GAP + second.text, ...(seam.length > 0 && { seam }), ...end };
}

/**
 * Undoes the cut that made `head` and `tail` of `whole`, in two texts that may have been changed since. Gives up when a
 * change touches what the cut added.
 */
function mend(first: string, second: string, head: string, tail: string, whole: string): string | undefined {
  if (first === head && second === tail) return whole;
  let start = 0;
  while (start < head.length && head[start] === whole[start]) start += 1;
  let end = 0;
  while (end < Math.min(tail.length, whole.length - start) && tail.at(-1 - end) === whole.at(-1 - end)) end += 1;
  const closer = head.slice(start);
  const opener = tail.slice(0, tail.length - end);
  if (!first.endsWith(closer) || !second.startsWith(opener)) return undefined;
  return (
    first.slice(0, first.length - closer.length) + whole.slice(start, whole.length - end) + second.slice(opener.length)
  );
}

/** A fence that its text part left open would swallow the next part. */
export function closeFence(block: Block): string {
  const { text: markdown } = block;
  if (!/```|~~~/.test(markdown)) return markdown;
  const lines = readLines(markdown, readingOf(readingIn(block)));
  const last = lines.at(-1);
  return last && isFenced(last) ? writePiece({ lines, before: undefined, after: {}, plain: false }) : markdown;
}
