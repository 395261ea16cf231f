export { memoryTransport } from '../lib/testing/memoryTransport.js';
export type { MemoryCall, MemoryTransport, MemoryTransportOptions } from '../lib/testing/memoryTransport.js';
export type { ChatView, ShownMessage } from '../lib/testing/memoryChat.js';
export type { ChannelProblem } from '../lib/testing/problems.js';
export { streamTokens } from '../lib/testing/streamTokens.js';
export type { StreamTokensOptions } from '../lib/testing/streamTokens.js';

export { checkChannel } from './checkChannel.js';
export type { CheckChannelOptions } from './checkChannel.js';
