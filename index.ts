export { discord } from './channels/discord/channel.js';
export { markdown } from './channels/markdown/channel.js';
export { plainText } from './channels/plainText/channel.js';
export { slack } from './channels/slack/channel.js';
export { telegram } from './channels/telegram/channel.js';
export { whatsapp } from './channels/whatsapp/channel.js';

export type { BlockSizes, BufferBlocksOptions } from './lib/blocks/options.js';
export { defineChannel } from './lib/model/channel.js';
export type { Cap, Channel, ChannelDefinition, RenderContext } from './lib/model/channel.js';
export { chunkText } from './lib/chunks/chunkText.js';
export type { ChunkOptions } from './lib/chunks/chunker.js';
export type { CoalesceBlocksOptions } from './lib/blocks/coalesceOptions.js';
export { ConfigError } from './lib/config/configError.js';
export { parseConfig } from './lib/config/parseConfig.js';
export { planReply } from './lib/config/planReply.js';
export type { Pacing, Plan } from './lib/config/planReply.js';
export type { Config, ConfigProblem } from './lib/config/types.js';
export { createBudget } from './lib/delivery/budget/budget.js';
export type { Budget, BudgetUser } from './lib/delivery/budget/budget.js';
export { DeliveryError } from './lib/delivery/deliveryError.js';
export type { DeliverOptions } from './lib/delivery/options.js';
export type { Call, CallName, Failure, Rate, Receipt, SendOptions, Sent, Transport } from './lib/model/transport.js';
export type { DraftOptions, DraftSettings } from './lib/drafts/options.js';
export { filterReply } from './lib/filters/filterReply.js';
export type { Filter } from './lib/filters/filterReply.js';
export type { Options } from './lib/support/options.js';
export type { Signal } from './lib/model/readReply.js';
export { fromAiSdk } from './lib/sources/fromAiSdk.js';
export { fromAnthropic } from './lib/sources/fromAnthropic.js';
export { fromGoogle } from './lib/sources/fromGoogle.js';
export { fromOpenAI } from './lib/sources/fromOpenAI.js';
export { fromStream } from './lib/sources/fromStream.js';
export { ProviderError } from './lib/sources/providerError.js';
export type { StreamSource } from './lib/sources/types.js';
export type { Target } from './lib/model/target.js';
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
} from './lib/model/messages.js';

export { bufferBlocks } from './operators/bufferBlocks.js';
export { chunkForChannel } from './operators/chunkForChannel.js';
export { coalesceBlocks } from './operators/coalesceBlocks.js';
export { deliver } from './operators/deliver.js';
export { dropSilentReply } from './operators/dropSilentReply.js';
export type { DropSilentReplyOptions } from './operators/dropSilentReply.js';
export { finalAnswerOnly } from './operators/finalAnswerOnly.js';
export { hideReasoning } from './operators/hideReasoning.js';
export { humanDelay } from './operators/humanDelay.js';
export type { HumanDelayOptions } from './operators/humanDelay.js';
export { mapBlocks } from './operators/mapBlocks.js';
export { sendReply } from './operators/sendReply.js';
export type { SendReplyOptions, SentReply } from './operators/sendReply.js';
export { streamReply } from './operators/streamReply.js';
export type { StreamReplyOptions } from './operators/streamReply.js';
export { toDraftUpdates } from './operators/toDraftUpdates.js';
export { toReplyEvents } from './operators/toReplyEvents.js';
