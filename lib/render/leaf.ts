import type { RenderContext } from '../channel.js';
import { codeOf, contentOf } from '../markdown/line.js';
import type { Line } from '../markdown/line.js';
import { styled, writeInline } from './inline.js';
import type { Page } from './page.js';
import { prefixesOf } from './prefixes.js';
import { alignTable, readTable, writeAsBullets, writeAsGfm } from './table.js';

const RULE = '─'.repeat(12);
const TASK = /^\[([ xX])\][ \t]+(?=\S)/;

/** Writes a paragraph, heading, rule, table or code block, after the markers of its quotes and list items. */
export function writeLeaf(page: Page, first: Line, lines: readonly Line[], { tables }: RenderContext): void {
  const { dialect } = page;
  const { leaf } = first;
  const beginText = (task?: string): void => {
    const { marker, indent } = prefixesOf(first, dialect, task);
    page.layout(first.kind === 'marker' ? marker.trimEnd() : marker);
    page.indent = indent;
  };
  const writeCode = (code: string, language: string): void => {
    const { marker, indent, margin } = prefixesOf(first, dialect);
    // Elsewhere indentation would become part of the code, so an item's marker gets a line of its own.
    if (dialect.gfm) page.layout(marker);
    else page.layout(marker === indent ? margin : `${marker.trimEnd()}\n${margin}`);
    page.indent = dialect.gfm ? indent : margin;
    if (code.trim() !== '') page.block(dialect.codeBlock?.(code, language) ?? { text: code });
  };

  if (leaf.kind === 'fence' || leaf.kind === 'indented') {
    const code = lines.filter(({ kind }) => kind === 'code' || kind === 'blank').map(codeOf);
    const [language = ''] =
      /^[\w+#.-]{1,40}(?=[\s:{,]|$)/.exec(leaf.head[0]?.slice(leaf.mark.length).trim() ?? '') ?? [];
    writeCode(
      code
        .slice(code.findIndex((line) => line.trim() !== ''))
        .join('\n')
        .trimEnd(),
      language,
    );
  } else if (leaf.kind === 'table') {
    const table = readTable(lines);
    const aligned = dialect.gfm ? undefined : alignTable(table, tables);
    if (aligned !== undefined) return writeCode(aligned, '');
    beginText();
    (dialect.gfm ? writeAsGfm : writeAsBullets)(page, table);
  } else if (leaf.kind === 'rule') {
    beginText();
    // Dashes would underline a line of text above, or join the bullet before them.
    page.layout(dialect.gfm ? '***' : RULE);
  } else if (leaf.mark !== '') {
    beginText();
    writeHeading(page, first, lines);
  } else {
    const text = textOf(lines);
    const task = first.kept < first.containers.length && first.containers.at(-1) !== 'quote' ? TASK.exec(text) : null;
    beginText(task?.[1]);
    writeInline(page, task ? text.slice(task[0].length) : text);
  }
  page.endLine();
}

function textOf(lines: readonly Line[]): string {
  let text = '';
  for (const line of lines) {
    if (line.kind !== 'underline') text += (text === '' ? '' : '\n') + contentOf(line).trimEnd();
  }
  return text;
}

function writeHeading(page: Page, { leaf, containers }: Line, lines: readonly Line[]): void {
  const { headingLevels = 0, gfm } = page.dialect;
  const isAtx = leaf.kind === 'heading';
  const level = isAtx ? leaf.mark.length : leaf.mark.startsWith('=') ? 1 : 2;
  const text = isAtx
    ? textOf(lines)
        .slice(level)
        .replace(/[ \t]#+$/, '')
        .trim()
    : textOf(lines);
  const isNative = level <= headingLevels && lines.length <= 2 && (gfm || containers.every((one) => one === 'quote'));
  if (!isNative || text === '') return styled(page, 'bold', () => writeInline(page, text));
  page.layout(`${'#'.repeat(level)} `);
  writeInline(page, text, ' ');
}
