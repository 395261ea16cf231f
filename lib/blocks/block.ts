import { withEnding, type Piece } from '../markdown/write/piece.js';
import type { Block, ReadingChoice, ReplyFile } from '../model/index.js';

export function blockOf(text: string, piece: Piece, part: number, reading: ReadingChoice | undefined): Block {
  // The source runs on to the end of the text so far, which each block would else carry along.
  const own = { part, markdown: text, piece: withEnding(piece, piece.after, undefined) };
  const seam = [reading ? { ...own, reading } : own];
  if (!piece.after) return { text, seam, last: true };
  return piece.after.reason ? { text, seam, cut: piece.after.reason } : { text, seam };
}

export const fileBlock = (file: ReplyFile): Block => ({ text: file.name, file, last: true });

export function checkBlock(value: Block): Block {
  const { text, type }: Record<string, unknown> = Object(value);
  if (typeof text === 'string' && type === undefined) return value;
  throw new TypeError(
    'Expected a block, such as { text }. Pipe tokens and reply events through bufferBlocks first, and messages ' +
      'straight on to their destination.',
  );
}
