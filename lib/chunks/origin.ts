import { endOf, type Writable } from '../markdown/parse/line.js';
import { startOf } from '../markdown/write/joinPieces.js';
import type { Piece } from '../markdown/write/piece.js';
import {
  isEqual,
  sameContent,
  type Channel,
  type Content,
  type Origin,
  type Stretch,
  type Update,
} from '../model/index.js';
import type { ChunkSettings } from './options.js';

// Every draft and message passes here, and a spread costs many times as much as an assignment.

export function originFor(content: Content, markdown: string, settings: ChunkSettings, stretch?: Stretch): Origin {
  const { channel, tables, math, reading } = settings;
  const origin: Writable<Origin> = { version: 1, content, markdown, channel: channel.id, tables, math };
  if (reading) origin.reading = reading;
  if (stretch) origin.stretch = stretch;
  return origin;
}

/** A piece as the model wrote it, if it is one of several. One that was sent as plain text does not show that. */
export function stretchOf({ lines, before, after, plain, source }: Piece): Stretch | undefined {
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last || !source || plain || (!before && !after)) return undefined;
  const start = before ? startOf(first) : first.offset;
  const text =
    (start < first.offset ? '\n' : '') + source.text.slice(first.offset - source.offset, endOf(last) - source.offset);
  const stretch: Writable<Stretch> = { start, text: after ? text : text.trimEnd() };
  if (before) stretch.opener = before.opener ?? '';
  if (after) stretch.closer = after.closer ?? '';
  return stretch;
}

/** An update's origin, unless someone has changed the update since, or a later release made it. */
export function originOf(update: Update): Origin | undefined {
  const { origin } = update;
  return origin?.version === 1 && sameContent(update, origin.content) ? origin : undefined;
}

/**
 * A changed update loses its origin, so that no receipt or error holds the text that was changed. It also loses any copy
 * of the old text, such as Matrix's `html`, which the chat would show in place of the new.
 */
export function withoutStaleOrigin<U extends Update>(update: U, { textCopies = [] }: Channel): U {
  if (!update.origin || originOf(update)) return update;
  const { origin, ...rest } = update;
  const old: Record<string, unknown> = Object(origin.content);
  const isOldCopy = (field: string, value: unknown): boolean =>
    update.text !== old['text'] && textCopies.includes(field) && isEqual(value, old[field]);
  return Object.fromEntries(Object.entries(rest).filter(([field, value]) => !isOldCopy(field, value))) as U;
}
