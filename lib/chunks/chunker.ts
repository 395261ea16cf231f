import { PartSplitter } from '../blocks/partSplitter.js';
import { Rank } from '../markdown/parse/line.js';
import { readingOf } from '../markdown/rules/index.js';
import { lookaheadFor, type Bounds, type Rendering } from '../markdown/split/passage.js';
import type { Piece } from '../markdown/write/piece.js';
import { writePiece } from '../markdown/write/writePiece.js';
import { isVisible, measuresSource, type Content, type CutReason, type Message, type Origin } from '../model/index.js';
import { countLines } from '../support/text.js';
import type { ChunkSettings } from './options.js';
import { originFor, stretchOf } from './origin.js';
import { ChannelRendering } from './rendering.js';

/** A preview stands still while the splitter reads ahead. Only Markdown cut by lines is likely to need to read far. */
const LOOKAHEAD = { usual: 200, byLines: 1200 };

/** A channel's limits on what is sent, as the bounds of a splitter. */
export function chunkBounds(settings: ChunkSettings, rendering: Rendering): Bounds {
  const { channel, textChunkLimit, maxLinesPerMessage, chunkMode } = settings;
  const isSource = measuresSource(channel);
  return {
    reading: readingOf(settings.reading),
    maxChars: textChunkLimit,
    maxCodeChars: textChunkLimit,
    maxLines: maxLinesPerMessage,
    lookahead: lookaheadFor(textChunkLimit, LOOKAHEAD[isSource && maxLinesPerMessage < Infinity ? 'byLines' : 'usual']),
    early: chunkMode === 'newline' ? { minChars: 0, rank: Rank.block } : undefined,
    rendering: isSource ? undefined : rendering,
  };
}

/** The Markdown that some content was drawn from. */
export const markdownFor = (content: Content, piece: Piece, { channel }: ChunkSettings): string =>
  measuresSource(channel) ? content.text : writePiece(piece);

/** The splitter names its sizes as `bufferBlocks` does. For a message, other options set them. */
function forMessage(reason: CutReason): CutReason {
  if (reason.by === 'minChars') return { by: 'chunkMode' };
  return reason.by === 'maxChars' ? Object.assign({}, reason, { by: 'textChunkLimit' } as const) : reason;
}

/** Turns one text into a channel's messages. */
export const messageSplitter = (
  settings: ChunkSettings,
  rendering: Rendering,
  emit: (message: Message) => void,
): PartSplitter =>
  new PartSplitter(chunkBounds(settings, rendering), (content, piece) => {
    if (!isVisible(content)) return;
    const origin = originFor(content, markdownFor(content, piece, settings), settings, stretchOf(piece));
    const reason = piece.after?.reason;
    emit(
      reason
        ? { type: 'message', cut: forMessage(reason), origin, ...content }
        : { type: 'message', origin, ...content },
    );
  });

/** The messages of a whole text. `openParts` goes into their origins. */
export function chunk(markdown: string, settings: ChunkSettings, openParts?: readonly number[]): Message[] {
  const { channel, chunkMode, textChunkLimit, maxLinesPerMessage: most } = settings;
  const messages: Message[] = [];
  const rendering = new ChannelRendering(settings);
  const splitter = messageSplitter(settings, rendering, (message) => messages.push(message));
  const takeRest = (rest: string, cutAt: number | undefined): boolean => {
    const mayFit = rest.length <= textChunkLimit && (most === Infinity || countLines(rest, most) <= most);
    const content = mayFit && rendering.sendable(rest);
    if (!content) return false;
    const stretch =
      cutAt === undefined ? undefined : { start: cutAt, text: markdown.slice(cutAt).trimEnd(), opener: '' };
    messages.push({ type: 'message', origin: originFor(content, rest, settings, stretch), ...content });
    return true;
  };
  // A writer needs every line to be read anyway.
  if (channel.render.write || chunkMode === 'newline') splitter.end(markdown);
  else splitter.splitAll(markdown, takeRest);
  return openParts ? messages.map((one) => ({ ...one, origin: { ...(one.origin as Origin), openParts } })) : messages;
}
