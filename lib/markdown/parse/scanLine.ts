import * as syntax from './blockSyntax.js';
import { Cursor } from './cursor.js';
import { contentOf, isFenced, MAX_DEPTH, Rank } from './line.js';
import type { Container, Item, Leaf, Line, LineKind, Numbers } from './line.js';
import { beginsTable } from './table.js';

const NO_CONTAINERS: readonly Container[] = [];
const NO_HEAD: readonly string[] = [];

const leafOf = (kind: Leaf['kind'], start: number, mark = '', head = NO_HEAD, indent = 0): Leaf => ({
  kind,
  start,
  mark,
  head,
  indent,
});

/** Stands before the first line. */
export const NO_LINE: Line = lineOf(new Cursor(''), -1, NO_CONTAINERS, 0, 'blank', leafOf('rule', -1), Rank.never);

/**
 * Reads one line, given the line before it, which holds all the state there is. As in CommonMark, a line first goes on
 * with the containers that are open, may then open new ones, and what remains belongs to a leaf.
 *
 * A table's delimiter row also changes `previous`, which only then turns out to be a header.
 */
export function scanLine(text: string, offset: number, previous: Line): Line {
  const cursor = new Cursor(text);
  const open = previous.containers;
  const kept = passContainers(cursor, open);
  const inside = kept === open.length;

  const continued = inside ? continueLeaf(cursor, offset, previous) : undefined;
  if (continued) return continued;

  const containers = openContainers(cursor, open, kept, inside && previous.kind === 'text');
  const opened = containers.length > kept;
  if (cursor.atEnd && !opened) {
    const still = inside && previous.kind === 'marker' ? endEmptyItem(containers) : containers;
    return lineOf(cursor, offset, still, kept, 'blank', previous.leaf, Rank.never);
  }

  const leaf = beginLeaf(cursor, offset);
  if (!opened && previous.kind === 'text' && (leaf === undefined || cursor.indent >= 4)) {
    const lazy = !inside || cursor.indent >= 4;
    return lineOf(cursor, offset, open, open.length, 'text', previous.leaf, Rank.line, lazy);
  }
  if (!opened && inside && leaf === undefined && (previous.kind === 'delimiter' || previous.kind === 'row')) {
    const rank = previous.kind === 'row' ? Rank.line : Rank.never;
    return lineOf(cursor, offset, open, kept, 'row', previous.leaf, rank);
  }

  const rank = kept > 0 ? Rank.nested : topLevelRank(containers[0], previous);
  const kind = cursor.atEnd ? 'marker' : FIRST_LINE[leaf?.kind ?? 'paragraph'];
  return lineOf(cursor, offset, containers, kept, kind, leaf ?? leafOf('paragraph', offset), rank);
}

const FIRST_LINE: Record<Leaf['kind'], LineKind> = {
  paragraph: 'text',
  heading: 'heading',
  rule: 'rule',
  fence: 'fenceStart',
  indented: 'code',
  table: 'header',
};

/** Passes the markers and indentation of the open containers, and returns how many go on. */
function passContainers(cursor: Cursor, open: readonly Container[]): number {
  let kept = 0;
  for (const container of open) {
    if (container === 'quote') {
      if (cursor.char !== '>' || cursor.indent >= 4) break;
      cursor.enterQuote();
    } else {
      if (cursor.indent < container.width && !cursor.atEnd) break;
      cursor.margin += container.width;
    }
    kept += 1;
  }
  return kept;
}

/** The lines that the leaf before them claims first: code, and what turns a paragraph into a table or a heading. */
function continueLeaf(cursor: Cursor, offset: number, previous: Line): Line | undefined {
  const { leaf, containers } = previous;

  if (isFenced(previous)) {
    const closes = cursor.char === leaf.mark[0] && cursor.indent < 4;
    if (closes && cursor.match(syntax.FENCE_END)?.startsWith(leaf.mark))
      return lineAfter(previous, cursor, offset, 'fenceEnd', Rank.never);
    return lineAfter(previous, cursor, offset, 'code', previous.kind === 'code' ? Rank.line : Rank.never);
  }
  if (cursor.atEnd) return undefined;
  if (previous.kind === 'text' && leavesFormulaOpen(previous))
    return { ...lineAfter(previous, cursor, offset, 'text', Rank.line), inFormula: true };
  if (cursor.indent >= 4)
    return leaf.kind === 'indented' && leaf.indent === cursor.margin
      ? lineAfter(previous, cursor, offset, 'code', Rank.line)
      : undefined;
  if (previous.kind !== 'text' || !UNDER_TEXT.has(cursor.char)) return undefined;

  const delimiter = previous.lazy || previous.fragment ? undefined : cursor.match(syntax.TABLE_DELIMITER);
  if (delimiter && beginsTable(contentOf(previous), delimiter)) {
    previous.kind = 'header';
    previous.leaf = leafOf('table', previous.offset, '', [contentOf(previous), delimiter].map(unpad));
    if (previous.rank === Rank.line) previous.rank = containers.length > 0 ? Rank.nested : Rank.block;
    return lineAfter(previous, cursor, offset, 'delimiter', Rank.never);
  }
  const underline = cursor.match(syntax.UNDERLINE);
  if (!underline) return undefined;
  leaf.mark = underline.slice(0, 3);
  return lineAfter(previous, cursor, offset, 'underline', Rank.never);
}

const UNDER_TEXT = new Set('-=|:');

/** One more line of the same leaf, in the same containers. */
const lineAfter = ({ containers, leaf }: Line, cursor: Cursor, offset: number, kind: LineKind, rank: Rank): Line =>
  lineOf(cursor, offset, containers, containers.length, kind, leaf, rank);

/** Spares longer lines the search for a lone `$$` or `\[`. */
const LONGEST_OPENER_LINE = 8;

function leavesFormulaOpen({ text, at, inFormula, fragment }: Line): boolean {
  if (inFormula) return !/\$\$|\\\]/.test(text);
  return text.length - at < LONGEST_OPENER_LINE && !fragment && /^(?:\$\$|\\\[)\s*$/.test(text.slice(at));
}

/** Some models pad a header to the width of its longest cell, which would leave no room for rows. */
const unpad = (row: string): string => row.replace(/([ -])\1{30,}/g, '$1$1$1');

function openContainers(
  cursor: Cursor,
  open: readonly Container[],
  kept: number,
  inParagraph: boolean,
): readonly Container[] {
  let containers = kept === open.length ? open : kept === 0 ? NO_CONTAINERS : open.slice(0, kept);
  while (cursor.indent < 4 && containers.length < MAX_DEPTH && mayBeMarker(cursor)) {
    if (cursor.char === '>') {
      cursor.enterQuote();
      containers = added(containers, 'quote');
      continue;
    }
    const first = containers.length === kept;
    const marker = cursor.match(first && inParagraph ? syntax.INTERRUPTING_MARKER : syntax.LIST_MARKER);
    if (!marker || cursor.isAtRule) break;
    containers = added(containers, itemOf(marker, cursor.enterItem(marker), first ? open[kept] : undefined));
  }
  return containers;
}

const added = (containers: readonly Container[], container: Container): Container[] =>
  containers.length === 0 ? [container] : containers.concat([container]);

function mayBeMarker({ char }: Cursor): boolean {
  const code = char === '' ? 0 : char.charCodeAt(0);
  return char === '>' || char === '-' || char === '*' || char === '+' || (code >= 48 && code <= 57);
}

function itemOf(marker: string, width: number, before: Container | undefined): Item {
  const delimiter = marker.slice(-1);
  const sibling = typeof before === 'object' && before.list.delimiter === delimiter ? before : undefined;
  const numbers = marker.length > 1 ? numbersOf(Number.parseInt(marker, 10), sibling?.numbers) : undefined;
  return { list: sibling?.list ?? { delimiter }, numbers, width };
}

function numbersOf(written: number, before: Numbers | undefined): Numbers {
  if (!before) return { written, counted: written, meant: written, jumps: 0 };
  const isYear = written >= 1000 && before.written >= 1000;
  const follows = written === before.written + 1 || (written === before.written && !isYear);
  const meant = follows ? before.meant + 1 : written;
  return { written, counted: isYear ? written : before.counted + 1, meant, jumps: before.jumps + (follows ? 0 : 1) };
}

/** An item that begins with two blank lines stays empty, though its list goes on: no indentation is now enough. */
const endEmptyItem = (containers: readonly Container[]): Container[] =>
  containers.map((item, depth) =>
    item === 'quote' || depth < containers.length - 1 ? item : { ...item, width: Infinity },
  );

/** The leaf that begins here, unless it is a paragraph. */
function beginLeaf(cursor: Cursor, offset: number): Leaf | undefined {
  if (cursor.indent >= 4 && !cursor.atEnd) return leafOf('indented', offset, '', [], cursor.margin);
  switch (cursor.char) {
    case '#': {
      const mark = cursor.match(syntax.HEADING);
      return mark === undefined ? undefined : leafOf('heading', offset, mark);
    }
    case '`':
    case '~': {
      const mark = cursor.match(syntax.FENCE_START);
      return mark === undefined
        ? undefined
        : leafOf('fence', offset, mark, [cursor.text.slice(cursor.at)], cursor.indent);
    }
    case '-':
    case '*':
    case '_':
      return cursor.isAtRule ? leafOf('rule', offset) : undefined;
    default:
      return undefined;
  }
}

function topLevelRank(container: Container | undefined, previous: Line): Rank {
  const before = previous.containers[0];
  if (typeof container !== 'object' || typeof before !== 'object' || container.list !== before.list) return Rank.block;
  return previous.kind === 'blank' ? Rank.paragraph : Rank.item;
}

function lineOf(
  { text, margin, at }: Cursor,
  offset: number,
  containers: readonly Container[],
  kept: number,
  kind: LineKind,
  leaf: Leaf,
  rank: Rank,
  lazy = false,
): Line {
  return { text, offset, containers, kept, margin, at, lazy, inFormula: false, fragment: false, kind, leaf, rank };
}
