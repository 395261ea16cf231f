import type { CutReason } from '../../model/index.js';
import { withText, type Line } from '../parse/line.js';
import type { LineRules } from '../parse/lineHooks.js';
import { readLines, type SourceText } from '../parse/lineReader.js';

/** What a cut adds on either side of it. */
export interface Joint {
  /** Closes the inline spans that the cut falls in. It may also add a row's remaining cells, or a heading's closing `#`. */
  readonly closer?: string;
  /** Opens them again. In a table row it first skips the cells already sent. */
  readonly opener?: string;
  /**
   * The offsets of the marks of emphasis within its own kind that the cut falls in. They add nothing, and are left out on
   * both sides if they could not be closed and opened again: `~~~~` is text, and `**` is bold.
   */
  readonly omitted?: readonly number[];
  /** Whether the piece after the cut begins with a code span. */
  readonly beginsCode?: boolean;
  /** Whether the cut follows the first line of a fence that holds no code, so that no later piece repeats that line. */
  readonly endsEmptyFence?: boolean;
  /** Keeps the piece before the cut a heading, when the real underline comes after it. */
  readonly underline?: string;
  /** The offset up to which the text is sent as plain text, because its markup fits no message. */
  readonly plainUntil?: number;
  /** Why the cut was made. Only the piece before it is told. */
  readonly reason?: CutReason;
}

/** A stretch of the source between two cuts. The first and last piece of a text part lack a joint. */
export interface Piece {
  readonly lines: readonly Line[];
  readonly before: Joint | undefined;
  readonly after: Joint | undefined;
  /** Whether it is one line, to be shown as written, markup and all. */
  readonly plain: boolean;
  /** Whether the cut after it falls inside a code block. */
  readonly endsInCode?: boolean | undefined;
  /** Whether it only shows text that is still being written. */
  readonly isDraft?: boolean;
  readonly source?: SourceText | undefined;
}

/** A whole text as one piece. */
export const pieceOf = (markdown: string, rules: LineRules): Piece => ({
  lines: readLines(markdown, rules),
  before: undefined,
  after: undefined,
  plain: false,
});

/** A text that lies at `offset`, without the marks at some offsets. */
export const omit = (text: string, offset: number, offsets: readonly number[]): string =>
  text.replace(/[*_~]/g, (mark, index: number) => (offsets.includes(offset + index) ? '' : mark));

/** The piece without what its cuts leave out. */
export function withoutOmitted(piece: Piece): Piece {
  const { lines, before, after } = piece;
  if (!before?.omitted && !after?.omitted) return piece;
  const offsets = [...(before?.omitted ?? []), ...(after?.omitted ?? [])];
  return { ...piece, lines: lines.map((line) => withText(line, omit(line.text, line.offset, offsets))) };
}

/** A finished piece with another joint after it, and another source. It is spelt out, since a spread is far slower. */
export const withEnding = (
  { lines, before, plain, endsInCode = false }: Piece,
  after: Joint | undefined,
  source: Piece['source'],
): Piece => ({ lines, before, after, plain, endsInCode, source });
