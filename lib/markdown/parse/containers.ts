/** The quotes and list items that a line goes on with, and those that it opens. */
import { codeAt, lastCodeOf, lengthOf } from '../../support/fastStrings.js';
import { CODE_INDENT } from './blockSyntax.js';
import type { Cursor } from './cursor.js';
import { endOf, MAX_DEPTH, type Container, type Item, type Line, type Numbers } from './line.js';
import type { LineRules } from './lineHooks.js';

export const NO_CONTAINERS: readonly Container[] = [];

const ZERO = 0x30;
const NINE = 0x39;

/** Passes the markers and indentation of the open containers, and returns how many go on. */
export function passContainers(cursor: Cursor, open: readonly Container[], rules: LineRules): number {
  let kept = 0;
  for (; kept < open.length; kept += 1) {
    const container = open[kept] as Container;
    if (typeof container === 'string') {
      if (!isAtQuote(cursor, rules)) break;
      cursor.enterQuote();
    } else {
      if (cursor.indent < container.width && !cursor.atEnd && !staysInItem(cursor, container, rules)) break;
      cursor.margin += container.width;
    }
  }
  return kept;
}

const staysInItem = (cursor: Cursor, item: Item, rules: LineRules): boolean =>
  cursor.indent > 0 && rules.staysInItem.some((hook) => hook(cursor, item));

const isAtQuote = (cursor: Cursor, { isNoQuote }: LineRules): boolean =>
  cursor.char === '>' && cursor.indent < CODE_INDENT && !isNoQuote.some((hook) => hook(cursor));

export function isIndentedAsCode(cursor: Cursor, rules: LineRules): boolean {
  if (cursor.indent < CODE_INDENT || cursor.atEnd) return false;
  for (const hook of rules.ignoresIndent) if (hook(cursor, rules.markers)) return false;
  return true;
}

export function openContainers(cursor: Cursor, previous: Line, kept: number, rules: LineRules): readonly Container[] {
  const open = previous.containers;
  const inParagraph = kept === open.length && previous.kind === 'text';
  let containers = kept === open.length ? open : kept === 0 ? NO_CONTAINERS : open.slice(0, kept);
  while (containers.length < MAX_DEPTH && mayBeMarker(cursor)) {
    if (isAtQuote(cursor, rules)) {
      cursor.enterQuote();
      containers = added(containers, 'quote');
      continue;
    }
    const first = containers.length === kept;
    const { indent } = cursor;
    const marker = cursor.match(rules.markers.item);
    if (!marker || cursor.isAtRule || isIndentedAsCode(cursor, rules)) break;
    if (first && inParagraph && !interrupts(cursor, rules)) break;
    const id = endOf(previous) * MAX_DEPTH + containers.length;
    const item = itemOf(id, marker, indent, cursor.enterItem(marker), first ? open[kept] : undefined, rules);
    containers = added(containers, item);
  }
  return containers;
}

const interrupts = (cursor: Cursor, rules: LineRules): boolean =>
  cursor.sees(rules.markers.interruptingItem) || rules.interrupts.some((hook) => hook(cursor));

const added = (containers: readonly Container[], container: Container): Container[] =>
  containers.length === 0 ? [container] : [...containers, container];

function mayBeMarker({ char, text, at }: Cursor): boolean {
  if (char === '') return false;
  const code = codeAt(char, 0);
  // A line that begins in bold is far more common than a bullet with an asterisk.
  if (char === '*') return codeAt(text, at + 1) !== code;
  return char === '>' || char === '-' || char === '+' || char === '•' || (code >= ZERO && code <= NINE);
}

function itemOf(
  id: number,
  marker: string,
  indent: number,
  width: number,
  before: Container | undefined,
  rules: LineRules,
): Item {
  const delimiter = String.fromCharCode(lastCodeOf(marker));
  const sibling = typeof before === 'object' && before.list.delimiter === delimiter ? before : undefined;
  const numbers = lengthOf(marker) > 1 ? numbersOf(Number.parseInt(marker, 10), sibling?.numbers, rules) : undefined;
  return { id, list: sibling?.list ?? { id, delimiter }, numbers, width, indent };
}

function numbersOf(written: number, before: Numbers | undefined, { keepsNumber }: LineRules): Numbers {
  const follows = before !== undefined && !keepsNumber.some((hook) => hook(written, before));
  return { written, meant: follows ? before.meant + 1 : written };
}

/** `Infinity` would make V8 store the margin of every line as a fraction. */
const UNREACHABLE_WIDTH = 2 ** 25;

/** An item that begins with two blank lines stays empty, though its list goes on: no indentation is now enough. */
export const endEmptyItem = (containers: readonly Container[]): Container[] =>
  containers.map((item, depth) =>
    item === 'quote' || depth < containers.length - 1 ? item : { ...item, width: UNREACHABLE_WIDTH },
  );
