import { withoutLastWord } from '../markdown/write/finishedLook.js';
import { areNeighbours, joinPieces, pieceOf, type Piece } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import type { Update } from '../model/index.js';
import { sourceOf } from './source.js';

/** The Markdown that some updates show. The pieces of one text are joined as they were, and others by a blank line. */
export function markdownOf(updates: readonly Update[], endsSettled = false): string {
  const runs: (Piece[] | string)[] = [];
  updates.forEach((update, index) => {
    let source = sourceOf(update)?.markdown ?? update.text;
    if (endsSettled && index === updates.length - 1) {
      source = withoutLastWord(typeof source === 'string' ? pieceOf(source) : source);
    }
    const run = runs.at(-1);
    if (typeof source === 'string') runs.push(source);
    else if (Array.isArray(run) && goesOn(run.at(-1) as Piece, source)) run.push(source);
    else runs.push([source]);
  });
  return runs
    .map((run) => (typeof run === 'string' ? run : writePiece(joinAll(run))))
    .filter((text) => text !== '')
    .join('\n\n');
}

const goesOn = (first: Piece, second: Piece): boolean => areNeighbours(first, second) && !first.plain && !second.plain;

/** By halves, since each join copies the lines of both sides. */
function joinAll(pieces: readonly Piece[]): Piece {
  const half = pieces.length >> 1;
  return half === 0 ? (pieces[0] as Piece) : joinPieces(joinAll(pieces.slice(0, half)), joinAll(pieces.slice(half)));
}
