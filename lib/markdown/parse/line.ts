import { lengthOf, slice } from '../../support/fastStrings.js';
import { CODE_INDENT } from './blockSyntax.js';
import { dropColumns, type Cursor } from './cursor.js';

/** Quotes and list items nested deeper than this are read as plain text. */
export const MAX_DEPTH = 20;

/** The rules that judge a line by its look see this much of it, so that none waits long for its end. */
export const GLANCE = 240;

/** How good a place a break is, from worst to best. */
export const Rank = {
  never: 0,
  sentence: 1,
  /** Between two lines of one paragraph, code block or table. */
  line: 2,
  /** Between two blocks inside a quote or list item. */
  nested: 3,
  /** Between two items of a top-level list. */
  item: 4,
  /** The same, where a blank line parts them. */
  paragraph: 5,
  /** Between two top-level blocks. */
  block: 6,
} as const;
export type Rank = (typeof Rank)[keyof typeof Rank];

/** Shared by the items of one list. */
export interface ItemList {
  /** The `id` of its first item. */
  readonly id: number;
  /** The bullet, or the `.` or `)` after the number. */
  readonly delimiter: string;
}

export interface Numbers {
  readonly written: number;
  /** The number that is shown. */
  readonly meant: number;
}

export interface Item {
  /** Tells it from the other items of its text, also in a copy. */
  readonly id: number;
  readonly list: ItemList;
  /** In an ordered list. */
  readonly numbers: Numbers | undefined;
  /** The columns by which the item's content is indented. */
  readonly width: number;
  /** The columns by which its marker is. */
  readonly indent: number;
}

export type Container = Item | 'quote';

/** A block that holds text and no other blocks. Shared by its lines. */
export interface Leaf {
  kind: 'paragraph' | 'heading' | 'rule' | 'fence' | 'indented' | 'unfenced' | 'table';
  /** The offset of its first line. */
  readonly start: number;
  /** A fence's backticks, a heading's `#`s, or the underline that made a paragraph a heading. */
  mark: string;
  /** The lines that reopen it in another message: a fence's first, or a table's first two. */
  readonly head: readonly string[];
  /** The columns by which a fence or unfenced code is indented, or the margin of indented code. */
  readonly indent: number;
}

export type LineKind =
  | 'blank'
  /** A list or quote marker with nothing after it. */
  | 'marker'
  | 'text'
  | 'heading'
  | 'underline'
  | 'rule'
  | 'fenceStart'
  | 'code'
  | 'fenceEnd'
  | 'header'
  | 'delimiter'
  | 'row';

export interface Line {
  /** Without its line ending. It grows while the line is the last and unfinished. */
  text: string;
  /** Where `text` begins in the text part. */
  readonly offset: number;
  /** The quotes and list items around the line, outermost first. */
  containers: readonly Container[];
  /** How many of them began on an earlier line. */
  kept: number;
  /** The column at which the innermost container's content begins. */
  margin: number;
  /** The index of the first character after the containers' markers and the indentation. */
  at: number;
  /** Whether it goes on with a paragraph or fence while lacking its containers' markers, or is text indented like code. */
  lazy: boolean;
  /** For how many more lines a formula, or a string in unfenced code, may stay open. 0 if none is. */
  openFor: number;
  /** How many fences inside its own it stands in, or how many of a formula's delimiters are open. */
  nesting: number;
  /** Whether the source has it on the same line as the one before, as with a fence in mid-line. */
  readonly glued: boolean;
  /** Whether this is the rest of a line that was cut. */
  readonly fragment: boolean;
  kind: LineKind;
  /** On a blank line, the leaf before it. */
  leaf: Leaf;
  /** The rank of the break before the line. */
  rank: Rank;
}

export type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

const NO_HEAD: readonly string[] = [];

export const leafOf = (kind: Leaf['kind'], start: number, mark = '', head = NO_HEAD, indent = 0): Leaf => ({
  kind,
  start,
  mark,
  head,
  indent,
});

export function lineOf(
  { text, margin, at }: Cursor,
  offset: number,
  containers: readonly Container[],
  kept: number,
  kind: LineKind,
  leaf: Leaf,
  rank: Rank,
  lazy = false,
): Line {
  return {
    text,
    offset,
    containers,
    kept,
    margin,
    at,
    lazy,
    openFor: 0,
    nesting: 0,
    glued: false,
    fragment: false,
    kind,
    leaf,
    rank,
  };
}

/** A copy with another text. A spread would give it another shape in V8, and slow down all code that reads lines. */
export const withText = (line: Line, text: string): Writable<Line> => ({
  text,
  offset: line.offset,
  containers: line.containers,
  kept: line.kept,
  margin: line.margin,
  at: line.at,
  lazy: line.lazy,
  openFor: line.openFor,
  nesting: line.nesting,
  glued: line.glued,
  fragment: line.fragment,
  kind: line.kind,
  leaf: line.leaf,
  rank: line.rank,
});

/** One more line of the same leaf, in the same containers. */
export const lineAfter = (
  { containers, leaf }: Line,
  cursor: Cursor,
  offset: number,
  kind: LineKind,
  rank: Rank,
): Line => lineOf(cursor, offset, containers, containers.length, kind, leaf, rank);

/** Makes a line that was scanned as something else the first of a leaf, perhaps outside some of its containers. */
export function beginBlock(line: Line, kind: LineKind, leaf: Leaf, containers = line.containers): void {
  if (line.rank <= Rank.line) line.rank = containers.length > 0 ? Rank.nested : Rank.block;
  line.kind = kind;
  line.leaf = leaf;
  line.containers = containers;
  line.kept = Math.min(line.kept, containers.length);
  line.lazy = false;
}

export const beginParagraph = (line: Line, containers = line.containers): void =>
  beginBlock(line, 'text', leafOf('paragraph', line.offset), containers);

/** Ends a line at index `at`, and returns its rest as a line of another kind. */
export function divideLine(line: Line, at: number, kind: LineKind, leaf: Leaf, rank: Rank): Line {
  const rest = restOf(line, at, at);
  line.text = line.text.slice(0, at);
  return Object.assign(rest, { lazy: false, fragment: false, glued: true, kind, leaf, rank });
}

export const isQuoted = ({ containers }: Line): boolean => containers.includes('quote');

export const endOf = (line: Line): number => line.offset + lengthOf(line.text);

export const contentOf = (line: Line): string => slice(line.text, line.at);

export const glanceAt = (line: Line): string => slice(line.text, line.at, GLANCE);

/** Whether a whole line is a title in bold, a lead-in or a question. */
export const isLabel = (line: Line): boolean =>
  line.text.length < GLANCE && /[:：?？]\**\s*$|^\*\*[^*]+\*\*\s*$/.test(contentOf(line));

/** A line of code without the indentation of its containers and its block. */
export const codeOf = ({ text, at, margin, leaf, fragment, lazy }: Line): string =>
  fragment || lazy || at === 0
    ? text
    : dropColumns(text, margin + (leaf.kind === 'indented' ? CODE_INDENT : leaf.indent), at);

/** What keeps one more line in the same containers. */
export const marginOf = ({ containers }: Line): string =>
  containers.map((container) => (container === 'quote' ? '> ' : ' '.repeat(container.width))).join('');

/** True of blank lines in code too. */
export const isBlank = (line: Line): boolean =>
  line.at >= lengthOf(line.text) && (line.kind !== 'marker' || line.fragment);

export const hasContent = (line: Line): boolean => !isBlank(line);

export const isFenced = (line: Line): boolean =>
  line.kind === 'fenceStart' || (line.kind === 'code' && line.leaf.kind === 'fence');

/** Code in a fence at the left edge has no indentation to lose. */
export const isPlainCode = ({ kind, leaf, containers, margin }: Line): boolean =>
  kind === 'code' && leaf.kind === 'fence' && leaf.indent === 0 && margin === 0 && containers.length === 0;

/** Whether `next` is one more line of a leaf. Only code with no fence goes on through a blank line. */
export const continuesLeaf = (leaf: Leaf, next: Line | undefined): boolean =>
  next?.leaf === leaf && (next.kind !== 'blank' || leaf.kind === 'indented' || leaf.kind === 'unfenced');

/** Code and tables, which are cut only when they cannot fit a message. */
export const isSolid = ({ kind }: Leaf): boolean =>
  kind === 'fence' || kind === 'indented' || kind === 'unfenced' || kind === 'table';

/** What is left of a line after a cut at index `from`, its content going on at index `resume`. */
export function restOf(line: Line, from: number, resume: number): Writable<Line> {
  const rest = withText(line, slice(line.text, from));
  rest.offset += from;
  rest.kept = line.containers.length;
  rest.at = Math.min(resume, lengthOf(line.text)) - from;
  rest.glued = false;
  rest.fragment = true;
  return rest;
}
