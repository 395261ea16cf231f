import type { Bounds } from '../markdown/split/passage.js';
import { Splitter } from '../markdown/split/splitter.js';
import { stoppedLook } from '../markdown/write/finishedLook.js';
import type { Piece } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import { OMISSION, type AnswerEnd, type Content } from '../model/index.js';

type Emit = (content: Content, piece: Piece) => void;

/** A splitter whose text may be cut short. It then ends with no markup half written. */
export class PartSplitter extends Splitter {
  private readonly outlet: { emit: Emit };

  constructor(
    private readonly limits: Bounds,
    emit: Emit,
  ) {
    const outlet = { emit };
    super(limits, (content, piece) => outlet.emit(content, piece));
    this.outlet = outlet;
  }

  /** Ends the text as its `text_end` says. */
  close({ cutShort, marksOmission }: AnswerEnd): void {
    if (!cutShort) return this.end();
    const { emit } = this.outlet;
    const held = this.held();
    const { before } = held.piece;
    const look = trimEnd(stoppedLook(held, this.limits.reading));
    const shown = writePiece(look);
    // Code that has no fence gets one, or the mark could read as one more line of it.
    const fenced = { ...look, endsInCode: look.lines.at(-1)?.kind === 'code' };
    const rest = marksOmission ? `${writePiece(fenced)}\n\n${OMISSION}` : shown;

    // A piece that is already cut off may still be waiting to learn whether it is the last.
    this.outlet.emit = (content, piece) => {
      this.outlet.emit = () => {};
      if (piece.before !== before) emit(content, rest.trim() === '' ? { ...piece, after: undefined } : piece);
    };
    this.end();

    // With its own lines, a merge can still undo the cut before it.
    const isMergeable = rest === shown && before && !before.opener && !this.limits.rendering;
    new Splitter(this.limits, (content, piece) =>
      emit(content, isMergeable && content.text === shown ? { ...look, before, after: undefined } : piece),
    ).end(rest);
  }
}

/** A draft keeps the white space after its code, since more may follow. Now none will. */
function trimEnd(piece: Piece): Piece {
  const lines = piece.lines.slice(0, piece.lines.findLastIndex(({ text }) => text.trim() !== '') + 1);
  const last = lines.pop();
  return last ? { ...piece, lines: [...lines, { ...last, text: last.text.trimEnd() }] } : piece;
}
