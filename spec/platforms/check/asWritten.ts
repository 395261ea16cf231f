// TeX and bare URLs are to arrive as written, though CommonMark would take some of their characters for markup.
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { blotOut, descendants, extent, isCode } from '../mdast.js';

const IN_A_PARAGRAPH = String.raw`(?:(?!\n[ >]*\n)[^\ufffc])*?`;
const VERBATIM = new RegExp(
  [
    String.raw`\$\$${IN_A_PARAGRAPH}\$\$`,
    String.raw`\\\[(?!\\*\])${IN_A_PARAGRAPH}\\\]`,
    String.raw`\\\((?!\\\))${IN_A_PARAGRAPH}\\\)`,
    String.raw`\\begin\{${IN_A_PARAGRAPH}\\end\{[a-z*]+\}`,
    // Pandoc's rule, which tells a formula from two prices.
    String.raw`\$(?!\s)(?:\\.|[^$\\\n\ufffc])+(?<!\s)\$(?!\d)`,
    String.raw`(?<![a-zA-Z\d])https?://(?:(?![<>|\[\]]|\*\*)[!-~])*[\w/=#](?<!_)`,
    // An escaped character opens nothing.
    String.raw`(\\.)`,
  ].join('|'),
  'g',
);

const isLink = ({ type }: Node): boolean => type === 'link' || type === 'image';

/** The part of a node in which nothing is looked for. */
function opaque(node: Node, source: string): Node[] {
  if (isCode(node)) return [node];
  if (!isLink(node) || !node.position) return [];
  const label = 'children' in node && source[extent(node)[0]] === '[' ? node.children.at(-1) : undefined;
  return [{ ...node, position: { start: label?.position?.end ?? node.position.start, end: node.position.end } }];
}

/** Escapes the punctuation of TeX and bare URLs, so that a CommonMark reader shows all of it. */
export function escapeVerbatim(markdown: string): string {
  const source = markdown.replaceAll(/\r\n?/g, '\n');
  const nodes = descendants(parse(source));
  const depthIn = (type: Node['type']) => {
    const extents = nodes.filter((node) => node.type === type).map(extent);
    return (offset: number): number => extents.filter(([start, end]) => start <= offset && offset < end).length;
  };
  const [inTable, quoteDepth] = [depthIn('table'), depthIn('blockquote')];
  const skipped = nodes.flatMap((node) => opaque(node, source));
  const prose = blotOut(source, skipped).replaceAll(/(?<!\\)\|/g, (pipe, offset: number) =>
    inTable(offset) ? '\ufffc' : pipe,
  );
  let escaped = '';
  let at = 0;
  for (const { 0: span, 1: escape, index } of prose.matchAll(VERBATIM)) {
    if (escape) continue;
    // The marks of a quote, and the escape of a pipe in a table, belong to the block.
    const ofTheBlock = inTable(index) ? String.raw`\\\|` : String.raw`\n(?: *>){0,${quoteDepth(index)}}`;
    const punctuation = new RegExp(`(${ofTheBlock})|[!-/:-@[-\`{-~]`, 'g');
    escaped += source.slice(at, index) + span.replaceAll(punctuation, (mark, kept?: string) => kept ?? `\\${mark}`);
    at = index + span.length;
  }
  return escaped + source.slice(at);
}
