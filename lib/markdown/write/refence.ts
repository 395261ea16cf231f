import { codeOf, hasContent, isBlank, leafOf, marginOf, withText, type Leaf, type Line } from '../parse/line.js';
import type { Piece } from './piece.js';

/**
 * Part of a code block may not read as code alone: one with no fence, or one that holds a fence as long as its own. Where
 * a cut falls in such a block, it gets a fence that nothing in it can close.
 */
export function refence(piece: Piece): readonly Line[] {
  const { lines } = piece;
  const endsInCode = piece.endsInCode === true && piece.after !== undefined;
  const first = lines.find(hasContent);
  if (!first) return lines;
  const resumes = first.kind === 'code' && first.offset > first.leaf.start;
  if (!resumes && !endsInCode) return lines;
  const last = lines.findLast(hasContent) as Line;
  const started = resumes ? fenceIfNeeded(lines, first.leaf, endsInCode && last.leaf === first.leaf) : lines;
  return endsInCode && !(resumes && last.leaf === first.leaf) ? fenceIfNeeded(started, last.leaf, true) : started;
}

const fenceIfNeeded = (lines: readonly Line[], leaf: Leaf, staysOpen: boolean): readonly Line[] =>
  leaf.kind === 'unfenced' || lines.some((line) => line.leaf === leaf && line.nesting > 0)
    ? fence(lines, leaf, staysOpen)
    : lines;

/**
 * Indented code straight after a list stays out of it only while the last item is wider than the code's indentation.
 * An item that is written afresh may be narrower, so such code gets a fence, unless it is the line `first`.
 */
export function fenceCodeAfterLists(lines: readonly Line[], first: number): readonly Line[] {
  const followsList = ({ leaf, offset, kept, containers }: Line, index: number): boolean =>
    leaf.kind === 'indented' &&
    leaf.start === offset &&
    index > first &&
    kept === containers.length &&
    typeof lines[index - 1]?.containers[kept] === 'object';
  return lines.filter(followsList).reduce((all, { leaf }) => fence(all, leaf, false), lines);
}

function fence(lines: readonly Line[], old: Leaf, staysOpen: boolean): readonly Line[] {
  const isBare = old.kind !== 'fence';
  const from = lines.findIndex((line) => line.leaf === old && !isBlank(line));
  const to = lines.findLastIndex((line) => line.leaf === old && line.kind !== 'blank');
  const own = lines.slice(from, to + 1);

  let mark = old.mark || '```';
  for (const { text, at, kind } of own) while (kind === 'code' && text.startsWith(mark, at)) mark += mark[0];
  const opener = mark + (old.head[0] ?? '').replace(/^[`~]+/, '');
  const leaf = leafOf('fence', old.start, mark, [opener], isBare ? 0 : old.indent);
  const moved = (line: Line, kind: Line['kind'], text: string, at: number): Line => {
    const copy = withText(line, text);
    copy.leaf = leaf;
    copy.kind = kind;
    copy.at = at;
    return copy;
  };
  const written = (line: Line, kind: Line['kind'], content: string): Line => {
    const indent = isBare ? (line.fragment ? '' : marginOf(line)) : line.text.slice(0, line.at);
    return moved(line, kind, indent + content, indent.length + Math.max(0, content.search(/\S/)));
  };
  const fenced = own.map((line) => {
    if (isBare) return written(line, 'code', codeOf(line));
    return line.kind === 'code'
      ? moved(line, 'code', line.text, line.at)
      : written(line, line.kind, line.kind === 'fenceEnd' ? mark : opener);
  });
  const [head, tail] = [own[0] as Line, own.at(-1) as Line];
  if (isBare && head.offset === old.start) fenced.unshift(written(head, 'fenceStart', opener));
  if (isBare && !staysOpen) fenced.push(written(tail, 'fenceEnd', mark));
  return [...lines.slice(0, from), ...fenced, ...lines.slice(to + 1)];
}
