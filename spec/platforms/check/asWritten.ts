// TeX and bare URLs are to arrive as written, though CommonMark would take some of their characters for markup.
import { parse } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';
import { blotOut, descendants, extent, isCode } from '../mdast.js';

const IN_A_PARAGRAPH = String.raw`(?:(?!\n[ >]*\n)[^\ufffc])+?`;
const VERBATIM = new RegExp(
  [
    String.raw`\$\$${IN_A_PARAGRAPH}\$\$`,
    String.raw`\\\[${IN_A_PARAGRAPH}\\\]`,
    String.raw`\\\(${IN_A_PARAGRAPH}\\\)`,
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
  const tables = nodes.filter(({ type }) => type === 'table').map(extent);
  const prose = blotOut(
    source,
    nodes.flatMap((node) => opaque(node, source)),
  );
  let escaped = '';
  let at = 0;
  for (const { 0: span, 1: escape, index } of prose.matchAll(VERBATIM)) {
    const inTable = tables.some(([start, end]) => start <= index && index < end);
    if (escape || (inTable && /(?<!\\)\|/.test(span))) continue;
    // The marks of a quote, and the escape of a pipe in a table, belong to the block.
    const punctuation = inTable ? /(\\\|)|[!-/:-@[-`{-~]/g : /(\n[ >]*)|[!-/:-@[-`{-~]/g;
    escaped += source.slice(at, index) + span.replaceAll(punctuation, (mark, kept?: string) => kept ?? `\\${mark}`);
    at = index + span.length;
  }
  return escaped + source.slice(at);
}
