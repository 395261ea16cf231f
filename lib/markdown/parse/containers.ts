/** The quotes and list items that a line goes on with, and those that it opens. */
import { codeAt, lastCodeOf, lengthOf } from '../../support/fastStrings.js';
import * as syntax from './blockSyntax.js';
import type { Cursor } from './cursor.js';
import { endOf, isLabel, MAX_DEPTH, type Container, type Item, type Line, type Numbers } from './line.js';

export const NO_CONTAINERS: readonly Container[] = [];

const ZERO = 0x30;
const NINE = 0x39;

/** Passes the markers and indentation of the open containers, and returns how many go on. */
export function passContainers(cursor: Cursor, open: readonly Container[]): number {
  let kept = 0;
  for (; kept < open.length; kept += 1) {
    const container = open[kept] as Container;
    if (typeof container === 'string') {
      if (!cursor.isAtQuote) break;
      cursor.enterQuote();
    } else {
      if (cursor.indent < container.width && !cursor.atEnd && !isShallowSublist(cursor, container)) break;
      cursor.margin += container.width;
    }
  }
  return kept;
}

/** Models indent bullets by two under `1.`, whose content is indented by three. */
const isShallowSublist = (cursor: Cursor, { numbers, width, indent }: Item): boolean =>
  numbers !== undefined &&
  cursor.indent >= Math.max(indent + 2, width - 2) &&
  cursor.match(syntax.BULLET) !== undefined;

export function openContainers(cursor: Cursor, previous: Line, kept: number): readonly Container[] {
  const open = previous.containers;
  const inParagraph = kept === open.length && previous.kind === 'text';
  let containers = kept === open.length ? open : kept === 0 ? NO_CONTAINERS : open.slice(0, kept);
  while (containers.length < MAX_DEPTH && mayBeMarker(cursor)) {
    if (cursor.isAtQuote) {
      cursor.enterQuote();
      containers = added(containers, 'quote');
      continue;
    }
    const first = containers.length === kept;
    const { indent } = cursor;
    const marker = first && inParagraph ? interruptingMarker(cursor, previous) : cursor.match(syntax.LIST_MARKER);
    if (
      !marker ||
      cursor.isAtRule ||
      (indent >= syntax.CODE_INDENT && (!first || cursor.at + marker.length === cursor.text.length))
    )
      break;
    const id = endOf(previous) * MAX_DEPTH + containers.length;
    const item = itemOf(id, marker, indent, cursor.enterItem(marker), first ? open[kept] : undefined);
    containers = added(containers, item);
  }
  return containers;
}

/** Under a label, a list may go on with any number. */
function interruptingMarker(cursor: Cursor, previous: Line): string | undefined {
  const marker = cursor.match(syntax.INTERRUPTING_MARKER);
  return marker ?? (cursor.char !== '*' && isLabel(previous) ? cursor.match(syntax.LATER_NUMBER) : undefined);
}

const added = (containers: readonly Container[], container: Container): Container[] =>
  containers.length === 0 ? [container] : [...containers, container];

function mayBeMarker({ char, text, at }: Cursor): boolean {
  if (char === '') return false;
  const code = codeAt(char, 0);
  // A line that begins in bold is far more common than a bullet with an asterisk.
  if (char === '*') return codeAt(text, at + 1) !== code;
  return char === '>' || char === '-' || char === '+' || char === '•' || (code >= ZERO && code <= NINE);
}

function itemOf(id: number, marker: string, indent: number, width: number, before: Container | undefined): Item {
  const delimiter = String.fromCharCode(lastCodeOf(marker));
  const sibling = typeof before === 'object' && before.list.delimiter === delimiter ? before : undefined;
  const numbers = lengthOf(marker) > 1 ? numbersOf(Number.parseInt(marker, 10), sibling?.numbers) : undefined;
  return { id, list: sibling?.list ?? { id, delimiter }, numbers, width, indent };
}

function numbersOf(written: number, before: Numbers | undefined): Numbers {
  const follows =
    before !== undefined && (written === before.written + 1 || (written === before.written && written <= 1));
  return { written, meant: follows ? before.meant + 1 : written };
}

/** `Infinity` would make V8 store the margin of every line as a fraction. */
const UNREACHABLE_WIDTH = 2 ** 25;

/** An item that begins with two blank lines stays empty, though its list goes on: no indentation is now enough. */
export const endEmptyItem = (containers: readonly Container[]): Container[] =>
  containers.map((item, depth) =>
    item === 'quote' || depth < containers.length - 1 ? item : { ...item, width: UNREACHABLE_WIDTH },
  );
