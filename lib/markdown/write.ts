import { contentOf, isBlank, isFenced } from './line.js';
import type { Line } from './line.js';
import type { Joint, Piece } from './piece.js';
import { Rewriter } from './rewrite.js';
import { escapeMarkdown, keepAsText, keepInParagraph } from './syntax.js';

/** The Markdown of a piece: what its lines show in the whole reply, they show alone. */
export function writePiece({ lines, before, after, plain }: Piece): string {
  if (plain) return writePlain(lines.at(-1));
  const from = lines.findIndex((line) => !isBlank(line));
  // Blank lines in code are content, unless nothing follows them.
  const to = lines.findLastIndex((line) => !isBlank(line) || (after !== undefined && isFenced(line)));
  const first = lines[from];
  if (!first) return '';

  const resumes = first.offset > first.leaf.start;
  let rewriter = resumes || !standsAlone(first) ? new Rewriter(first, lines) : undefined;
  let markdown = rewriter && resumes ? headOf(first, rewriter.prefix(first)) : '';
  let previous = first;

  for (const line of lines.slice(from, to + 1)) {
    const isLast = line === lines[to];
    if (line !== first) markdown += '\n';
    if (line !== first && rewriter) {
      for (const extra of rewriter.between(previous, line)) markdown += `${extra}\n`;
      // From a block at the left edge on, nothing depends on what came before.
      if (line.at === 0 && line.offset === line.leaf.start) rewriter = undefined;
    }
    previous = line;
    if (!rewriter && !isLast && line !== first) {
      markdown += line.text;
      continue;
    }
    const reopens = line === first && resumes;
    let content = rewriter ? rewriter.content(line) : contentOf(line);
    if (reopens && line.kind !== 'code') content = openerOf(line, before) + contentOf(line);
    if (isLast && (line.kind !== 'code' || !after)) content = content.trimEnd() + (after?.closer ?? '');
    const isCut = reopens || (isLast && after?.closer !== undefined);
    if (isCut && line.leaf.kind === 'paragraph') {
      content = line === first || line.offset === line.leaf.start ? keepAsText(content) : keepInParagraph(content);
    }
    const prefix = rewriter?.prefix(line) ?? (isCut && line.lazy ? indentOf(line) : prefixOf(line, line === first));
    markdown += content === '' ? prefix.trimEnd() : prefix + content;
  }

  const closer = after && isFenced(previous) ? previous.leaf.mark : after?.underline;
  return closer ? `${markdown}\n${rewriter?.prefix(previous, Infinity) ?? indentOf(previous)}${closer}` : markdown;
}

const writePlain = (line: Line | undefined): string => escapeMarkdown(line?.text.trim() ?? '');

/** Whether a message can begin with the line as it is written. */
const standsAlone = ({ containers, kept }: Line): boolean =>
  containers.every(
    (container, depth) =>
      container === 'quote' || (depth >= kept && container.numbers?.written === container.numbers?.counted),
  );

/** The fence or table header that a line needs above it. */
const headOf = ({ kind, leaf }: Line, prefix: string): string =>
  leaf.kind === 'paragraph' || kind === 'fenceStart' || kind === 'header' || kind === 'delimiter'
    ? ''
    : leaf.head.map((line) => `${prefix}${line}\n`).join('');

const openerOf = ({ leaf }: Line, joint: Joint | undefined): string =>
  (leaf.kind === 'heading' ? `${leaf.mark} ` : '') + (joint?.opener ?? '');

/** A message's leading spaces go, unless later lines are measured against them. */
const prefixOf = ({ text, at, containers, kind }: Line, isFirst: boolean): string =>
  !isFirst || containers.length > 0 || kind === 'code' || kind === 'fenceStart' ? text.slice(0, at) : '';

/** What keeps one more line in the same containers, and level with the fence. */
const indentOf = ({ containers, leaf }: Line): string =>
  containers.map((container) => (container === 'quote' ? '> ' : ' '.repeat(container.width))).join('') +
  ' '.repeat(leaf.indent);
