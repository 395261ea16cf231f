import * as syntax from './blockSyntax.js';
import { endEmptyItem, NO_CONTAINERS, openContainers, passContainers } from './containers.js';
import { Cursor } from './cursor.js';
import { continueFormula } from './displayFormula.js';
import { beginBlock, contentOf, isFenced, leafOf, lineAfter, lineOf, Rank } from './line.js';
import type { Container, Leaf, Line, LineKind } from './line.js';
import { opensInnerFence } from './looseFence.js';
import { beginsTable, headOf } from './table.js';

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
  // Half of all lines are one of these two, which no other rule concerns.
  if (open.length === 0 && isFenced(previous)) return continueFence(cursor, offset, previous);
  if (open.length === 0 && cursor.atEnd && previous.openFor === 0)
    return lineAfter(previous, cursor, offset, 'blank', Rank.never);

  const kept = passContainers(cursor, open);
  const inside = kept === open.length;

  const inFormula = previous.openFor > 0 && previous.leaf.kind === 'paragraph';
  const continued =
    (inFormula ? continueFormula(cursor, offset, previous, inside) : undefined) ??
    (previous.kind === 'text' ? continueAsTable(cursor, offset, previous, kept) : undefined) ??
    (inside ? continueLeaf(cursor, offset, previous) : continueOutdented(cursor, offset, previous));
  if (continued) return continued;

  const containers = openContainers(cursor, previous, kept);
  const opened = containers.length > kept;
  if (cursor.atEnd && !opened) {
    const still = inside && previous.kind === 'marker' ? endEmptyItem(containers) : containers;
    return lineOf(cursor, offset, still, kept, 'blank', previous.leaf, Rank.never);
  }

  const leaf = beginLeaf(cursor, offset);
  const mayBeHeader = !inside && cursor.char === '|';
  if (
    !opened &&
    previous.kind === 'text' &&
    !mayBeHeader &&
    (leaf === undefined || cursor.indent >= syntax.CODE_INDENT)
  ) {
    const lazy = !inside || cursor.indent >= syntax.CODE_INDENT;
    // A key and what is indented under it may yet turn out to be code.
    const nests =
      cursor.at > previous.at && previous.offset === previous.leaf.start && /[:>[]/.test(previous.text.slice(-1));
    return lineOf(cursor, offset, open, open.length, 'text', previous.leaf, nests ? Rank.never : Rank.line, lazy);
  }
  if (!opened && inside && leaf === undefined && (previous.kind === 'delimiter' || previous.kind === 'row')) {
    const rank = previous.kind === 'row' ? Rank.line : Rank.never;
    return lineOf(cursor, offset, open, kept, 'row', previous.leaf, rank);
  }

  const rank = kept > 0 ? Rank.nested : topLevelRank(containers[0], previous);
  const kind = cursor.atEnd ? 'marker' : leaf ? FIRST_LINE[leaf.kind] : 'text';
  return lineOf(cursor, offset, containers, kept, kind, leaf ?? leafOf('paragraph', offset), rank);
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

/** The lines that the leaf before them claims first: code, and the underline that turns a paragraph into a heading. */
function continueLeaf(cursor: Cursor, offset: number, previous: Line): Line | undefined {
  const { leaf } = previous;
  if (isFenced(previous)) return continueFence(cursor, offset, previous);
  if (cursor.atEnd) return undefined;
  if (cursor.indent >= syntax.CODE_INDENT)
    return leaf.kind === 'indented' && leaf.indent === cursor.margin
      ? lineAfter(previous, cursor, offset, 'code', Rank.line)
      : undefined;
  if (previous.kind !== 'text' || (cursor.char !== '-' && cursor.char !== '=')) return undefined;
  const underline = cursor.match(syntax.UNDERLINE);
  if (!underline) return undefined;
  leaf.mark = underline.slice(0, 3);
  return lineAfter(previous, cursor, offset, 'underline', Rank.never);
}

/** A fence in a list item goes on though its lines lack the item's indentation, until prose or markup begins. */
function continueOutdented(cursor: Cursor, offset: number, previous: Line): Line | undefined {
  if (!isFenced(previous) || previous.containers.includes('quote')) return undefined;
  const isCode = previous.lazy || (previous.kind === 'fenceStart' && cursor.match(syntax.FIRST_CODE) !== undefined);
  if (!isCode && cursor.match(syntax.AFTER_OPEN_FENCE) !== undefined) return undefined;
  cursor.margin = Math.max(previous.margin, cursor.margin);
  const line = continueFence(cursor, offset, previous);
  line.lazy ||= previous.kind === 'fenceStart' && line.kind === 'code';
  return line;
}

function continueFence(cursor: Cursor, offset: number, previous: Line): Line {
  const { leaf } = previous;
  const wasCloser = previous.nesting > 0 && isCloser(contentOf(previous), leaf);
  let nesting = previous.nesting - (wasCloser ? 1 : 0);
  if (
    (cursor.char === '`' || cursor.char === '~') &&
    cursor.char === leaf.mark[0] &&
    (cursor.indent < syntax.CODE_INDENT || nesting > 0)
  ) {
    const content = cursor.text.slice(cursor.at);
    if (nesting === 0 && isCloser(content, leaf)) return lineAfter(previous, cursor, offset, 'fenceEnd', Rank.never);
    if (opensInnerFence(content, leaf)) nesting += 1;
  }
  const line = lineAfter(previous, cursor, offset, 'code', previous.kind === 'code' ? Rank.line : Rank.never);
  line.nesting = nesting;
  line.lazy = previous.lazy;
  return line;
}

const isCloser = (content: string, { mark }: Leaf): boolean =>
  (content.startsWith(mark) && syntax.FENCE_END.test(content)) || (mark === '```' && content === '``');

/** A delimiter row, which makes a header of the line before. A table may be indented anyhow, or stand left of a list item. */
function continueAsTable(cursor: Cursor, offset: number, previous: Line, kept: number): Line | undefined {
  if ((cursor.char !== '|' && cursor.char !== '-' && cursor.char !== ':') || previous.fragment) return undefined;
  const delimiter = cursor.match(syntax.TABLE_DELIMITER);
  if (!delimiter) return undefined;
  const header = contentOf(previous);
  const { containers } = previous;
  const inside = kept === containers.length;
  const isAligned = inside && !previous.lazy && cursor.indent < syntax.CODE_INDENT;
  const isLoose =
    (header[0] === '|' || (previous.lazy && !inside && cursor.char === '-' && delimiter.includes('|'))) &&
    (inside || (previous.kept === containers.length && !containers.includes('quote')));
  if (!(isAligned || isLoose) || !beginsTable(header, delimiter)) return undefined;
  const head = headOf(header, delimiter).map(unpad);
  const leaf = leafOf('table', previous.offset, '', head);
  beginBlock(previous, 'header', leaf, inside ? containers : containers.slice(0, kept));
  return lineAfter(previous, cursor, offset, 'delimiter', Rank.never);
}

/** Some models pad a header to the width of its longest cell, which would leave no room for rows. */
const unpad = (row: string): string => row.replace(/ {31,}|-{31,}/g, (run) => run.slice(0, 3));

/** The leaf that begins here, unless it is a paragraph. */
function beginLeaf(cursor: Cursor, offset: number): Leaf | undefined {
  if (cursor.indent >= syntax.CODE_INDENT && !cursor.atEnd)
    return cursor.match(syntax.PROSE_MARK) ? undefined : leafOf('indented', offset, '', [], cursor.margin);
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
