import type { Node } from '../../support/judge.js';
import { withFormulas } from './meant.js';

/** The longest grapheme or entity that the arbitraries write, and some escapes. */
const TEXT = 12;

const childrenOf = (node: Node): Node[] => ('children' in node ? node.children : []);
const length = ({ position }: Node): number => (position?.end.offset ?? 0) - (position?.start.offset ?? 0);

const isSetext = (node: Node): boolean =>
  node.type === 'heading' && node.position?.start.line !== node.position?.end.line;

/** The text of each underlined heading, as it is written. */
export const underlinedIn = (reply: string, node: Node): string[] =>
  isSetext(node)
    ? [reply.slice(node.position!.start.offset, node.position!.end.offset).replace(/\n.*$/, '')]
    : childrenOf(node).flatMap((child) => underlinedIn(reply, child));

/** A limit at which a message can hold the markup around any character of the reply. */
export function roomFor(reply: string, tree: Node): number {
  const lines = reply.split(/\r\n?|\n/);
  const written = ({ position }: Node): number =>
    withFormulas(reply.slice(position?.start.offset, position?.end.offset)).length;

  const room = (node: Node): number => {
    const { line = 1, column = 1 } = node.position?.start ?? {};
    const width = (offset: number): number => withFormulas(lines[line - 1 + offset] ?? '').length + 1;
    const inside = Math.max(TEXT, ...childrenOf(node).map(room));
    switch (node.type) {
      case 'paragraph':
        return column + inside;
      case 'heading':
        // The splitter looks one limit past a cut for an underline, and a limit on lines may cut at once.
        return column + 7 + Math.max(inside, isSetext(node) ? written(node) : 0);
      case 'code':
        return 3 * (column + 6) + withFormulas(`${node.lang ?? ''} ${node.meta ?? ''}`).length + inside;
      case 'table':
        return width(0) + width(1) + column + 4 * (node.align?.length ?? 0) + inside;
      case 'emphasis':
      case 'strong':
      case 'delete':
      case 'link':
        if (isTangled(node, reply)) return written(node) + glued(node, reply) + inside;
        return length(node) - node.children.reduce((sum, child) => sum + length(child), 0) + unbroken(node, inside);
      case 'text':
        return TEXT + Math.max(0, ...(node.value.match(/\$.\$/g) ?? []).map((found) => withFormulas(found).length));
      case 'inlineCode':
        return 8 + inside;
      case 'image':
        return Math.max(inside, length(node));
      default:
        return inside;
    }
  };
  return room(tree);
}

/** How much stands against a node with no space between. No cut is sure there either, if it is more emphasis. */
function glued({ position }: Node, reply: string): number {
  const around =
    /\S*$/.exec(reply.slice(0, position!.start.offset))![0] + /^\S*/.exec(reply.slice(position!.end.offset))![0];
  return /[*_~]/.test(around) ? around.length : 0;
}

/** An autolink has no label to cut. */
const unbroken = (node: Node, inside: number): number =>
  node.type === 'link' && length(node) === node.url.length + 2 ? Math.max(inside, node.url.length) : inside;

/** Emphasis that holds more of its own kind, or has stray marks in or beside it, is sure to survive only whole. */
function isTangled(node: Node, reply: string): boolean {
  const holdsTrouble = (inner: Node): boolean =>
    inner.type === node.type ||
    (inner.type === 'text' && /[*_~]/.test(inner.value)) ||
    childrenOf(inner).some(holdsTrouble);
  const { start, end } = node.position!;
  return (
    childrenOf(node).some(holdsTrouble) || /[*_~]/.test(reply.charAt(start.offset! - 1) + reply.charAt(end.offset!))
  );
}
