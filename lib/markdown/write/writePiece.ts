import { contentOf, hasContent, isBlank, isFenced, isPlainCode, marginOf, withText, type Line } from '../parse/line.js';
import { escapeMarkdown, escapeNumber, keepAsText, keepInParagraph } from './escape.js';
import { Output } from './output.js';
import { withoutOmitted, type Joint, type Piece } from './piece.js';
import { fenceCodeAfterLists, refence } from './refence.js';
import { Reindenter } from './reindent.js';

/** The Markdown of a piece: what its lines show in the whole reply, they show alone. */
export const writePiece = (piece: Piece): string => writeLines(piece).text;

export function writeLines(piece: Piece): Output {
  const { before, after, plain } = piece;
  const output = new Output(piece.source);
  if (plain) {
    output.add(escapeMarkdown(piece.lines.at(-1)?.text.trim() ?? ''));
    return output;
  }
  const fenced = refence(withoutOmitted(piece));
  let lines = before?.beginsCode ? joinCodeSpan({ ...piece, lines: fenced }) : fenced;
  const from = lines.findIndex(hasContent);
  if (from < 0) return output;
  const first = lines[from] as Line;
  const resumes = first.offset > first.leaf.start;
  let reindenter = resumes || !standsAlone(first) ? new Reindenter(first, lines) : undefined;
  if (reindenter) lines = fenceCodeAfterLists(lines, from);
  // Blank lines in code are content, unless nothing follows them.
  let to = lines.length - 1;
  while (isBlank(lines[to] as Line) && !(after && isFenced(lines[to] as Line))) to -= 1;
  const last = lines[to] as Line;
  // A fence that was cut from all its code is left to the next piece, unless it begins a list item.
  const isBareFence = first === last && first.kind === 'fenceStart' && first.kept === first.containers.length;
  if (isBareFence && piece.endsInCode && !after?.endsEmptyFence) return output;

  if (reindenter && resumes) for (const text of headOf(first, reindenter.prefix(first))) output.add(text);
  if (first !== last && ((beginsAsWritten(first) && !(before && beginsWithSign(first))) || isPlainCode(first)))
    output.copy(first, from);
  else output.add(writeEdge(first, reindenter, { isFirst: true, before, isLast: first === last, after }));

  for (let index = from + 1; index <= to; index += 1) {
    if (!reindenter) index = output.copyOn(lines, index, to);
    const line = lines[index] as Line;
    if (reindenter) {
      const previous = lines[index - 1] as Line;
      if (line.kept < previous.containers.length)
        for (const text of reindenter.between(previous, line)) output.add(text);
      // From a block at the left edge on, nothing depends on what came before.
      if (line.at === 0 && line.offset === line.leaf.start && !line.glued) reindenter = undefined;
    }
    const glued = line.glued && !reindenter;
    if (index === to && (after?.closer !== undefined || line.text.trimEnd() !== line.text))
      output.add(writeEdge(line, reindenter, { isFirst: false, before, isLast: true, after }), glued);
    else if (!reindenter || isPlainCode(line)) output.copy(line, index, glued);
    else output.add(joined(reindenter.prefix(line), reindenter.content(line)));
  }

  const closer = after && isFenced(last) ? last.leaf.mark : after?.underline;
  if (closer) output.add((reindenter?.prefix(last, Infinity) ?? indentOf(last)) + closer);
  return output;
}

/**
 * Three backticks at the start of a line begin a fence, unless more follow on that line. In a code span a line break is
 * only a space, so the span's lines are put on one.
 */
function joinCodeSpan({ lines, before, after }: Piece): readonly Line[] {
  let next = lines.findIndex(hasContent) + 1;
  const first = lines[next - 1];
  const run = first && /^(`{3,})[^`]*$/.exec((before?.opener ?? '') + contentOf(first))?.[1];
  if (!run) return lines;
  let { text } = first;
  for (const line of lines.slice(next)) {
    if (line.leaf !== first.leaf || line.kind !== 'text') break;
    text += ` ${contentOf(line)}`;
    next += 1;
    if (line.text.includes(run)) return [withText(first, text), ...lines.slice(next)];
  }
  // Unless the cut after them closes the span, the backticks are only text.
  return after?.closer?.includes('`') ? [withText(first, text), ...lines.slice(next)] : lines;
}

interface Edge extends Pick<Piece, 'before' | 'after'> {
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

/** A piece's first or last line, with what a cut through it adds. */
function writeEdge(line: Line, reindenter: Reindenter | undefined, { isFirst, before, isLast, after }: Edge): string {
  const beginsLeaf = line.offset === line.leaf.start;
  const reopens = isFirst && !beginsLeaf;
  if (line.kind === 'marker' && !isLast && !reindenter) return line.text;
  let content = reindenter ? reindenter.content(line) : contentOf(line);
  if (reopens && line.kind !== 'code') content = openerOf(line, before) + contentOf(line);
  if (isFirst && line.kind === 'header') content = escapeNumber(content);
  if (isLast && (line.kind !== 'code' || !after)) content = content.trimEnd() + (after?.closer ?? '');

  const isCut =
    reopens || (isFirst && before !== undefined && beginsWithSign(line)) || (isLast && after?.closer !== undefined);
  // Under other lines with signs, one more is text as it stands.
  const followsSigns = !isFirst && line.leaf.head.length > 0 && !beginsLeaf;
  if (isCut && line.leaf.kind === 'paragraph' && !followsSigns)
    content = isFirst || beginsLeaf ? keepAsText(content) : keepInParagraph(content);
  if (isCut && line.kind === 'row' && content[0] !== '|') content = keepAsText(content);
  // The spaces that keep the line in its paragraph count only after all its markers, and a bare `>` would take one.
  const isIndented = content[0] === ' ' && (line.lazy || line.text[line.at - 1] === '>');
  return joined(reindenter?.prefix(line) ?? (isCut && isIndented ? indentOf(line) : prefixOf(line, isFirst)), content);
}

const joined = (prefix: string, content: string): string => (content === '' ? prefix.trimEnd() : prefix + content);

/** Whether a piece that begins with this line is its source, but for its end. */
export const beginsAsWritten = (line: Line): boolean =>
  line.offset === line.leaf.start &&
  line.kind !== 'header' &&
  standsAlone(line) &&
  (line.at === 0 || line.containers.length > 0);

/** The `+ 456` of a sum is text only because of the line above it, which a cut takes away. */
const beginsWithSign = (line: Line): boolean => line.kind === 'text' && /^[-+*][ \t]/.test(contentOf(line));

/** Whether a message can begin with the line as it is written. */
const standsAlone = ({ containers, kept }: Line): boolean =>
  containers.every(
    (container, depth) =>
      container === 'quote' || (depth >= kept && container.numbers?.written === container.numbers?.meant),
  );

/** The fence or table header that a line needs above it. */
const headOf = ({ kind, leaf }: Line, prefix: string): string[] =>
  leaf.kind === 'paragraph' || kind === 'fenceStart' || kind === 'header' || kind === 'delimiter'
    ? []
    : leaf.head.map((line) => prefix + escapeNumber(line));

const openerOf = ({ leaf }: Line, joint: Joint | undefined): string =>
  (leaf.kind === 'heading' ? `${leaf.mark} ` : '') + (joint?.opener ?? '');

/** A message's leading spaces go, unless later lines are measured against them. */
const prefixOf = ({ text, at, containers, kind }: Line, isFirst: boolean): string =>
  !isFirst || containers.length > 0 || kind === 'code' || kind === 'fenceStart' ? text.slice(0, at) : '';

/** What keeps one more line in the same containers, and level with the fence. */
const indentOf = (line: Line): string => marginOf(line) + ' '.repeat(line.leaf.indent);
