import { concatMap, type OperatorFunction } from 'rxjs';
import { checkBlock } from '../lib/blocks/block.js';
import { chunk } from '../lib/chunks/chunker.js';
import { fileMessages } from '../lib/chunks/fileMessage.js';
import { buttonsMessage } from '../lib/chunks/linkList.js';
import { CHUNK_OPTIONS, chunkSettings, withReading, type ChunkOptions } from '../lib/chunks/options.js';
import { ChannelRendering } from '../lib/chunks/rendering.js';
import {
  openParts,
  readingIn,
  type Block,
  type Channel,
  type Content,
  type Message,
  type Reset,
} from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';

/**
 * Renders each block in a channel's markup, and splits it into messages that keep to the channel's limits.
 *
 * ```text
 * blocks    --a--b-----|   a: fits, b: too long for one message
 *           chunkForChannel(channel)
 * messages  --x--(yz)--|
 * ```
 *
 * Without a `reading` of its own, it reads a block as `bufferBlocks` did.
 *
 * It never holds or merges blocks, so completion and errors pass straight through. A block that `voids` earlier
 * ones becomes a `Reset`, which is for `humanDelay` and `deliver`, and not to be sent.
 */
export function chunkForChannel<C extends Content>(
  channel: Channel<C>,
  options: ChunkOptions = {},
): OperatorFunction<Block, Message<C> | Reset<C>> {
  const chunking = chunkSettings(channel, knownOptions(options, CHUNK_OPTIONS));
  return concatMap((block): (Message<C> | Reset<C>)[] => {
    const { text, file, buttons, voids, cut } = checkBlock(block);
    if (buttons) return buttonsMessage(buttons, chunking) as Message<C>[];
    if (voids !== undefined) return [{ ...(new ChannelRendering(chunking).draw('') as C), type: 'reset', voids }];
    if (file) return fileMessages(file, chunking) as Message<C>[];
    const messages = chunk(text, withReading(chunking, readingIn(block)), openParts(block)) as Message<C>[];
    // The last message ends where the block does, and so for the block's reason.
    return cut
      ? messages.map((message, index) => (index === messages.length - 1 ? { ...message, cut } : message))
      : messages;
  });
}
