// Finds, in CommonMark's own reading of a reply, the shapes that the reader takes otherwise. It shares no code with it.
import type { Node } from '../../support/judge.js';
import { nodesOf } from './meant.js';

const MARKER = String.raw`(?:[-+*]|\d+[.)])`;
const PROSE_MARK = new RegExp(String.raw`^\s*(?:${MARKER}\s+\S|\*\*[^\s*]|\||\$|\p{Lu}|\p{Lo}.*[.!?。！？]\s*$)`, 'u');
const LABEL = /[:?]\**\s*$|^\*\*[^*]+\*\*\s*$/;

/** Stars that the reader leaves in a product, or pairs though CommonMark does not. */
const PRODUCT = /[\da-zé]\*[\da-z]/;
const GLUED_BOLD = /\*\*[^*][^]*(?!\*)[\p{P}\p{S}]\*\*[\da-zа-я\u0600-\u0e7f]/iu;
const hasLooseBold = (leaf: Node, written: string): boolean =>
  GLUED_BOLD.test(written) ||
  (/\*\*\S[^]*\S \*\*(?![*\w])/.test(written) &&
    nodesOf(leaf).some((node) => node.type === 'text' && / \*\*(?!\*)/.test(node.value)));

export function departs(source: string, tree: Node): boolean {
  const lines = source.split('\n');
  const linesOf = ({ position }: Node): string[] => lines.slice(position!.start.line - 1, position!.end.line);
  const bare = (line: string): string => line.replace(/^[\s>]*/, '');
  const after = ({ position }: Node): string | undefined =>
    lines[position!.end.line - (position!.end.column === 1 ? 1 : 0)];

  const isLoose = (node: Node): boolean => {
    const own = linesOf(node);
    const { start, end } = node.position!;
    const written = source.slice(start.offset, end.offset);
    if (/paragraph|heading|tableCell/.test(node.type) && hasLooseBold(node, written)) return true;
    switch (node.type) {
      case 'emphasis':
        return [start.offset!, end.offset! - 1].some((at) => PRODUCT.test(source.slice(Math.max(0, at - 1), at + 2)));
      case 'code': {
        const [mark] = /^(?:`{3,}|~{3,})/.exec(written) ?? [];
        if (!mark) return PROSE_MARK.test(node.value);
        const isOpen = own.length < 2 || !/^[`~]+\s*$/.test(bare(own.at(-1)!)) || !own.at(-1)!.includes(mark);
        const opensAnother = (line: string) => line.trim().startsWith(mark) && /\w/.test(line);
        return (
          !/^\w*(?: title="a")?$/.test(bare(written.split('\n')[0]!.slice(mark.length))) ||
          node.value.split('\n').some((line) => opensAnother(line) || /^\s*``$|[^\s`] ?```+$/.test(line)) ||
          (isOpen && /^[^>]+$/.test(own[0]!.slice(0, node.position!.start.column - 1)) && after(node) !== undefined)
        );
      }
      case 'heading':
      case 'paragraph':
        return own.some(
          (line, index) =>
            /(?:[;{]|\\\[)\s*$|^[\s>*\d.)-]*\\\[|\S\s+```+\w+\s*$|[:.。]\**\s*```+\w*\s*$/.test(line) ||
            (index > 0 && new RegExp(String.raw`^[\s>]*(?:${MARKER}\s+\S|\|.*--|[-:|\s]*--.*\|)`).test(line)) ||
            (index > 0 && /^[\s>]*\d+[.)]/.test(line) && LABEL.test(bare(own[index - 1]!))) ||
            (index > 0 && node.position!.start.column > 1 && (/^[\s>]*\|/.test(line) || LABEL.test(line))),
        );
      case 'table':
        return own.some((line) => !line.includes('|'));
      case 'blockquote':
        return own.some((line) => />(?:=(?!=)|\d(?!\d*[.)](?:\s|$)))/.test(line));
      case 'list': {
        if (!node.ordered) return false;
        const numbers = node.children.map(({ position }) => Number.parseInt(source.slice(position!.start.offset), 10));
        const counts = numbers
          .slice(1)
          .every((number, index) => number === numbers[index]! + 1 || (number === 1 && numbers[index] === 1));
        const next = lines.slice(node.position!.end.line).find((line) => bare(line) !== '') ?? '';
        return !counts || /^[\s>]* {2}[-+*]\s/.test(next);
      }
      default:
        return false;
    }
  };
  return nodesOf(tree).some(isLoose);
}
