import { beginParagraph, contentOf, GLANCE } from '../parse/line.js';
import type { NextLine } from '../parse/lineHooks.js';
import { beginTable } from '../parse/scanLine.js';
import { cellsOf, isDelimiterFor, mayBeHeader } from '../parse/table.js';
import type { Rule } from './rule.js';

const DELIMITER = /(?!-[ \t])[-|:][-|│: \t]+$/y;

/** Models that write Chinese or Japanese slip into the box-drawing bar. It parts cells only in a row that would lack some. */
const withPipes = (row: string, columns: number): string =>
  row.includes('│') && cellsOf(row).length < columns ? row.replaceAll('│', '|') : row;

const continueAsTable: NextLine = (cursor, offset, previous, kept) => {
  const delimiter =
    cursor.char === '*' || (cursor.char === '-' && cursor.isSpaced)
      ? undefined
      : cursor.match(DELIMITER)?.replaceAll('│', '|');
  if (!delimiter || previous.fragment) return undefined;
  const header = contentOf(previous);
  if (!mayBeHeader(header)) return undefined;

  const { containers } = previous;
  const beginsWithPipe = header[0] === '|';
  const isPlaced =
    kept === containers.length
      ? beginsWithPipe || !previous.lazy
      : previous.kept === containers.length && !containers.includes('quote') && (beginsWithPipe || previous.lazy);
  // A row that can only be a delimiter row need not have the right cells.
  const isSure = (beginsWithPipe ? /\|.*--|--.*\|/ : /--.*\|.*\|/).test(delimiter.slice(0, GLANCE));
  if (!isPlaced || !(isSure || ((beginsWithPipe || delimiter.includes('|')) && isDelimiterFor(header, delimiter))))
    return undefined;
  const head = [withPipes(header, cellsOf(delimiter).length), delimiter];
  return beginTable(cursor, offset, previous, head, containers.slice(0, kept));
};

/** A table may have a wrong delimiter row, be indented anyhow, or stand left of a list item's text. */
export const looseTable: Rule = {
  example: '| a | b |\n|---|\n| 1 | 2 |',
  nearMiss: 'a | b\n---',
  markUnderText: continueAsTable,
  inParagraph(line, _previous, { char }, kept) {
    if (char === '|' && kept < line.containers.length) beginParagraph(line, line.containers.slice(0, kept));
  },
  row: withPipes,
};
