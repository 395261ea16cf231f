export { memoryTransport } from './memoryTransport.js';
export type { MemoryCall, MemoryTransport, MemoryTransportOptions } from './memoryTransport.js';
export type { ChatView, ShownMessage } from './memoryChat.js';
export type { ChannelProblem } from './problems.js';
export { streamTokens } from './streamTokens.js';
export type { StreamTokensOptions } from './streamTokens.js';

export { checkChannel } from './checkChannel.js';
export type { CheckChannelOptions } from './checkChannel.js';
