import * as syntax from './blockSyntax.js';
import { endEmptyItem, isIndentedAsCode, NO_CONTAINERS, openContainers, passContainers } from './containers.js';
import { Cursor } from './cursor.js';
import { beginBlock, contentOf, isFenced, leafOf, lineAfter, lineOf, Rank } from './line.js';
import type { Container, Leaf, Line, LineKind } from './line.js';
import { nextLineHooks, type LineRules, type NextLine } from './lineHooks.js';
import { isDelimiterFor, mayBeHeader } from './table.js';

/** Stands before the first line. */
export const NO_LINE: Line = lineOf(new Cursor(''), -1, NO_CONTAINERS, 0, 'blank', leafOf('rule', -1), Rank.never);

/**
 * Reads one line, given the line before it, which holds all the state there is. As in CommonMark, a line first goes on
 * with the containers that are open, may then open new ones, and what remains belongs to a leaf.
 *
 * A table's delimiter row also changes `previous`, which only then turns out to be a header.
 */
export function scanLine(text: string, offset: number, previous: Line, rules: LineRules): Line {
  const cursor = new Cursor(text);
  const open = previous.containers;
  // Half of all lines are one of these two, which no `nextLine` hook is asked about.
  if (open.length === 0 && isFenced(previous)) return continueFence(cursor, offset, previous, rules);
  if (open.length === 0 && cursor.atEnd && previous.openFor === 0)
    return lineAfter(previous, cursor, offset, 'blank', Rank.never);

  const kept = passContainers(cursor, open, rules);
  const inside = kept === open.length;
  const hooks = nextLineHooks(rules, previous);
  const continued =
    (hooks && firstTaken(hooks, cursor, offset, previous, kept, rules)) ??
    (previous.kind === 'text' && isMark(cursor.char)
      ? firstTaken(rules.markUnderText, cursor, offset, previous, kept, rules)
      : undefined) ??
    (inside ? continueLeaf(cursor, offset, previous, rules) : undefined);
  if (continued) return continued;

  const containers = openContainers(cursor, previous, kept, rules);
  const opened = containers.length > kept;
  if (cursor.atEnd && !opened) {
    const still = inside && previous.kind === 'marker' ? endEmptyItem(containers) : containers;
    return lineOf(cursor, offset, still, kept, 'blank', previous.leaf, Rank.never);
  }

  const leaf = beginLeaf(cursor, offset, rules);
  if (!opened && previous.kind === 'text' && (leaf === undefined || leaf.kind === 'indented')) {
    const lazy = !inside || cursor.indent >= syntax.CODE_INDENT;
    const line = lineOf(cursor, offset, open, open.length, 'text', previous.leaf, Rank.line, lazy);
    for (const hook of rules.inParagraph) hook(line, previous, cursor, kept);
    return line;
  }
  if (!opened && inside && leaf === undefined && (previous.kind === 'delimiter' || previous.kind === 'row')) {
    const rank = previous.kind === 'row' ? Rank.line : Rank.never;
    return lineOf(cursor, offset, open, kept, 'row', previous.leaf, rank);
  }

  const rank = kept > 0 ? Rank.nested : topLevelRank(containers[0], previous);
  const kind = cursor.atEnd ? 'marker' : leaf ? FIRST_LINE[leaf.kind] : 'text';
  return lineOf(cursor, offset, containers, kept, kind, leaf ?? leafOf('paragraph', offset), rank);
}

const isMark = (char: string): boolean =>
  char === '-' || char === '*' || char === '|' || char === '+' || char === '=' || char === ':';

function firstTaken(
  hooks: readonly NextLine[],
  cursor: Cursor,
  offset: number,
  previous: Line,
  kept: number,
  rules: LineRules,
): Line | undefined {
  for (const hook of hooks) {
    const taken = hook(cursor, offset, previous, kept, rules);
    if (taken) return taken;
  }
  return undefined;
}

const FIRST_LINE: Record<Leaf['kind'], LineKind> = {
  paragraph: 'text',
  heading: 'heading',
  rule: 'rule',
  fence: 'fenceStart',
  indented: 'code',
  unfenced: 'code',
  table: 'header',
};

/** The lines that the leaf before them claims first: code, and what turns a paragraph into a table or a heading. */
function continueLeaf(cursor: Cursor, offset: number, previous: Line, rules: LineRules): Line | undefined {
  const { leaf } = previous;
  if (isFenced(previous)) return continueFence(cursor, offset, previous, rules);
  if (cursor.atEnd) return undefined;
  if (cursor.indent >= syntax.CODE_INDENT)
    return leaf.kind === 'indented' && leaf.indent === cursor.margin
      ? lineAfter(previous, cursor, offset, 'code', Rank.line)
      : undefined;
  if (previous.kind !== 'text' || cursor.char === '*' || !isMark(cursor.char)) return undefined;
  return continueAsHeading(cursor, offset, previous) ?? continueAsTable(cursor, offset, previous);
}

function continueAsHeading(cursor: Cursor, offset: number, previous: Line): Line | undefined {
  const underline = cursor.match(syntax.UNDERLINE);
  if (!underline) return undefined;
  previous.leaf.mark = underline.slice(0, 3);
  return lineAfter(previous, cursor, offset, 'underline', Rank.never);
}

export function continueFence(cursor: Cursor, offset: number, previous: Line, rules: LineRules): Line {
  const { mark, indent } = previous.leaf;
  const line = lineAfter(previous, cursor, offset, 'code', previous.kind === 'code' ? Rank.line : Rank.never);
  line.lazy = previous.lazy;
  const isLikeFence = (cursor.char === '`' || cursor.char === '~') && cursor.char === mark[0];
  // A rule may let a fence open further in than CommonMark does, and its closer then stands as far in.
  const mayClose = isLikeFence && cursor.indent < syntax.CODE_INDENT + (indent < syntax.CODE_INDENT ? 0 : indent);
  if (mayClose && isCloser(contentOf(line), mark)) endFence(line);
  if (mayClose || previous.nesting > 0) for (const hook of rules.inFence) hook(line, previous);
  return line;
}

export const isCloser = (content: string, mark: string): boolean =>
  content.startsWith(mark) && syntax.FENCE_END.test(content);

export function endFence(line: Line): void {
  line.kind = 'fenceEnd';
  line.rank = Rank.never;
  line.lazy = false;
}

function continueAsTable(cursor: Cursor, offset: number, previous: Line): Line | undefined {
  const delimiter = previous.fragment || previous.lazy ? undefined : cursor.match(syntax.TABLE_DELIMITER);
  if (!delimiter) return undefined;
  const header = contentOf(previous);
  if (!mayBeHeader(header) || !isDelimiterFor(header, delimiter)) return undefined;
  return beginTable(cursor, offset, previous, [header, delimiter], previous.containers);
}

/** Makes a header of the line before, and returns the delimiter row. */
export function beginTable(
  cursor: Cursor,
  offset: number,
  previous: Line,
  head: readonly string[],
  containers: readonly Container[],
): Line {
  beginBlock(previous, 'header', leafOf('table', previous.offset, '', head.map(unpad)), containers);
  return lineAfter(previous, cursor, offset, 'delimiter', Rank.never);
}

/** Some models pad a header to the width of its longest cell, which would leave no room for rows. */
const unpad = (row: string): string => row.replace(/ {31,}|-{31,}/g, (run) => run.slice(0, 3));

/** The leaf that begins here, unless it is a paragraph. */
function beginLeaf(cursor: Cursor, offset: number, rules: LineRules): Leaf | undefined {
  if (isIndentedAsCode(cursor, rules)) return leafOf('indented', offset, '', [], cursor.margin);
  switch (cursor.char) {
    case '#': {
      const mark = cursor.match(rules.markers.heading);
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
