import type { MarkerSyntax } from './blockSyntax.js';
import type { Cursor } from './cursor.js';
import type { Gathered } from './gathered.js';
import type { Item, Line, Numbers } from './line.js';

/** `kept` counts the containers of the line before that this one goes on with. The cursor has passed them. */
export type NextLine = (
  cursor: Cursor,
  offset: number,
  previous: Line,
  kept: number,
  rules: LineRules,
) => Line | undefined;

/** `line` is the last of `lines`. Those before the offset `settled` have left, and must not be changed. */
type WholeLine = (line: Line, lines: readonly Line[], settled: number) => Line | void;

/**
 * Where a rule can change how lines are read. A line is scanned as soon as it has one character that no marker holds, so
 * every hook but `wholeLine` may look only that far. After unfenced code, in a formula or after a fence opens in a
 * container, it may look as far as `GLANCE`.
 */
export interface LineHooks {
  /** Takes a line before CommonMark does, by what it follows. `open` is a paragraph that `openFor` holds open. */
  nextLine: { [Kind in 'open' | 'fence' | 'unfenced']?: NextLine };
  /** The same for a line that begins with one of `-+*=|:`, straight under a line of text. */
  markUnderText: NextLine;
  /** May change a line that CommonMark took for one more of a paragraph. */
  inParagraph: (line: Line, previous: Line, cursor: Cursor, kept: number) => void;
  /** May change a line of a fence that begins with the fence's character, or follows one with any `nesting`. */
  inFence: (line: Line, previous: Line) => void;
  /** May change a line, by its kind, once it has ended. If the line holds two, it is cut short and its rest returned. */
  wholeLine: { [Kind in 'text' | 'row' | 'fenceStart' | 'fenced' | 'indented' | 'unfenced']?: WholeLine };
  /** Further characters that are bullets. */
  bullets: string;
  /** Further characters that count as the space after a marker. */
  spaces: string;
  /** Whether the `>` here begins no quote. */
  isNoQuote: (cursor: Cursor) => boolean;
  /** Whether the list marker here begins a list even in the middle of a paragraph. */
  interrupts: (cursor: Cursor) => boolean;
  /** Whether a line with some indentation, but too little, goes on with an item. */
  staysInItem: (cursor: Cursor, item: Item) => boolean;
  /** Whether what is here is no code, though it is indented by four or more. */
  ignoresIndent: (cursor: Cursor, markers: MarkerSyntax) => boolean;
  /** Whether an item shows the number that it was written with, and not the next. */
  keepsNumber: (written: number, before: Numbers) => boolean;
}

export interface LineRules extends Gathered<LineHooks> {
  readonly markers: MarkerSyntax;
}

// These two run for every line. Looking the hooks up by a variable key made splitting a tenth slower.

export function nextLineHooks({ nextLine }: LineRules, { leaf, openFor }: Line): readonly NextLine[] | undefined {
  const { kind } = leaf;
  if (kind === 'paragraph') return openFor > 0 ? nextLine.open : undefined;
  return kind === 'fence' ? nextLine.fence : kind === 'unfenced' ? nextLine.unfenced : undefined;
}

export function wholeLineHooks({ wholeLine }: LineRules, { kind, leaf }: Line): readonly WholeLine[] | undefined {
  if (kind === 'text') return wholeLine.text;
  if (kind !== 'code') return kind === 'row' ? wholeLine.row : kind === 'fenceStart' ? wholeLine.fenceStart : undefined;
  return leaf.kind === 'fence' ? wholeLine.fenced : leaf.kind === 'indented' ? wholeLine.indented : wholeLine.unfenced;
}
