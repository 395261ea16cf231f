import { indexOf, lengthOf, slice } from '../../support/fastStrings.js';
import { withoutHalfPair } from '../../support/text.js';
import { contentOf, endOf, GLANCE, hasContent, isBlank, withText, type Line } from '../parse/line.js';
import type { LineRules } from '../parse/lineHooks.js';
import { Rescanner } from '../parse/rescanner.js';
import type { InlineRules } from '../parse/scan.js';
import { NO_LINE, scanLine } from '../parse/scanLine.js';
import { splitAtPipes } from '../parse/table.js';
import { pieceOf, type Joint, type Piece } from './piece.js';
import { repair, repairStopped } from './repair.js';

/** The text that no piece has taken yet. */
export interface Held {
  readonly piece: Piece;
  /** Whether the piece's last line may still grow. */
  readonly growing: boolean;
  /** What has come of a further line, which could still be markup. */
  readonly doubtful: string;
}

/** A row, or what may be a header, stays hidden until it is complete or this long. */
const SHORT_ROW = 80;
const SHORT_HEADER = 400;

/** A piece, as far as `block` goes, which another splitter cut from the same text. */
export function upTo(piece: Piece, block: Piece): Piece {
  const end = Math.max(0, ...block.lines.slice(-1).map(endOf));
  const lines = piece.lines
    .filter(({ offset }) => offset < end)
    .map((line) => (endOf(line) <= end ? line : withText(line, line.text.slice(0, end - line.offset))));
  return { ...piece, lines, after: block.after ?? {} };
}

/** What more text is unlikely to change of a piece: all but its last word or row. */
export function withoutLastWord(piece: Piece, rules: LineRules & InlineRules): Piece {
  const lines = piece.lines.slice(
    0,
    piece.lines.findLastIndex((line) => !isBlank(line) && line.kind !== 'fenceEnd') + 1,
  );
  const last = lines.pop();
  if (last && last.leaf.kind !== 'table') {
    let end = last.text.length;
    while (end > last.at && !/[\s、。，！？]/.test(last.text.charAt(end - 1))) end -= 1;
    lines.push(withText(last, last.text.slice(0, end)));
  }
  return finishedLook({ piece: { ...piece, lines }, growing: false, doubtful: '' }, rules);
}

/** How a text ends that was stopped. It is its last preview, and what that held back only because more might have come. */
export function stoppedLook(held: Held, rules: LineRules & InlineRules): Piece {
  const { piece, doubtful } = held;
  const above = piece.lines.at(-1) ?? NO_LINE;
  // A line such as `3.14` was only waiting to see whether it begins a list.
  const isNumber = /^[^`~]*\d[^`~]*$/.test(doubtful.slice(0, GLANCE));
  const last = isNumber ? [scanLine(doubtful, endOf(above) + 1, withText(above, above.text), rules)] : [];
  const all = { piece: { ...piece, lines: [...piece.lines, ...last] }, growing: held.growing || isNumber, doubtful };
  return finishedLook(all, rules, new Rescanner(rules), true);
}

/** An unfinished piece, made to look finished. One `scanner` serves all the drafts of a text. */
export function finishedLook(
  { piece, growing, doubtful }: Held,
  rules: LineRules & InlineRules,
  scanner = new Rescanner(rules),
  isStopped = false,
): Piece {
  const { lines } = piece;
  // A reply that opens with a number shows it at once. If it turns out to begin a list, the list only adds to it.
  if (lines.length === 0) return pieceOf(/^ {0,3}(\d+(?:[.:-]\d+)*)/.exec(doubtful)?.[1] ?? '', rules);
  const open = (shown: Line[], before: Joint | undefined): Piece => ({
    lines: shown,
    before,
    after: {},
    plain: piece.plain,
    endsInCode: piece.endsInCode,
    isDraft: true,
    source: piece.source,
  });
  let count = lines.length;
  const last = lines[count - 1] as Line;
  // At a stop, a last line of text stays as it is, unless it is the start of a table's header.
  const mayChange = !(isStopped && last.kind === 'text' && !last.text.startsWith('| ', last.at));
  while (count > 0 && isPremature(lines[count - 1] as Line, mayChange && count === lines.length, growing)) count -= 1;
  // Once another line has begun, the one before it is as the model means it.
  if (count < lines.length) return open(lines.slice(0, count), piece.before);

  const isRow = last.kind === 'row';
  if (!isRow && last.kind !== 'text' && last.kind !== 'heading')
    return open(lines.with(-1, withText(last, withoutHalfPair(last.text))), piece.before);
  let from = count - 1;
  while (!isRow && from > 0 && lines[from - 1]?.leaf === last.leaf) from -= 1;
  while (isBlank(lines[from] as Line)) from += 1;
  // Spans that a cut reopened are repaired with the rest, so their openers move into the text.
  const reopened = lines.findIndex(hasContent) === from;
  const opener = reopened ? (piece.before?.opener ?? '') : '';
  const mend = (text: string): string => (isStopped ? repairStopped : repair)(text, scanner);
  const shown = lines.slice(0, from);
  for (const line of repairLines(lines.slice(from), opener, growing ? '' : '\n', mend)) shown.push(line);
  return open(shown, reopened ? {} : piece.before);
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

function repairLines(lines: readonly Line[], opener: string, ending: string, mend: (text: string) => string): Line[] {
  const written = lines.reduce((text, line, index) => text + (index > 0 ? '\n' : '') + contentOf(line), opener);
  const source = withoutHalfPair(written) + ending;
  const unfinished = lines[0]?.kind === 'row' ? (splitAtPipes(source).at(-1) ?? '') : source;
  const repaired = slice(source, 0, lengthOf(source) - lengthOf(unfinished)) + mend(unfinished);
  if (/^#*\s*$/.test(repaired)) return [];
  const shown: Line[] = [];
  let from = 0;
  for (const line of lines) {
    const end = indexOf(repaired, '\n', from);
    const content = slice(repaired, from, end < 0 ? undefined : end);
    from += lengthOf(content) + 1;
    // The last is always a copy, since it may go on growing.
    const isKept = line !== lines.at(-1) && content === contentOf(line);
    if (content) shown.push(isKept ? line : withText(line, slice(line.text, 0, line.at) + content));
  }
  return shown;
}
