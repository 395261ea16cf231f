import { otherDelimiter } from '../parse/blockSyntax.js';
import { codeOf, contentOf, isFenced } from '../parse/line.js';
import type { Container, Item, Leaf, Line, ItemList } from '../parse/line.js';
import { keepInParagraph } from './escape.js';

/**
 * Writes lines afresh, for a piece that begins inside a block. List items that began in an earlier message are left
 * out, with their indentation, and the others get the numbers that they have in the whole reply.
 */
export class Reindenter {
  /** The items that began in an earlier message. */
  private readonly inherited: readonly Container[];
  /** The ordered lists that get the other delimiter. */
  private readonly switched: readonly ItemList[];
  /** The fences that keep their indentation, because without it a line of their code would close them. */
  private readonly indented: Leaf[] = [];

  constructor(first: Line, lines: readonly Line[]) {
    this.inherited = first.containers.filter((container, depth) => depth < first.kept && container !== 'quote');
    for (const line of lines) if (resemblesCloser(line)) this.indented.push(line.leaf);
    this.switched = this.inherited.length > 0 ? this.listsToSwitch(lines) : [];
  }

  /** The markers and indentation of the first `depth` containers, of which those from `kept` on begin here. */
  prefix(line: Line, kept = line.kept, depth = line.containers.length): string {
    let prefix = '';
    for (let level = 0; level < depth; level += 1) {
      const container = line.containers[level] as Container;
      if (container === 'quote') prefix += '> ';
      else if (this.inherited.includes(container)) continue;
      else prefix += level < kept ? ' '.repeat(this.marker(container).length) : this.marker(container);
    }
    // A nested quote that was written as `>>` stays so, or it would take more room than it had.
    if (line.margin < prefix.length && line.kind !== 'blank') prefix = prefix.replace('> >', '>>');
    return depth === line.containers.length && this.indented.includes(line.leaf) && line.kind !== 'blank'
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
    if (!previous.containers.slice(line.kept).some((container) => this.inherited.includes(container))) return [];
    const closer = isFenced(previous) ? [this.prefix(previous, Infinity) + previous.leaf.mark] : [];
    const itemAfterItem = this.outermostItem(previous) && typeof line.containers[line.kept] === 'object';
    if (previous.kind === 'blank' || line.kind === 'blank' || itemAfterItem) return closer;
    return [...closer, this.prefix(line, line.kept, line.kept).trimEnd()];
  }

  private marker({ list, numbers }: Item): string {
    return `${numbers?.meant ?? ''}${this.switched.includes(list) ? otherDelimiter(list.delimiter) : list.delimiter} `;
  }

  private outermostItem(line: Line): Item | undefined {
    return line.containers.find((item): item is Item => item !== 'quote' && !this.inherited.includes(item));
  }

  /** A list that has lost its parent would merge with the next, and renumber it, unless their delimiters differ. */
  private listsToSwitch(lines: readonly Line[]): ItemList[] {
    const switched: ItemList[] = [];
    let next: ItemList | undefined;
    for (const line of lines.toReversed()) {
      const item = this.outermostItem(line);
      if (!item || item.list === next) continue;
      const taken = next && switched.includes(next) ? otherDelimiter(next.delimiter) : next?.delimiter;
      if (item.numbers && item.list.delimiter === taken) switched.push(item.list);
      next = item.list;
    }
    return switched;
  }
}

const resemblesCloser = ({ kind, leaf, text, at }: Line): boolean =>
  kind === 'code' && leaf.kind === 'fence' && leaf.indent > 0 && text.startsWith(leaf.mark, at);
