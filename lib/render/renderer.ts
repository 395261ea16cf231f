import type { Channel, RenderContext } from '../model/channel.js';
import { entitiesWithin } from '../model/content.js';
import { continuesLeaf, endOf } from '../markdown/parse/line.js';
import type { Line } from '../markdown/parse/line.js';
import { NO_LINE, scanLine } from '../markdown/parse/scanLine.js';
import type { Content, Entity } from '../model/messages.js';
import { cleanText } from './cleanText.js';
import type { Dialect } from './dialect.js';
import { writeLeaf } from './leaf.js';
import { Page } from './page.js';
import { prefixesOf } from './prefixes.js';

/** The state before a top-level block or item. It holds for any text that shares its first `length` characters. */
interface Checkpoint {
  readonly length: number;
  readonly previous: Line;
  readonly textLength: number;
  readonly entityCount: number;
}

/** The last rendering of a text. Drafts and trial cuts differ from it only near the end, so only that is redrawn. */
interface Memory {
  readonly markdown: string;
  readonly text: string;
  readonly entities: readonly Entity[];
  readonly checkpoints: Checkpoint[];
}

const START: Checkpoint = { length: 0, previous: NO_LINE, textLength: 0, entityCount: 0 };

/** A reply such as `>` or `*` is meant as text, though it reads as an empty block. */
const LONE_MARK = /^[>#*+-]{1,2}$/;

/** Makes a channel's `render` from its dialect. */
export function rendererFor(dialect: Dialect): Channel['render'] {
  return (source, context) => {
    if (LONE_MARK.test(source)) return asText(source, dialect);
    const memory = (context.cache?.get(dialect) as Memory | undefined) ?? {
      markdown: '',
      text: '',
      entities: [],
      checkpoints: [],
    };
    const { checkpoints } = memory;
    const holds = ({ length }: Checkpoint): boolean => source.slice(0, length) === memory.markdown.slice(0, length);
    checkpoints.length = checkpoints.findLastIndex(holds) + 1;
    const { previous, textLength, entityCount } = checkpoints.pop() ?? START;

    const from = endOf(previous) + 1;
    const rest = cleanText(from === 0 ? source : detached(source.slice(from)));
    const page = new Page(dialect, memory.text.slice(0, textLength), memory.entities.slice(0, entityCount));
    // Cleaning that changes the length leaves offsets that are no longer the source's.
    writeLines(page, scan(rest, previous), previous, context, from + rest.length === source.length ? checkpoints : []);
    context.cache?.set(dialect, { markdown: source, text: page.text, entities: page.entities, checkpoints });

    return finished(page);
  };
}

/** A slice keeps its whole string alive, so the lines and links that are remembered would each hold an old draft. */
const detached = (slice: string): string => ` ${slice}`.slice(1);

function scan(text: string, before: Line): Line[] {
  const lines: Line[] = [];
  let previous = before;
  for (let from = 0; from <= text.length; from += previous.text.length + 1) {
    const end = text.indexOf('\n', from);
    previous = scanLine(text.slice(from, end < 0 ? undefined : end), endOf(previous) + 1, previous);
    lines.push(previous);
  }
  return lines;
}

function writeLines(page: Page, lines: Line[], before: Line, context: RenderContext, checkpoints: Checkpoint[]): void {
  const { dialect } = page;
  let quote: ReturnType<Page['begin']> | undefined;
  let previous = before;

  for (let index = 0, first = lines[0]; first; first = lines[index]) {
    let next = index + 1;
    if (first.kind !== 'blank') {
      while (continuesLeaf(first.leaf, lines[next])) next += 1;
      const quotedFrom = first.containers.indexOf('quote');
      if (quote && (quotedFrom < 0 || quotedFrom >= first.kept)) {
        page.finish(quote);
        quote = undefined;
      }
      // The line after it could still make this one a table's header.
      const settledBy = lines[index + 1];
      if (first.kept === 0 && settledBy && index + 2 < lines.length) {
        checkpoints.push({
          length: endOf(settledBy) + 1,
          previous,
          textLength: page.text.length,
          entityCount: page.entities.length,
        });
      }
      if (page.text !== '') page.layout(separator(previous, first, dialect));
      if (typeof dialect.quote === 'object' && quotedFrom >= 0) quote ??= page.begin(dialect.quote);
      // The gap between two messages already does the work of a rule at the top of one.
      const isSpare = first.kind === 'rule' && page.text === '' && first.containers.length === 0 && next < lines.length;
      if (!isSpare) writeLeaf(page, first, lines.slice(index, next), context);
    }
    previous = lines[next - 1] ?? first;
    index = next;
  }
  if (quote) page.finish(quote);
}

/** A blank line where the source has one, and around a table, which may be written as several paragraphs. */
function separator(previous: Line, line: Line, dialect: Dialect): string {
  if (previous.kind !== 'blank' && previous.leaf.kind !== 'table' && line.kind !== 'header') return '\n';
  if (line.kept === 0) return '\n\n';
  const { indent } = prefixesOf({ containers: line.containers.slice(0, line.kept), kept: line.kept }, dialect);
  // A lone `>` is text on Discord and WhatsApp, so there the space after it stays.
  return `\n${dialect.quote === 'flat' && indent.includes('>') ? '> ' : indent.trimEnd()}\n`;
}

function finished({ text, entities }: Page): Content {
  const trimmed = text.trimEnd();
  if (entities.length === 0) return { text: trimmed };
  if (trimmed.length === text.length) return { text, entities };
  return { text: trimmed, entities: entitiesWithin(entities, 0, trimmed.length) };
}

function asText(source: string, dialect: Dialect): Content {
  const page = new Page(dialect);
  page.plain(source);
  return { text: page.text };
}
