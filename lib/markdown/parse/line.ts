import { dropColumns } from './cursor.js';

/** Quotes and list items nested deeper than this are read as plain text. */
export const MAX_DEPTH = 20;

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
export interface List {
  /** The bullet, or the `.` or `)` after the number. */
  readonly delimiter: string;
}

export interface Numbers {
  readonly written: number;
  /** What CommonMark shows, which counts up from the first item whatever the others say. Years stay as written. */
  readonly counted: number;
  /** What the writer means: the written number, unless that only repeats the one before, as when all say `1.`. */
  readonly meant: number;
  /** How many times so far the meant numbers have not counted up by one. */
  readonly jumps: number;
}

export interface Item {
  readonly list: List;
  /** In an ordered list. */
  readonly numbers: Numbers | undefined;
  /** The columns by which the item's content is indented. */
  readonly width: number;
}

export type Container = Item | 'quote';

/** A block that holds text and no other blocks. Shared by its lines. */
export interface Leaf {
  kind: 'paragraph' | 'heading' | 'rule' | 'fence' | 'indented' | 'table';
  /** The offset of its first line. */
  readonly start: number;
  /** A fence's backticks, a heading's `#`s, or the underline that made a paragraph a heading. */
  mark: string;
  /** The lines that reopen it in another message: a fence's first, or a table's first two. */
  readonly head: readonly string[];
  /** The columns by which a fence is indented, or the margin of indented code. */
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
  readonly containers: readonly Container[];
  /** How many of them began on an earlier line. */
  readonly kept: number;
  /** The column at which the innermost container's content begins. */
  readonly margin: number;
  /** The index of the first character after the containers' markers and the indentation. */
  at: number;
  /** Whether it goes on with a paragraph while lacking its containers' markers, or indented as if it were code. */
  readonly lazy: boolean;
  /** Whether it follows the `$$` or `\[` line of a formula that is still open, so that `=` or `+ b` begins no block. */
  readonly inFormula: boolean;
  /** Whether this is the rest of a line that was cut. */
  readonly fragment: boolean;
  kind: LineKind;
  /** On a blank line, the leaf before it. */
  leaf: Leaf;
  /** The rank of the break before the line. */
  rank: Rank;
}

export const endOf = (line: Line): number => line.offset + line.text.length;

export const contentOf = (line: Line): string => line.text.slice(line.at);

/** A line of code without the indentation of its containers and its block. */
export const codeOf = ({ text, at, margin, leaf, fragment }: Line): string =>
  fragment ? text : dropColumns(text, margin + (leaf.kind === 'indented' ? 4 : leaf.indent), at);

/** True of blank lines in code too. */
export const isBlank = (line: Line): boolean =>
  line.at >= line.text.length && (line.kind !== 'marker' || line.fragment);

export const isFenced = (line: Line): boolean =>
  line.kind === 'fenceStart' || (line.kind === 'code' && line.leaf.kind === 'fence');

/** Whether `next` is one more line of a leaf. Only indented code goes on through a blank line. */
export const continuesLeaf = (leaf: Leaf, next: Line | undefined): boolean =>
  next?.leaf === leaf && (next.kind !== 'blank' || leaf.kind === 'indented');

/** Code and tables, which are cut only when they cannot fit a message. */
export const isSolid = ({ kind }: Leaf): boolean => kind === 'fence' || kind === 'indented' || kind === 'table';

/** What is left of a line after a cut at index `from`, its content going on at index `resume`. */
export const restOf = (line: Line, from: number, resume: number): Line => ({
  ...line,
  text: line.text.slice(from),
  offset: line.offset + from,
  kept: line.containers.length,
  at: Math.min(resume, line.text.length) - from,
  fragment: true,
});
