import { otherDelimiter } from '../markdown/parse/blockSyntax.js';
import { textOf } from '../model/index.js';
import type { BlockNode, Document, Heading, InlineNode, ListItem, Quote, Table, TableStyle } from '../model/index.js';
import type { Copier } from './copier.js';
import { alignTable } from './grid.js';
import { bold, writeInline } from './inline.js';
import type { Layout, Page } from './page.js';
import { writeAsBullets, writeAsGfm } from './table.js';
import { checkBox } from './text.js';

const RULE = '─'.repeat(12);

/** What the quotes and list items around a block put before its lines. */
interface Prefix {
  /** The mark of a flat quote, which comes first. */
  readonly margin: string;
  /** Begins the first line, and `indent` the others. */
  readonly marker: string;
  readonly indent: string;
  /** How many list items there are. */
  readonly depth: number;
}

const TOP: Prefix = { margin: '', marker: '', indent: '', depth: 0 };

/** How a numbered item was written. */
interface Count {
  readonly number: number;
  readonly delimiter: string;
}

/** Sets a document's blocks out as lines of text. */
export class BlockWriter {
  constructor(
    private readonly page: Page,
    private readonly copier: Copier,
    private readonly tables: TableStyle,
  ) {}

  writeDocument(blocks: Document): void {
    this.copier.writeEach<Count>(blocks, [this.tables], (index, count) => this.write(blocks, index, count, TOP));
  }

  /** Writes the block at `index`. `count` is what writing the one before it returned. */
  private write(blocks: Document, index: number, count: Count | undefined, outer: Prefix): Count | undefined {
    const { page } = this;
    const block = blocks[index] as BlockNode;
    const prefix = index === 0 || outer.marker === outer.indent ? outer : { ...outer, marker: outer.indent };
    if (index > 0 && page.text !== '') page.raw(this.gapBetween(blocks[index - 1] as BlockNode, block, outer));

    if (block.type === 'item') return this.writeItem(block, count, prefix);
    if (block.type === 'quote') this.writeQuote(block, prefix);
    else if (block.type === 'codeBlock') this.writeCode(block.code, block.language, prefix);
    else if (block.type === 'table') this.writeTable(block, prefix);
    else if (block.type === 'heading') this.writeHeading(block, prefix);
    else if (block.type === 'paragraph') writeParagraph(this.begin(prefix), block.children);
    // Dashes would underline a line of text above, or join the bullet before them.
    else this.begin(prefix).raw(page.layout.gfm ? '***' : RULE);
    page.endLine();
    return undefined;
  }

  private gapBetween(before: BlockNode, block: BlockNode, { margin, indent, depth }: Prefix): string {
    const { classicBlocks, gfm, numbersLists } = this.page.layout;
    const isSpaced = block.spaced || (gfm === true && wouldJoinParagraph(before, block));
    const blankLines = Math.max(Number(isSpaced), classicBlocks ? classicGap(before, block, depth) : 0);
    // A lone `>` is text on Discord and WhatsApp, so there the space after it stays.
    if (blankLines > 0) return `\n${`${margin || indent.trimEnd()}\n`.repeat(blankLines)}`;
    // The indentation keeps the list around these two going.
    return numbersLists && changesList(before, block) ? `\n${margin}${indent}\n` : '\n';
  }

  private writeAll(blocks: Document, prefix: Prefix): void {
    const { margin, marker, indent, depth } = prefix;
    if (blocks.length === 0) this.page.raw((margin + marker).trimEnd());
    else if (blocks.length === 1) this.write(blocks, 0, undefined, prefix);
    else
      this.copier.writeEach<Count>(blocks, [margin, marker, indent, depth, this.tables], (index, count) =>
        this.write(blocks, index, count, prefix),
      );
  }

  private begin({ margin, marker, indent }: Prefix): Page {
    this.page.raw(margin + marker);
    this.page.indent = margin + indent;
    return this.page;
  }

  private writeQuote({ children }: Quote, prefix: Prefix): void {
    const { quote } = this.page.layout;
    if (quote === 'flat') this.writeAll(children, { ...prefix, margin: '> ' });
    else if (quote) this.writeAll(children, { ...prefix, marker: `${prefix.marker}> `, indent: `${prefix.indent}> ` });
    else this.page.quoted(() => this.writeAll(children, prefix));
  }

  private writeItem(item: ListItem, before: Count | undefined, prefix: Prefix): Count | undefined {
    const { layout } = this.page;
    const { margin, marker, indent, depth } = prefix;
    const count = countOf(item, before, layout);
    const bullet = layout.bullets[depth] ?? layout.bullets.at(-1);
    const sign = count ? `${count.number}${count.delimiter} ` : `${bullet} `;
    const isDot = !count && (bullet === '•' || bullet === '◦');
    let shown = sign;
    if (item.checked !== undefined && layout.gfm) shown += item.checked ? '[x] ' : '[ ] ';
    else if (item.checked !== undefined) shown = (isDot ? '' : sign) + checkBox(item.checked);
    // In a proportional font, two spaces are too little to show as indentation.
    const width = isDot ? '   ' : ' '.repeat(sign.length);
    this.writeAll(item.children, { margin, marker: marker + shown, indent: indent + width, depth: depth + 1 });
    return count;
  }

  private writeHeading({ level, children }: Heading, prefix: Prefix): void {
    const page = this.begin(prefix);
    const { headingLevels = 0, gfm } = page.layout;
    const isNative = level <= headingLevels && (gfm || prefix.depth === 0) && /^.+$/.test(textOf(children));
    if (isNative) page.raw(`${'#'.repeat(level)} `);
    writeInline(page, isNative ? children : bold(children));
    page.endLine();
    // Outside GFM, even the `#` of `C#` closes a heading, unless another one does.
    if (isNative && !gfm && textOf(children).endsWith('#')) page.raw(' #');
  }

  private writeTable(table: Table, prefix: Prefix): void {
    const asGrid = this.tables === 'code';
    const { gfm, classicBlocks } = this.page.layout;
    if (asGrid && gfm && !(classicBlocks && prefix.depth > 0))
      return writeAsGfm(this.begin(prefix), this.copier, table);
    const aligned = asGrid ? alignTable(table) : undefined;
    if (aligned !== undefined) this.writeCode(aligned, '', prefix);
    else writeAsBullets(this.begin(prefix), this.copier, table);
  }

  private writeCode(code: string, language: string, prefix: Prefix): void {
    const { page } = this;
    const { margin, marker, indent } = prefix;
    if (page.layout.gfm) this.begin(prefix);
    else {
      // Elsewhere indentation would become part of the code, so an item's marker gets a line of its own.
      page.indent = page.layout.unquotedCode ? '' : margin;
      page.raw(marker === indent ? page.indent : `${(margin + marker).trimEnd()}\n${page.indent}`);
    }
    if (code !== '') page.codeBlock(code, language);
  }
}

const hasIndentedLine = (node: InlineNode): node is string => typeof node === 'string' && node.includes('\n ');

/** A page drops the white space that begins a line, so the indentation that the reader kept is written as syntax. */
function writeParagraph(page: Page, nodes: readonly InlineNode[]): void {
  if (!nodes.some(hasIndentedLine)) return writeInline(page, nodes);
  let stretch: InlineNode[] = [];
  for (const node of nodes.flatMap<InlineNode>((each) => (hasIndentedLine(each) ? each.split(/(\n +)/) : each))) {
    if (!hasIndentedLine(node)) {
      stretch.push(node);
      continue;
    }
    writeInline(page, stretch);
    page.endLine();
    page.raw(`\n${page.indent}${node.slice(1)}`);
    stretch = [];
  }
  writeInline(page, stretch);
}

const changesList = (before: BlockNode, block: BlockNode): boolean =>
  before.type === 'item' && block.type === 'item' && (before.number === undefined) !== (block.number === undefined);

/** In CommonMark only a list that starts at 1 may follow a paragraph with no blank line. Any other is more of its text. */
const wouldJoinParagraph = (before: BlockNode, block: BlockNode): boolean =>
  before.type === 'paragraph' && block.type === 'item' && (block.number ?? 1) !== 1;

/** How many blank lines `classicBlocks` needs between two blocks. Inside a list, two would end the outer list as well. */
function classicGap(before: BlockNode, block: BlockNode, depth: number): number {
  if (depth > 0) return 0;
  if (before.type === 'item' && block.type === 'item') return changesList(before, block) ? 2 : 0;
  return block.type === 'table' || before.type === 'item' || before.type === 'quote' ? 1 : 0;
}

/** A platform that numbers lists itself must be made to start a new one, or none, where the numbers jump. */
function countOf({ number, delimiter }: ListItem, before: Count | undefined, layout: Layout): Count | undefined {
  if (number === undefined) return undefined;
  if (!before) return { number, delimiter };
  const follows = number === before.number + 1;
  if (layout.gfm) return { number, delimiter: follows ? before.delimiter : otherDelimiter(before.delimiter) };
  const isText = layout.numbersLists && (!follows || before.delimiter.startsWith('\\'));
  return { number, delimiter: isText ? `\\${delimiter}` : delimiter };
}
