export * from './channels/index.js';
export { markdown } from './channels/markdown/channel.js';
export { plainText } from './channels/plainText/channel.js';

export type { BlockSizes, BufferBlocksOptions } from './lib/blocks/options.js';
export { defineChannel } from './lib/model/channel.js';
export type { Cap, Channel, ChannelConfig, ChannelDefinition, RenderContext } from './lib/model/channel.js';
export { ChannelError } from './lib/model/channelError.js';
export { chunkText } from './lib/chunks/chunkText.js';
export type { ChunkOptions } from './lib/chunks/options.js';
export type { ReadingOption, RuleName } from './lib/markdown/rules/index.js';
export type { CoalesceBlocksOptions } from './lib/blocks/coalesceOptions.js';
export { ConfigError } from './lib/config/configError.js';
export { parseConfig } from './lib/config/parseConfig.js';
export { planReply } from './lib/config/planReply.js';
export type { Pacing, Plan } from './lib/config/planReply.js';
export type { Config, ConfigProblem } from './lib/config/types.js';
export { createBudget } from './lib/delivery/budget/budget.js';
export type { Budget, BudgetUser } from './lib/delivery/budget/budget.js';
export type { TurnNews, Turns, TurnTaker } from './lib/delivery/sharedTurns.js';
export { DeliveryError } from './lib/delivery/deliveryError.js';
export type { DeliveryErrorCode } from './lib/delivery/deliveryError.js';
export type { DeliveryEvent, StoppedBy } from './lib/model/deliveryEvents.js';
export type { DeliverOptions } from './lib/delivery/options.js';
export type {
  AlbumItem,
  Call,
  CallName,
  Failure,
  Rate,
  Receipt,
  SendOptions,
  Sent,
  Transport,
  UploadOptions,
} from './lib/model/transport.js';
export type { DraftOptions, DraftSettings, Progress } from './lib/drafts/options.js';
export { filterReply } from './lib/filters/filterReply.js';
export type { Filter } from './lib/filters/filterReply.js';
export type { Options } from './lib/support/options.js';
export type { Signal } from './lib/model/readReply.js';
export { fromAgUi } from './lib/sources/fromAgUi.js';
export { fromAiSdk } from './lib/sources/fromAiSdk.js';
export { fromAnthropic } from './lib/sources/fromAnthropic.js';
export { fromClaudeAgent } from './lib/sources/fromClaudeAgent.js';
export { fromGoogle } from './lib/sources/fromGoogle.js';
export { fromLangChain } from './lib/sources/fromLangChain.js';
export { fromOllama } from './lib/sources/fromOllama.js';
export { fromOpenAI } from './lib/sources/fromOpenAI.js';
export { fromOpenAIAgents } from './lib/sources/fromOpenAIAgents.js';
export { fromStream } from './lib/sources/fromStream.js';
export { ProviderError } from './lib/sources/providerError.js';
export type { StreamSource } from './lib/sources/types.js';
export type { Target } from './lib/model/target.js';
export type { ReplyEvent, ReplyInput } from './lib/model/events.js';
export type { Approval, Button, ReplyFile, ToolUse } from './lib/model/files.js';
export type { Block, Seam } from './lib/model/blocks.js';
export type { CutReason } from './lib/model/cutReason.js';
export type { Note } from './lib/model/notes.js';
export type { Content, Draft, Entity, Message, Origin, Reset, Update } from './lib/model/messages.js';
export type { AskApproval } from './lib/reply/options.js';
export type { ReplyOutcome, SentReply } from './lib/reply/replyRecord.js';
export type { Stage } from './lib/reply/stage.js';
export type { Stop } from './lib/support/aborts.js';

export { askApproval } from './operators/askApproval.js';
export { attach } from './operators/attach.js';
export type { AttachOptions } from './operators/attach.js';
export { awaitFinish } from './operators/awaitFinish.js';
export { bufferBlocks } from './operators/bufferBlocks.js';
export { chunkForChannel } from './operators/chunkForChannel.js';
export { citeSources } from './operators/citeSources.js';
export { coalesceBlocks } from './operators/coalesceBlocks.js';
export { codeToFiles } from './operators/codeToFiles.js';
export { deliver } from './operators/deliver.js';
export { dropControlTokens } from './operators/dropControlTokens.js';
export type { DropControlTokensOptions } from './operators/dropControlTokens.js';
export { dropSilentReply } from './operators/dropSilentReply.js';
export type { DropSilentReplyOptions } from './operators/dropSilentReply.js';
export { extractImages } from './operators/extractImages.js';
export type { ExtractImagesOptions } from './operators/extractImages.js';
export { failOnStall } from './operators/failOnStall.js';
export type { StallOptions } from './operators/failOnStall.js';
export { finalAnswerOnly } from './operators/finalAnswerOnly.js';
export { hideReasoning } from './operators/hideReasoning.js';
export { humanDelay } from './operators/humanDelay.js';
export type { HumanDelayOptions } from './operators/humanDelay.js';
export { limitReply } from './operators/limitReply.js';
export type { LimitReplyOptions } from './operators/limitReply.js';
export { mapBlocks } from './operators/mapBlocks.js';
export { mapLabels } from './operators/mapLabels.js';
export type { MapLabelsOptions } from './operators/mapLabels.js';
export { mapText } from './operators/mapText.js';
export type { MapTextOptions } from './operators/mapText.js';
export { replaceText } from './operators/replaceText.js';
export type { ReplaceTextOptions } from './operators/replaceText.js';
export { replyStages } from './operators/replyStages.js';
export { requireAnswer } from './operators/requireAnswer.js';
export type { RequireAnswerOptions } from './operators/requireAnswer.js';
export { retryReply } from './operators/retryReply.js';
export type { RetryReplyConfig } from './operators/retryReply.js';
export { sendReply } from './operators/sendReply.js';
export type { SendReplyOptions } from './operators/sendReply.js';
export { sendTo } from './operators/sendTo.js';
export type { SendToOptions } from './operators/sendTo.js';
export { stopLoops } from './operators/stopLoops.js';
export { streamReply } from './operators/streamReply.js';
export type { StreamReplyOptions } from './operators/streamReply.js';
export { toDraftUpdates } from './operators/toDraftUpdates.js';
export type { ToDraftUpdatesOptions } from './operators/toDraftUpdates.js';
export { toReplyEvents } from './operators/toReplyEvents.js';
export { wrapUp } from './operators/wrapUp.js';
