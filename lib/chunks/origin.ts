import * as O from 'fp-ts/lib/Option.js';
import { defineChannel } from '../model/channel.js';
import { chunkText } from './chunkText.js';
import { entitiesWithin, isVisible } from '../model/content.js';
import { graphemeBreaks, lineBreaks, sentenceBreaks, wordBreaks } from '../markdown/split/textBreaks.js';
import { WORD_JOINER } from '../render/dialect.js';
import type { OriginOf } from '../model/origin.js';
import type { Draft, Message } from '../model/messages.js';

/** A platform that refuses less than this as too long means something else. */
const SHORTEST_TO_HALVE = 64;

/** The message with no entities. Links are spelt out, and words that only code kept from pinging are broken up. */
export function withoutEntities({ text, entities = [] }: Message): Message {
  let plain = text;
  for (const { type, offset, length, url } of entities.toSorted((a, b) => b.offset - a.offset)) {
    const covered = plain.slice(offset, offset + length);
    const isCode = type === 'code' || type === 'pre';
    if (url === undefined && !isCode) continue;
    const shown = covered.replace(/(?<![\w/])[@/](?=\w)/g, `$&${WORD_JOINER}`) + (url === undefined ? '' : ` (${url})`);
    plain = plain.slice(0, offset) + shown + plain.slice(offset + length);
  }
  return { type: 'message', text: plain };
}

/** Smaller messages in place of one that the platform found too long. It is rendered already, and stays as it is. */
export function halve(message: Message): O.Option<Message[]> {
  const { text, entities } = message;
  if (text.length < SHORTEST_TO_HALVE) return O.none;
  const most = Math.ceil(text.length * 0.6);
  // Where code and tables are marked in the text, they must be closed and opened again.
  if (!entities && /^[ >]*(?:```|\|)/m.test(text))
    return O.some(chunkText(text, defineChannel({ id: 'half', textChunkLimit: most })));

  const breaks = [lineBreaks, sentenceBreaks, wordBreaks, graphemeBreaks].map(
    (find) => O.toUndefined(find(text)(most)) ?? 0,
  );
  const at = breaks.find((index) => index >= text.length / 4) ?? 0;
  return at === 0 ? O.none : O.some([slice(message, 0, at), slice(message, at, text.length)].filter(isVisible));
}

function slice({ text, entities = [] }: Message, start: number, end: number): Message {
  const part = text.slice(start, end).trimEnd();
  const inside = entitiesWithin(entities, start, part.length);
  return { type: 'message', text: part, ...(inside.length > 0 && { entities: inside }) };
}

/** The start of a draft that later drafts are likely to keep: not its last word or row, nor the marks that close it. */
export function settledPart({ text, status }: Draft): string {
  if (status) return '';
  const open = text.replace(/\n[ >]*`{3,}$/, '');
  const lineStart = open.lastIndexOf('\n') + 1;
  if (/^[ >]*\|/.test(open.slice(lineStart))) return open.slice(0, lineStart).trimEnd();
  let end = open.length;
  while (end > 0 && !/[\s、。，！？]/.test(open.charAt(end - 1))) end -= 1;
  return open.slice(0, end).trimEnd();
}

export const originOf: OriginOf = (update) => ({
  markdown: () => update.text,
  smaller: () => O.toUndefined(halve({ ...update, type: 'message' })) ?? [],
  plain: () => withoutEntities({ ...update, type: 'message' }),
  settled: () => settledPart({ ...update, type: 'draft' }),
});
