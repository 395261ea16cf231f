import type { BlockNode } from '../../model/index.js';
import { UNDERLINE } from '../parse/blockSyntax.js';
import {
  beginBlock,
  contentOf,
  glanceAt,
  leafOf,
  lineAfter,
  lineOf,
  Rank,
  type Item,
  type Leaf,
  type Line,
} from '../parse/line.js';
import type { NextLine } from '../parse/lineHooks.js';
import type { Piece } from '../write/piece.js';
import type { Rule } from './rule.js';

/** The longest run of items that a later sign can turn back into text. */
const LOOKBACK = 20;

const SIGN = /[-+](?=[ \t]+\S)/y;
/** `+ 456`, but not `- 5 launches`. */
const SIGNED_NUMBER = /[-+*] +\$?\d[\d.]*(?![\d.]) *(?![ \p{L}])/uy;
/** The last line of a sum or a product that is written in a column. */
const FACTOR = /^[x×÷+−-]? *\$?\d[\d.,]*\s*$/;
/** How a cut writes the sign that begins a piece. */
const ESCAPED_SIGN = /^\\[-+*][ \t]/;
/** Marks a paragraph whose lines begin with signs. No other has a `head`. */
const SIGNS = ['+-'];
/** A line of a sum has a number and no word. */
const isTerm = (content: string): boolean => /\d/.test(content) && !/\p{L}{3}|\p{Lo}|:|\*\*/u.test(content);

/** The `+` or `-` item that a line of text opens, if it opens nothing else. */
function itemOpenedBy(line: Line | undefined): Item | undefined {
  if (line?.kind !== 'text' || line.fragment || line.kept !== line.containers.length - 1) return undefined;
  const item = line.containers[line.kept];
  return typeof item === 'object' && (item.list.delimiter === '+' || item.list.delimiter === '-') ? item : undefined;
}

const signsFrom = (offset: number): Leaf => leafOf('paragraph', offset, '', SIGNS);

/** Makes text of a line that opened an item, with its sign. */
function showSign(line: Line, { width, list }: Item, leaf: Leaf): void {
  line.at = line.text.lastIndexOf(list.delimiter, line.at - 1);
  line.margin -= width;
  beginBlock(line, 'text', leaf, line.containers.slice(0, -1));
}

const continueWithSign: NextLine = (cursor, offset, previous, kept) => {
  const { char } = cursor;
  if (kept < previous.containers.length) {
    // A `+` under a `-`, or the other way round, shows that neither is a bullet.
    const item = kept === previous.kept ? itemOpenedBy(previous) : undefined;
    if (!item || item.list.delimiter === char || item.indent !== cursor.indent || !cursor.sees(SIGN)) return undefined;
    showSign(previous, item, signsFrom(previous.offset));
    return lineAfter(previous, cursor, offset, 'text', Rank.never);
  }
  const isFirst = previous.offset === previous.leaf.start;
  if (isFirst && previous.text[previous.at] === '\\' && ESCAPED_SIGN.test(contentOf(previous)))
    previous.leaf = signsFrom(previous.offset);
  const hasSigns = previous.leaf.head === SIGNS;
  // The line under a sum makes no heading of it, and neither does a lone `=` or `-`.
  const underline = char === '-' || char === '=' ? cursor.match(UNDERLINE) : undefined;
  if (underline && (hasSigns || underline.length === 1 || (!isFirst && FACTOR.test(glanceAt(previous)))))
    return lineAfter(previous, cursor, offset, 'text', Rank.never);
  if (hasSigns && cursor.sees(SIGN)) return lineAfter(previous, cursor, offset, 'text', Rank.line);
  if (!cursor.sees(SIGNED_NUMBER) || !isTerm(glanceAt(previous))) return undefined;
  return lineOf(cursor, offset, previous.containers, kept, 'text', signsFrom(offset), Rank.never);
};

/** `* * * * * backup` is a schedule, and no list five deep. */
function showStars(line: Line): void {
  const at = line.text.indexOf('* * * ');
  const [outer, inner] = line.containers.slice(line.kept);
  if (at < 0 || at >= line.at || typeof outer !== 'object' || typeof inner !== 'object') return;
  if (outer.list.delimiter !== '*' || inner.list.delimiter !== '*') return;
  line.margin -= line.at - at;
  line.at = at;
  beginBlock(line, 'text', leafOf('paragraph', line.offset), line.containers.slice(0, line.kept));
}

/** Once two lines have shown their signs, so do the items straight above them. */
function takeInItemsAbove(line: Line, lines: readonly Line[], settled: number): void {
  if (lines[lines.length - 2]?.offset !== line.leaf.start) return;
  const isLevel = (one: Line | undefined): boolean =>
    itemOpenedBy(one) !== undefined && one?.kept === line.kept && one.offset >= settled;
  let from = lines.length - 2;
  while (lines.length - from < LOOKBACK && isLevel(lines[from - 1])) from -= 1;
  if (from === lines.length - 2) return;
  const leaf = signsFrom((lines[from] as Line).offset);
  for (const member of lines.slice(from)) {
    const item = itemOpenedBy(member);
    if (item) showSign(member, item, leaf);
    member.leaf = leaf;
    if (member !== lines[from]) member.rank = Rank.never;
  }
}

/** A `+` with no other near it is no list. At a cut, the rest of its list may be in another piece. */
function showLonePlus(blocks: readonly BlockNode[], { before, after }: Piece): readonly BlockNode[] {
  const isPlus = (block: BlockNode | undefined): boolean => block?.type === 'item' && block.delimiter === '+';
  if (!blocks.some(isPlus)) return blocks;
  return blocks.flatMap((block, index) => {
    if (block.type !== 'item' || !isPlus(block) || isPlus(blocks[index - 1]) || isPlus(blocks[index + 1])) return block;
    const [first, ...rest] = block.children;
    const isAtCut = (before && index === 0) || (after && index === blocks.length - 1);
    if (isAtCut || first?.type !== 'paragraph' || block.checked !== undefined) return block;
    const [head = '', ...tail] = first.children;
    const children = typeof head === 'string' ? [`+ ${head}`, ...tail] : ['+ ', head, ...tail];
    return [{ ...first, spaced: block.spaced, children }, ...rest];
  });
}

/** A sign is a bullet only in a list of that sign. Among others, or in a sum, it means what it says. */
export const sign: Rule = {
  example: '+ fast\n- costly',
  nearMiss: '+ fast\n+ cheap',
  wholeLine: {
    text(line, lines, settled) {
      if (line.leaf.head === SIGNS) takeInItemsAbove(line, lines, settled);
      else if (line.containers.length > line.kept + 2) showStars(line);
    },
  },
  markUnderText: continueWithSign,
  blocks: showLonePlus,
};
