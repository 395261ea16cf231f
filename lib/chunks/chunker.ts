import { PartSplitter } from '../blocks/partSplitter.js';
import { Rank } from '../markdown/parse/line.js';
import { lookaheadFor, type Bounds, type Rendering } from '../markdown/split/passage.js';
import { isVisible, measuresSource, type Message } from '../model/index.js';
import { countLines } from '../support/text.js';
import type { ChunkSettings } from './options.js';
import { ChannelRendering } from './rendering.js';
import { withSource } from './source.js';

/** A preview stands still while the splitter reads ahead. Only Markdown cut by lines is likely to need to read far. */
const LOOKAHEAD = { usual: 200, byLines: 1200 };

/** A channel's limits on what is sent, as the bounds of a splitter. */
export function chunkBounds(settings: ChunkSettings, rendering: Rendering): Bounds {
  const { channel, textChunkLimit, maxLinesPerMessage, chunkMode } = settings;
  const isSource = measuresSource(channel);
  return {
    maxChars: textChunkLimit,
    maxCodeChars: textChunkLimit,
    maxLines: maxLinesPerMessage,
    lookahead: lookaheadFor(textChunkLimit, LOOKAHEAD[isSource && maxLinesPerMessage < Infinity ? 'byLines' : 'usual']),
    early: chunkMode === 'newline' ? { minChars: 0, rank: Rank.block } : undefined,
    rendering: isSource ? undefined : rendering,
  };
}

/** Turns one text into a channel's messages. */
export const messageSplitter = (
  settings: ChunkSettings,
  rendering: Rendering,
  emit: (message: Message) => void,
): PartSplitter =>
  new PartSplitter(chunkBounds(settings, rendering), (content, piece) => {
    if (isVisible(content)) emit(withSource({ type: 'message', ...content }, piece, settings));
  });

export function chunk(markdown: string, settings: ChunkSettings): Message[] {
  const { channel, chunkMode, textChunkLimit, maxLinesPerMessage: most } = settings;
  const messages: Message[] = [];
  const rendering = new ChannelRendering(settings);
  const splitter = messageSplitter(settings, rendering, (message) => messages.push(message));
  const takeRest = (rest: string): boolean => {
    const mayFit = rest.length <= textChunkLimit && (most === Infinity || countLines(rest, most) <= most);
    const content = mayFit && rendering.sendable(rest);
    if (content) messages.push(withSource({ type: 'message', ...content }, rest, settings));
    return Boolean(content);
  };
  // A writer needs every line to be read anyway.
  if (channel.render.write || chunkMode === 'newline') splitter.end(markdown);
  else splitter.splitAll(markdown, takeRest);
  return messages;
}
