import { asyncScheduler, defer, identity, pipe } from 'rxjs';
import type { MonoTypeOperatorFunction, OperatorFunction, SchedulerLike } from 'rxjs';
import type { Channel, Content, ReplyEvent, ReplyInput, Target, Update } from '../lib/model/index.js';
import { awaitFinish } from '../lib/reply/awaitFinish.js';
import { fitReply, type FittedReply } from '../lib/reply/fitReply.js';
import { gatherTokens } from '../lib/reply/gatherTokens.js';
import { aheadOfHolding } from '../lib/reply/holding.js';
import { withMentionRoom } from '../lib/reply/mentionRoom.js';
import { notingBlocks } from '../lib/reply/notingBlocks.js';
import { REPLY_OPTIONS } from '../lib/reply/options.js';
import { noteLateResets } from '../lib/reply/resetNote.js';
import { blaming, pipeJoined, type Stage } from '../lib/reply/stage.js';
import type { Gate } from '../lib/support/join.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { listener } from '../lib/support/options.js';
import { checkFileNames } from './checkFileNames.js';
import { filterStages, modeStages, stageFor, stopStages, type StreamReplyOptions } from './replyStages.js';

export type { StreamReplyOptions };

/**
 * The other operators, put together for a chat: `hideReasoning`, `dropControlTokens`, `dropSilentReply` and
 * `citeSources`, and then those of the mode. A `data:` image in the text becomes a file.
 *
 * ```text
 * tokens  -a-b-c-d-|
 * draft   -x---y---(M|)   toDraftUpdates
 * blocks  -----M---(N|)   bufferBlocks, coalesceBlocks, chunkForChannel, humanDelay
 * final   ---------(M|)   the whole text at each message_end or tool_start, chunkForChannel, humanDelay
 * ```
 *
 * Tokens that come during a draft's throttle are read together at its end, so a full message can wait that long.
 *
 * Unset sizes fit the target. A bare channel stands for a private chat.
 *
 * When the source completes or fails, the answer text held is emitted first. A reply that is nothing but reasoning
 * fails.
 */
export function streamReply<C extends Content = Content>(
  target: Target<C> | Channel<C>,
  options: StreamReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update<C>> {
  return replyPipe(target, knownOptions(options, REPLY_OPTIONS), scheduler);
}

const operatorsOf = (stages: readonly Stage[]): Stage['operator'][] => stages.map(({ operator }) => operator);

/**
 * `streamReply`, with an operator to `watch` the events of the answer, between the filters and the mode. `blame` hears
 * of an error from `filter` or `transform`.
 */
export function replyPipe<C extends Content>(
  target: Target<C> | Channel<C>,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
  watch: MonoTypeOperatorFunction<ReplyEvent> = identity,
  blame?: (error: unknown) => void,
): OperatorFunction<ReplyInput, Update<C>> {
  const filters = filterStages(options).map((stage) => blaming(stage, blame));
  const stops = operatorsOf(stopStages(options, scheduler));
  const fitted = fitReply(target, options);
  const onNote = listener('onNote', options.onNote);
  const stages = [
    ...stageFor(options.transform, (change) => ({
      name: 'checkFileNames',
      isUsers: true,
      operator: checkFileNames(change),
    })),
    ...modeStages(...withMentionRoom(target, fitted), options, scheduler),
  ].map((stage) => blaming(stage, blame));
  const body = (gate?: Gate): OperatorFunction<ReplyInput, Update<C>> => {
    const shape =
      fitted.mode === 'blocks'
        ? notingBlocks(stages, fitted.blocks.minChars, options.keys, onNote)
        : operatorsOf(stages);
    return pipeJoined([awaitFinish(scheduler), ...operatorsOf(filters), watch, ...shape], gate);
  };
  return pipe(aheadOfHolding(pipeJoined(stops)), gathering(body, fitted, options), noteLateResets(onNote));
}

/** Keeps tokens from `body` while none can be shown. A user's own function or operator still sees them as they come. */
function gathering<Out>(
  body: (gate?: Gate) => OperatorFunction<ReplyInput, Out>,
  { mode }: FittedReply,
  { filter, transform, longCode }: StreamReplyOptions,
): OperatorFunction<ReplyInput, Out> {
  // The splitter cannot say which text may wait while some is held in front of it.
  const holdsCode = mode === 'blocks' && longCode === 'file';
  if (filter || transform || holdsCode) return (source) => defer(() => source.pipe(body()));
  return gatherTokens((gate) => {
    if (mode === 'final') gate.close();
    return body(gate);
  });
}
