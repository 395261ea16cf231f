import { withoutHalfPair } from '../../support/text.js';
import { contentOf, endOf, GLANCE, isBlank, withText, type Line } from '../parse/line.js';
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
  // At a stop, a last line of text stays as it is, unless it is the start of a table's header.
  const mayChange = (line: Line, index: number): boolean =>
    index === lines.length - 1 && !(isStopped && line.kind === 'text' && !line.text.startsWith('| ', line.at));
  const count = lines.findLastIndex((line, index) => !isPremature(line, mayChange(line, index), growing)) + 1;
  const shown = lines.slice(0, count);
  const last = shown.at(-1);
  // Once another line has begun, this one is as the model means it.
  if (!last || count < lines.length) return open(shown, piece.before);

  const isRow = last.kind === 'row';
  if (!isRow && last.kind !== 'text' && last.kind !== 'heading') {
    shown[count - 1] = withText(last, withoutHalfPair(last.text));
    return open(shown, piece.before);
  }
  let from = count - 1;
  while (!isRow && from > 0 && shown[from - 1]?.leaf === last.leaf) from -= 1;
  while (isBlank(shown[from] as Line)) from += 1;
  // Spans that a cut reopened are repaired with the rest, so their openers move into the text.
  const reopened = shown.findIndex((line) => !isBlank(line)) === from;
  const opener = reopened ? (piece.before?.opener ?? '') : '';
  const mend = (text: string): string => (isStopped ? repairStopped : repair)(text, scanner);
  for (const line of repairLines(shown.splice(from), opener, growing ? '' : '\n', mend)) shown.push(line);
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
  const written = lines.map(contentOf);
  const source = withoutHalfPair(opener + written.join('\n')) + ending;
  const unfinished = lines[0]?.kind === 'row' ? (splitAtPipes(source).at(-1) ?? '') : source;
  const repaired = source.slice(0, source.length - unfinished.length) + mend(unfinished);
  if (/^#*\s*$/.test(repaired)) return [];
  const contents = repaired.split('\n');
  const shown: Line[] = [];
  lines.forEach((line, index) => {
    const content = contents[index];
    // The last is always a copy, since it may go on growing.
    const isKept = content === written[index] && index < lines.length - 1;
    if (content) shown.push(isKept ? line : withText(line, line.text.slice(0, line.at) + content));
  });
  return shown;
}
