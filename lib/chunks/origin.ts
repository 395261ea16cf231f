import { startOf } from '../markdown/write/joinPieces.js';
import type { Piece } from '../markdown/write/piece.js';
import { sameContent, type Content, type Origin, type Stretch, type Update } from '../model/index.js';
import type { ChunkSettings } from './options.js';

export const originFor = (
  content: Content,
  markdown: string,
  { channel, tables, math, reading }: ChunkSettings,
  stretch?: Stretch,
): Origin => ({
  version: 1,
  content,
  markdown,
  channel: channel.id,
  tables,
  math,
  ...(reading && { reading }),
  ...(stretch && { stretch }),
});

/** A piece as the model wrote it, if it is one of several. One that was sent as plain text does not show that. */
export function stretchOf(piece: Piece): Stretch | undefined {
  const { lines, before, after, plain } = piece;
  const [first] = lines;
  if (!first || plain || (!before && !after)) return undefined;
  const start = before ? startOf(first) : first.offset;
  let text = start < first.offset ? '\n' : '';
  for (const line of lines) text += line === first || line.glued ? line.text : `\n${line.text}`;
  return {
    start,
    text: after ? text : text.trimEnd(),
    ...(before && { opener: before.opener ?? '' }),
    ...(after && { closer: after.closer ?? '' }),
  };
}

/** An update's origin, unless someone has changed the update since, or a later release made it. */
export function originOf(update: Update): Origin | undefined {
  const { origin } = update;
  return origin?.version === 1 && sameContent(update, origin.content) ? origin : undefined;
}

/** A changed update loses its origin, so that no receipt or error holds the text that was changed. */
export function withoutStaleOrigin<U extends Update>(update: U): U {
  if (!update.origin || originOf(update)) return update;
  const { origin: _origin, ...rest } = update;
  return rest as U;
}
