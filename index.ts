export { markdown } from './channels/markdown/channel.js';

export { defineChannel } from './lib/channel.js';
export type { Cap, Channel, ChannelDefinition, RenderContext } from './lib/channel.js';
export { chunkText } from './lib/chunkText.js';
export type { ChunkOptions } from './lib/chunker.js';
export type {
  Block,
  Content,
  Draft,
  Entity,
  Message,
  Note,
  ReplyEvent,
  ReplyInput,
  Seam,
  Update,
} from './lib/types.js';

export { bufferBlocks } from './operators/bufferBlocks.js';
export type { BufferBlocksOptions } from './operators/bufferBlocks.js';
export { chunkForChannel } from './operators/chunkForChannel.js';
export { coalesceBlocks } from './operators/coalesceBlocks.js';
export type { CoalesceBlocksOptions } from './operators/coalesceBlocks.js';
export { humanDelay } from './operators/humanDelay.js';
export type { HumanDelayOptions } from './operators/humanDelay.js';
export { mapBlocks } from './operators/mapBlocks.js';
export { toDraftUpdates } from './operators/toDraftUpdates.js';
export type { DraftOptions } from './operators/toDraftUpdates.js';
export { toReplyEvents } from './operators/toReplyEvents.js';
