import type { RenderContext } from '../model/channel.js';
import { codeOf, contentOf, isBlank } from '../markdown/parse/line.js';
import type { Line } from '../markdown/parse/line.js';
import { styled, writeInline } from './inline.js';
import type { Page } from './page.js';
import { prefixesOf } from './prefixes.js';
import { alignTable, readTable, writeAsBullets, writeAsGfm } from './table.js';

const RULE = '─'.repeat(12);
const TASK = /^\[([ xX])\][ \t]+(?=\S)/;
const LANGUAGE = /^[`~]+\s*([\w+#.-]{1,40})(?=[\s:{,]|$)/;

/** Writes a paragraph, heading, rule, table or code block, after the markers of its quotes and list items. */
export function writeLeaf(page: Page, first: Line, lines: readonly Line[], context: RenderContext): void {
  const { kind, mark, head } = first.leaf;
  if (kind === 'fence' || kind === 'indented') writeCode(page, first, codeIn(lines), LANGUAGE.exec(head[0] ?? '')?.[1]);
  else if (kind === 'table') writeTable(page, first, lines, context);
  else if (kind === 'rule') writeRule(page, first);
  else if (mark !== '') writeHeading(page, first, lines);
  else writeParagraph(page, first, textIn(lines));
  page.endLine();
}

function beginText(page: Page, first: Line, task?: string): void {
  const { marker, indent } = prefixesOf(first, page.dialect, task);
  page.layout(first.kind === 'marker' ? marker.trimEnd() : marker);
  page.indent = indent;
}

function textIn(lines: readonly Line[]): string {
  let text = '';
  for (const line of lines) {
    if (line.kind !== 'underline') text += (text === '' ? '' : '\n') + contentOf(line).trimEnd();
  }
  return text;
}

/** Without the blank lines at either end. */
function codeIn(lines: readonly Line[]): string {
  const code: string[] = [];
  for (const line of lines) {
    const isFence = line.kind === 'fenceStart' || line.kind === 'fenceEnd';
    if (!isFence && (code.length > 0 || !isBlank(line))) code.push(codeOf(line));
  }
  return code.join('\n').trimEnd();
}

function writeParagraph(page: Page, first: Line, text: string): void {
  const { kept, containers } = first;
  const task =
    kept < containers.length && text.startsWith('[') && containers.at(-1) !== 'quote' ? TASK.exec(text) : null;
  beginText(page, first, task?.[1]);
  writeInline(page, task ? text.slice(task[0].length) : text);
}

function writeHeading(page: Page, first: Line, lines: readonly Line[]): void {
  const { leaf, containers } = first;
  const { headingLevels = 0, gfm } = page.dialect;
  const isAtx = leaf.kind === 'heading';
  const level = isAtx ? leaf.mark.length : leaf.mark.startsWith('=') ? 1 : 2;
  const source = textIn(lines);
  const text = isAtx
    ? source
        .slice(level)
        .replace(/[ \t]#+$/, '')
        .trim()
    : source;
  const isNative = level <= headingLevels && lines.length <= 2 && (gfm || containers.every((one) => one === 'quote'));
  beginText(page, first);
  if (!isNative || text === '') return styled(page, 'bold', () => writeInline(page, text));
  page.layout(`${'#'.repeat(level)} `);
  writeInline(page, text, ' ');
}

function writeRule(page: Page, first: Line): void {
  beginText(page, first);
  // Dashes would underline a line of text above, or join the bullet before them.
  page.layout(page.dialect.gfm ? '***' : RULE);
}

function writeTable(page: Page, first: Line, lines: readonly Line[], { tables }: RenderContext): void {
  const { gfm } = page.dialect;
  const table = readTable(lines);
  const aligned = gfm ? undefined : alignTable(table, tables);
  if (aligned !== undefined) return writeCode(page, first, aligned);
  beginText(page, first);
  (gfm ? writeAsGfm : writeAsBullets)(page, table);
}

function writeCode(page: Page, first: Line, code: string, language = ''): void {
  const { dialect } = page;
  const { marker, indent, margin } = prefixesOf(first, dialect);
  // Elsewhere indentation would become part of the code, so an item's marker gets a line of its own.
  if (dialect.gfm) page.layout(marker);
  else page.layout(marker === indent ? margin : `${marker.trimEnd()}\n${margin}`);
  page.indent = dialect.gfm ? indent : margin;
  if (code !== '') page.block(dialect.codeBlock?.(code, language) ?? { text: code });
}
