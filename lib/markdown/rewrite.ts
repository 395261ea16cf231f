import { codeOf, contentOf, isFenced } from './line.js';
import type { Container, Item, Leaf, Line, List } from './line.js';
import { keepInParagraph } from './syntax.js';

/**
 * Writes lines afresh, for a piece that begins inside a block. List items that began in an earlier message are left
 * out, with their indentation, and the others get the numbers that they have in the whole reply.
 */
export class Rewriter {
  /** The items that began in an earlier message. */
  private readonly inherited: readonly Container[];
  private readonly firstItems = new Map<List, Item>();
  private readonly switched: ReadonlySet<List>;
  /** The fences that keep their indentation, because without it a line of their code would close them. */
  private readonly indented: ReadonlySet<Leaf>;
  /** The items that keep their width, because a narrower one would take in the indented code after it. */
  private readonly wide: ReadonlySet<Container | undefined>;

  constructor(first: Line, lines: readonly Line[]) {
    this.inherited = first.containers.slice(0, first.kept).filter((container) => container !== 'quote');
    this.switched = this.listsToSwitch(lines);
    this.indented = new Set(lines.filter(resemblesCloser).map((line) => line.leaf));
    this.wide = new Set(
      lines.flatMap((line, index) => (beginsIndented(line) ? lines[index - 1]?.containers[line.kept] : [])),
    );
  }

  /** The markers and indentation of the first `depth` containers, of which those from `kept` on begin here. */
  prefix(line: Line, kept = line.kept, depth = line.containers.length): string {
    let prefix = '';
    for (const [level, container] of line.containers.slice(0, depth).entries()) {
      if (container === 'quote') prefix += '> ';
      else if (this.inherited.includes(container)) continue;
      else prefix += level < kept ? ' '.repeat(this.marker(container).length) : this.marker(container);
    }
    return depth === line.containers.length && this.indented.has(line.leaf) && line.kind !== 'blank'
      ? prefix + ' '.repeat(line.leaf.indent)
      : prefix;
  }

  /** The line without its prefix. */
  content(line: Line): string {
    if (line.kind === 'code') return line.leaf.kind === 'indented' ? `    ${codeOf(line)}` : codeOf(line);
    return line.lazy ? keepInParagraph(contentOf(line)) : contentOf(line);
  }

  /** The lines that must come between two, because an item's end no longer shows where a block ends. */
  between(previous: Line, line: Line): string[] {
    if (line.kept >= previous.containers.length) return [];
    if (!previous.containers.slice(line.kept).some((container) => this.inherited.includes(container))) return [];
    const closer = isFenced(previous) ? [this.prefix(previous, Infinity) + previous.leaf.mark] : [];
    const itemAfterItem = this.outermostItem(previous) && typeof line.containers[line.kept] === 'object';
    if (previous.kind === 'blank' || line.kind === 'blank' || itemAfterItem) return closer;
    return [...closer, this.prefix(line, line.kept, line.kept).trimEnd()];
  }

  private marker(item: Item): string {
    const { list, numbers, width } = item;
    // CommonMark reads only the number of a list's first item.
    if (!this.firstItems.has(list)) this.firstItems.set(list, item);
    const number = this.firstItems.get(list) === item ? numbers?.counted : numbers?.meant;
    const marker = `${number ?? ''}${this.switched.has(list) ? otherDelimiter(list.delimiter) : list.delimiter} `;
    return this.wide.has(item) ? marker.padEnd(Math.min(width, marker.length + 3)) : marker;
  }

  private outermostItem(line: Line): Item | undefined {
    return line.containers.find((item): item is Item => item !== 'quote' && !this.inherited.includes(item));
  }

  /** A list that has lost its parent would merge with the next, and renumber it, unless their delimiters differ. */
  private listsToSwitch(lines: readonly Line[]): Set<List> {
    const switched = new Set<List>();
    if (this.inherited.length === 0) return switched;
    let next: List | undefined;
    for (const line of lines.toReversed()) {
      const item = this.outermostItem(line);
      if (!item || item.list === next) continue;
      const taken = next && switched.has(next) ? otherDelimiter(next.delimiter) : next?.delimiter;
      if (item.numbers && item.list.delimiter === taken) switched.add(item.list);
      next = item.list;
    }
    return switched;
  }
}

export const otherDelimiter = (delimiter: string): string => (delimiter === '.' ? ')' : '.');

const resemblesCloser = ({ kind, leaf, text, at }: Line): boolean =>
  kind === 'code' && leaf.kind === 'fence' && leaf.indent > 0 && text.startsWith(leaf.mark, at);

const beginsIndented = ({ leaf, offset }: Line): boolean => leaf.kind === 'indented' && leaf.start === offset;
