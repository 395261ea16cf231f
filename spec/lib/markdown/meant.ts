// Where the splitter departs from GFM, the judge's parser is given Markdown that says the same in GFM.
import { DISPLAY_FORMULAS, INLINE_FORMULAS } from '../../support/arbitraries.js';
import { parse, parseStrictly } from '../../support/judge.js';
import type { Node } from '../../support/judge.js';

const FORMULAS = [...INLINE_FORMULAS, ...DISPLAY_FORMULAS];
const PATTERNS = FORMULAS.map(
  (formula) => new RegExp(formula.replaceAll(/[^\w\s]/g, '\\$&').replaceAll('\n', '\\n[> ]*'), 'g'),
);
const standIn = (index: number): string => `$${String.fromCodePoint('α'.codePointAt(0)! + index)}$`;
const STAND_IN = /\$[α-ω]\$/g;

export const nodesOf = (node: Node): Node[] => [node, ...('children' in node ? node.children.flatMap(nodesOf) : [])];

/** The formulas that stand-ins in a text replace. */
export const withFormulas = (text: string): string =>
  text.replaceAll(STAND_IN, (found) => FORMULAS.find((_, index) => standIn(index) === found)!);

/** In a row with too many cells, the pipes in code are text, and so are those that are then still too many. */
function escapePipes(row: string, columns: number): string {
  let cells = 0;
  return row
    .replaceAll(/\\.|(`+)(?!`)(?:.*?[^`]\1(?!`))?/g, (code) => code.replaceAll(/(?<!\\)\|/g, '\\|'))
    .replaceAll(/(?<!\\|^)\|(?!\s*$)/g, (pipe) => (++cells < columns ? pipe : '\\|'));
}

/** Against CommonMark, micromark lets only a full item `1.` follow indented code. An empty heading between shows nothing. */
function partListsFromCode(source: string, read = parse): { source: string; tree: ReturnType<typeof parse> } {
  const tree = read(source);
  const isIndented = (node: Node | undefined): boolean =>
    node?.type === 'code' && !/^[`~]/.test(source.slice(node.position!.start.offset));
  const [first] = nodesOf(tree)
    .flatMap((parent) =>
      'children' in parent ? parent.children.filter((_, index) => isIndented(parent.children[index - 1])) : [],
    )
    .map(({ position }) => position!.start)
    .filter(({ offset }) => /^(?:> ?)*(?:\d+[.)]|[-+*])(?:\s|$)/.test(source.slice(offset)))
    .toSorted((a, b) => a.offset! - b.offset!);
  if (!first) return { source, tree };
  // What follows may read otherwise now, so only the first is parted before it is read again.
  const { offset = 0, column } = first;
  return partListsFromCode(`${source.slice(0, offset)}#\n${source.slice(offset - column + 1)}`, read);
}

/** The text as the judge must be given it to read it as CommonMark. */
export function asCommonMark(markdown: string): { source: string; tree: ReturnType<typeof parse> } {
  return partListsFromCode(markdown.replaceAll(/\r\n?/g, '\n'), parseStrictly);
}

/** The text with a stand-in for each whole formula, and with its tables' surplus pipes escaped. */
export function asMeant(markdown: string): { source: string; tree: ReturnType<typeof parse> } {
  const masked = PATTERNS.reduce(
    (text, pattern, index) => text.replaceAll(pattern, () => standIn(index)),
    markdown.replaceAll(/\r\n?/g, '\n'),
  );
  const { source: parted, tree } = partListsFromCode(masked);
  let source = parted;
  for (const table of nodesOf(tree).toReversed()) {
    if (table.type !== 'table') continue;
    const columns = table.align!.length;
    for (const { position, children } of table.children.toReversed()) {
      const [start, end] = [position!.start.offset!, position!.end.offset!];
      const row = source.slice(start, end);
      const inFormulas = withFormulas(row).split('|').length - row.split('|').length;
      // With no cell too many, every pipe ends a cell, even one in a formula.
      const meant =
        children.length + inFormulas > columns
          ? escapePipes(row, columns)
          : row.replaceAll(STAND_IN, (found) => (withFormulas(found).includes('|') ? withFormulas(found) : found));
      source = source.slice(0, start) + meant + source.slice(end);
    }
  }
  return { source, tree: source === parted ? tree : parse(source) };
}

/** A parser for the judge, to which a formula that was cut is another text. In code it is no formula. */
export function parseAsMeant(markdown: string): ReturnType<typeof parse> {
  const { tree } = asMeant(markdown);
  for (const node of nodesOf(tree)) {
    if (node.type === 'code' || node.type === 'inlineCode') node.value = withFormulas(node.value);
  }
  return tree;
}
