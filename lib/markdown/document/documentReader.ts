import type { BlockNode, Document, ListItem, Table } from '../../model/index.js';
import { contentOf, continuesLeaf, hasContent, type Item, type Leaf, type Line } from '../parse/line.js';
import { Rescanner } from '../parse/rescanner.js';
import { withoutOmitted, type Piece } from '../write/piece.js';
import { cleanText } from './cleanText.js';
import { compact } from './compact.js';
import { findDefinitions, withDefinitions } from './definitions.js';
import type { Reading } from './reading.js';
import { InlineReader } from './readInline.js';
import { readLeaf, type CodeSoFar } from './readLeaf.js';

const TASK = /^\[([ xX])\][ \t]+(?=\S)/;

/** A line that begins a block, which settles the `count` blocks before it in its container. */
interface Checkpoint {
  readonly index: number;
  readonly offset: number;
  /** A later line may show it to be part of another. */
  readonly leaf: Leaf;
  readonly count: number;
}

const holds = ({ offset, leaf }: Checkpoint, line: Line | undefined): boolean =>
  line?.offset === offset && line.leaf === leaf;

/** A reading of the blocks of a container, or of the top level. */
interface Level {
  readonly start: Line;
  blocks: BlockNode[];
  readonly checkpoints: Checkpoint[];
}

/**
 * Makes documents of the pieces of one text, from the lines that the splitter has scanned. Drafts and trial cuts differ
 * only near their ends, so a block that two of them share is read once, and is the same object in both.
 */
export class DocumentReader {
  /** The last reading at each depth. */
  private readonly levels: Level[] = [];
  private readonly inline: InlineReader;
  private readonly code: CodeSoFar = { start: undefined, last: undefined, count: 0, text: '' };
  private readonly scanner: Rescanner;
  /** The last table that was read, and its first line. */
  private table: { readonly line: Line; readonly block: Table } | undefined;

  private piece!: Piece;
  /** The index of the piece's first line that is not blank, and of the next to read. */
  private first = 0;
  private index = 0;
  /** Whether the next block must be set off, whatever the source has before it. */
  private setsOff = false;

  constructor(private readonly reading: Reading) {
    this.inline = new InlineReader(reading);
    this.scanner = new Rescanner(reading);
  }

  read(given: Piece): Document {
    const piece = given.plain ? given : withoutOmitted(given);
    const { reading } = this;
    const mayDefine = !piece.plain && !reading.keepsDefinitions.some((hook) => hook());
    const definitions = mayDefine ? findDefinitions(piece.lines) : undefined;
    if (!definitions) return this.readPiece(piece);
    // A definition changes the blocks above it, so no earlier reading holds. It stays in sight in a piece of a longer
    // text, since the link that needs it may be in another.
    const lines = piece.before || piece.after ? piece.lines : definitions.lines;
    return new DocumentReader(withDefinitions(reading, definitions)).readPiece({ ...piece, lines });
  }

  private readPiece(piece: Piece): Document {
    const { lines, plain } = piece;
    const first = lines.findIndex(hasContent);
    const start = lines[first];
    if (!start) return [];
    if (plain) return [{ type: 'paragraph', spaced: false, children: [cleanText(start.text).trim()] }];

    if (start.offset !== this.levels[0]?.start.offset) this.inline.formulas.clear();
    this.piece = piece;
    this.index = this.first = first;
    this.setsOff = false;
    return this.reading.blocks.reduce<Document>((blocks, hook) => hook(blocks, piece), this.readLevel(0));
  }

  /** Reads the blocks that begin here, going on from the last checkpoint of an earlier reading that still holds. */
  private readLevel(depth: number): BlockNode[] {
    const { lines } = this.piece;
    const { first } = this;
    const start = lines[this.index] as Line;
    const earlier = this.levels[depth];
    const checkpoints = earlier?.start === start ? earlier.checkpoints : [];
    let resumed = checkpoints.pop();
    while (resumed && !holds(resumed, lines[first + resumed.index])) resumed = checkpoints.pop();
    const blocks = earlier && resumed ? earlier.blocks.slice(0, resumed.count) : [];
    if (resumed) this.index = first + resumed.index;
    const level = (this.levels[depth] = { start, blocks, checkpoints });
    this.readBlocks(depth, blocks);
    return (level.blocks = compact(blocks));
  }

  /** Reads on for as long as the lines stay in the `depth` containers of this one. */
  private readBlocks(depth: number, blocks: BlockNode[]): void {
    const { lines } = this.piece;
    let line = lines[this.index];
    while (line) {
      if (line.kind === 'blank') this.index += 1;
      else this.readBlock(line, depth, blocks);
      line = lines[this.index];
      if (line && line.kept < depth) return;
    }
  }

  private readBlock(line: Line, depth: number, blocks: BlockNode[]): void {
    const { index, first } = this;
    const container = line.containers[depth];
    const level = this.levels[depth];
    if (level?.blocks === blocks && blocks.length > 0 && line.kept === depth && !this.setsOff) {
      level.checkpoints.push({ index: index - first, offset: line.offset, leaf: line.leaf, count: blocks.length });
    }
    if (typeof container === 'object' && depth < line.kept) {
      // The item began in an earlier message, so its content stands without it.
      this.readBlocks(depth + 1, blocks);
      this.setsOff = true;
      return;
    }

    const previous = this.piece.lines[index - 1];
    const goesOnAsList = typeof container === 'object' && blocks.at(-1)?.type === 'item';
    // A table may be written as several paragraphs, so it is always set off.
    const byTable = previous?.leaf.kind === 'table' || line.kind === 'header';
    const spaced = blocks.length > 0 && (previous?.kind === 'blank' || byTable || (this.setsOff && !goesOnAsList));
    this.setsOff = false;

    if (container === 'quote') blocks.push({ type: 'quote', spaced, children: this.readLevel(depth + 1) });
    else if (container) blocks.push(this.readItem(container, depth, spaced));
    else if (line.kind === 'marker') this.index += 1;
    else {
      const block = this.readLeaf(line, spaced);
      // A line such as `<details>` shows nothing, but the gap before it stays.
      if (block.type === 'paragraph' && block.children.length === 0) this.setsOff = spaced;
      else blocks.push(block);
    }
  }

  private readItem({ numbers, list }: Item, depth: number, spaced: boolean): ListItem {
    const line = this.piece.lines[this.index] as Line;
    const box = line.containers.length === depth + 1 ? boxOf(line) : undefined;
    const checked = box && box[1] !== ' ';
    const children = this.readLevel(depth + 1);
    return { type: 'item', spaced, number: numbers?.meant, delimiter: list.delimiter, checked, children };
  }

  private readLeaf(line: Line, spaced: boolean): BlockNode {
    const { lines: all, before, after, isDraft } = this.piece;
    const from = this.index;
    do this.index += 1;
    while (continuesLeaf(line.leaf, all[this.index]));
    const lines = all.slice(from, this.index);
    const box = boxOf(line);
    if (box) lines[0] = { ...line, at: line.at + box[0].length };
    const opener = from === this.first && line.offset > line.leaf.start ? (before?.opener ?? '') : '';
    const isLast = this.index === all.length;
    const closer = isLast ? (after?.closer ?? '') : '';
    const scanner = isLast && isDraft ? this.scanner : undefined;
    const earlier = this.table?.line === line ? this.table.block : undefined;
    const block = readLeaf(
      {
        leaf: line.leaf,
        lines,
        opener,
        closer,
        reading: this.reading,
        inline: this.inline,
        code: this.code,
        source: this.piece.source,
        scanner,
      },
      spaced,
      earlier,
    );
    if (block.type === 'table') this.table = { line, block };
    return block;
  }
}

/** The check box that begins a list item's text. */
function boxOf(line: Line): RegExpExecArray | undefined {
  const { text, at, kind, kept, containers } = line;
  const beginsItem = text[at] === '[' && kind === 'text' && kept < containers.length && containers.at(-1) !== 'quote';
  return (beginsItem && TASK.exec(contentOf(line))) || undefined;
}
