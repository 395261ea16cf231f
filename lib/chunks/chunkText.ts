import type { Channel, Content, Message } from '../model/index.js';
import { knownOptions } from '../support/knownOptions.js';
import { refuse } from '../support/options.js';
import { chunk } from './chunker.js';
import { CHUNK_OPTIONS, chunkSettings, type ChunkOptions } from './options.js';

/**
 * Splits Markdown into a channel's messages. Each, rendered alone, shows its share of the text as the whole would.
 *
 * @example
 * chunkText('1. Rinse\n1. Repeat', markdown, { textChunkLimit: 10 }); // '1. Rinse', then '2. Repeat'
 */
export function chunkText<C extends Content>(
  markdown: string,
  channel: Channel<C>,
  options: ChunkOptions = {},
): Message<C>[] {
  if (typeof markdown !== 'string') refuse('The text to chunk', 'a string', markdown);
  return chunk(markdown, chunkSettings(channel, knownOptions(options, CHUNK_OPTIONS))) as Message<C>[];
}
