import { withoutHalfPair } from '../support/text.js';
import { contentOf, endOf, isBlank } from '../markdown/parse/line.js';
import type { Line } from '../markdown/parse/line.js';
import type { Piece } from '../markdown/write/piece.js';
import { repair } from './repair.js';
import type { Held } from '../markdown/split/splitter.js';
import { splitAtPipes } from '../markdown/parse/table.js';
import { writePiece } from '../markdown/write/writePiece.js';

/** A row, or what may be a header, stays hidden until it is complete or this long. */
const SHORT_ROW = 80;
const SHORT_HEADER = 400;

/** The Markdown of a piece, as far as `block` goes, which another splitter cut from the same text. */
export function writeUpTo(piece: Piece, block: Piece): string {
  const end = Math.max(0, ...block.lines.slice(-1).map(endOf));
  const lines = piece.lines
    .filter(({ offset }) => offset < end)
    .map((line) => ({ ...line, text: line.text.slice(0, end - line.offset) }));
  return writePiece({ ...piece, lines, after: block.after ?? {} });
}

/** The Markdown of an unfinished piece, made to look finished. */
export function writePreview({ piece, growing, doubtful }: Held): string {
  const { lines } = piece;
  // A reply that opens with a number shows it at once. If it turns out to begin a list, the list only adds to it.
  if (lines.length === 0) return /^ {0,3}(\d+(?:[.:-]\d+)*)/.exec(doubtful)?.[1] ?? '';
  const count = lines.findLastIndex((line, index) => !isPremature(line, index === lines.length - 1, growing)) + 1;
  const shown = lines.slice(0, count);
  const last = shown.at(-1);
  // Once another line has begun, this one is as the model means it.
  if (!last || count < lines.length) return writePiece({ ...piece, lines: shown, after: {} });

  const isRow = last.kind === 'row';
  if (!isRow && last.kind !== 'text' && last.kind !== 'heading') {
    return writePiece({
      ...piece,
      lines: shown.with(-1, { ...last, text: withoutHalfPair(last.text) }),
      after: {},
    });
  }
  const from = isRow ? count - 1 : shown.findIndex((line) => line.leaf === last.leaf && !isBlank(line));
  // Spans that a cut reopened are repaired with the rest, so their openers move into the text.
  const reopened = shown.slice(0, from).every(isBlank);
  const opener = reopened ? (piece.before?.opener ?? '') : '';
  const repaired = repairLines(shown.slice(from), opener, growing ? '' : '\n');
  return writePiece({
    ...piece,
    lines: [...shown.slice(0, from), ...repaired],
    before: reopened ? {} : piece.before,
    after: {},
  });
}

/** Whether a line at the end would show as markup, or as nothing, until more comes. */
function isPremature(line: Line, isLatest: boolean, growing: boolean): boolean {
  if (isBlank(line) || line.kind === 'marker' || line.kind === 'fenceStart' || line.kind === 'rule') return true;
  if (!isLatest || line.fragment) return false;
  const content = contentOf(line);
  if (line.kind === 'text') return content[0] === '|' ? content.length < SHORT_HEADER : /^\[[ xX]\]\s*$/.test(content);
  if (line.kind !== 'row' || !growing || content.length >= SHORT_ROW) return false;
  return splitAtPipes(content).length < splitAtPipes(line.leaf.head[0] ?? '').length;
}

function repairLines(lines: readonly Line[], opener: string, ending: string): Line[] {
  const source = withoutHalfPair(opener + lines.map(contentOf).join('\n')) + ending;
  const unfinished = lines[0]?.kind === 'row' ? (splitAtPipes(source).at(-1) ?? '') : source;
  const repaired = source.slice(0, source.length - unfinished.length) + repair(unfinished);
  if (/^#*\s*$/.test(repaired)) return [];
  const contents = repaired.split('\n');
  return lines.flatMap((line, index) =>
    contents[index] ? [{ ...line, text: line.text.slice(0, line.at) + contents[index] }] : [],
  );
}
