import { contentOf, endOf, isBlank } from './line.js';
import type { Line } from './line.js';
import type { Piece } from './piece.js';
import { findSpans } from './spans.js';
import { splitAtPipes } from './syntax.js';
import { writePiece } from './write.js';

/** The Markdown of an unfinished piece as far as the offset `upTo`, made to look finished. */
export function writePreview(piece: Piece, upTo = Infinity): string {
  const lines = piece.lines.filter((line) => line.offset < upTo);
  const cut = lines.at(-1);
  if (cut && endOf(cut) > upTo) lines[lines.length - 1] = { ...cut, text: cut.text.slice(0, upTo - cut.offset) };

  // A paragraph that a blank line has ended is as the model means it.
  const ended = cut?.kind === 'blank';
  for (let last = lines.at(-1); last && isPremature(last, ended); last = lines.at(-1)) lines.pop();
  const last = lines.at(-1);
  if (!last) return '';
  if (last === cut || last.offset === cut?.offset) {
    if (last.kind === 'text' || last.kind === 'heading') return writeRepaired({ ...piece, lines }, last);
    lines[lines.length - 1] = { ...last, text: last.text.replace(HALF_A_PAIR, '') };
  }
  return writePiece({ ...piece, lines, after: {} });
}

const HALF_A_PAIR = /[\ud800-\udbff]$/;

/** Whether a last line would show as markup, or as nothing, until more comes. */
function isPremature(line: Line, ended: boolean): boolean {
  if (isBlank(line) || line.kind === 'marker' || line.kind === 'fenceStart') return true;
  if (ended) return false;
  if (line.kind === 'text') return line.text[line.at] === '|' || /^\[[ xX]?\]?\s*$/.test(contentOf(line));
  if (line.kind !== 'row') return false;
  const cells = (row: string): number => splitAtPipes(row).length;
  return !line.fragment && cells(contentOf(line)) < cells(line.leaf.head[0] ?? '');
}

function writeRepaired(piece: Piece, last: Line): string {
  const from = piece.lines.findIndex((line) => line.leaf === last.leaf);
  const paragraph = piece.lines.slice(from);
  const opener = from === 0 || piece.lines.slice(0, from).every(isBlank) ? (piece.before?.opener ?? '') : '';
  const source = opener + paragraph.map(contentOf).join('\n');
  const repaired = repair(source.replace(HALF_A_PAIR, ''));
  const contents = repaired.split('\n');
  if (/^#*\s*$/.test(repaired)) contents.length = 0;
  const lines = paragraph.slice(0, contents.length).flatMap((line, index) => {
    const content = contents[index] ?? '';
    return content === '' ? [] : [{ ...line, text: line.text.slice(0, line.at) + content }];
  });
  const before = opener === '' ? piece.before : {};
  return writePiece({ ...piece, before, lines: [...piece.lines.slice(0, from), ...lines], after: {} });
}

/** Closes the spans that a paragraph has opened, and hides the markup that it has only begun. */
function repair(text: string): string {
  const { runs, brackets, stop } = findSpans(text, 0, false);
  const rest = text.slice(stop);
  const ticks = /^`+/.exec(rest)?.[0];
  const code = ticks ? rest.slice(ticks.length).replace(/`+$/, '').trimEnd() : '';
  // A link shows as its label until its target is complete. Other brackets are text.
  const link = rest.startsWith(']') ? brackets.at(-1) : brackets.findLast((at) => isLinkLike(text, at));
  const kept = /^(?:!|<[^a-z/].*)$/i.test(rest) ? rest : code.trim() === '' ? '' : `${ticks}${code}${ticks}`;

  let shown = text.slice(0, stop) + kept;
  let closers = '';
  for (const run of runs.toReversed()) {
    // The `*` of `5*3` could open a span, but is far more likely not to.
    if (/[a-z\d]/i.test(text.charAt(run.start - 1)) && run.length === 1) continue;
    if (run.end >= shown.length) shown = shown.slice(0, run.start);
    else closers += text.slice(run.start, run.end);
  }
  if (link !== undefined) shown = shown.slice(0, link) + shown.slice(link).replace(/^!?\[/, '');
  return shown.trimEnd() + closers;
}

/** A bracket straight after a word is an index, and one that has stayed open for long is text. */
const isLinkLike = (text: string, at: number): boolean => !/\w/.test(text.charAt(at - 1)) && text.length - at < 200;
