import { asyncScheduler, pipe, type Observable, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { carryResets } from '../lib/blocks/carryResets.js';
import type { Channel, Content, ReplyInput, Target, Transport, Update } from '../lib/model/index.js';
import { fitReply } from '../lib/reply/fitReply.js';
import { withMentionRoom } from '../lib/reply/mentionRoom.js';
import { REPLY_OPTIONS } from '../lib/reply/options.js';
import { pipeStages } from '../lib/reply/pipeStages.js';
import type { AnyOperator, InnerStage } from '../lib/reply/stage.js';
import {
  blaming,
  explainingBlocks,
  notingLateResets,
  notingLoops,
  reportFiltered,
  reportShrinking,
  watcher,
} from '../lib/reply/watchers.js';
import { sharedStop } from '../lib/support/aborts.js';
import { eachSubscription } from '../lib/support/eachSubscription.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { replyListeners } from '../lib/support/replyListeners.js';
import { humanDelayWithResets } from './humanDelay.js';
import { filterStages, shapeStages, type StreamReplyOptions } from './replyStages.js';

export type { StreamReplyOptions };

/**
 * The other operators, put together for a chat: filters such as `hideReasoning`, and then those of the mode.
 * `replyStages` gives the whole list.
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
  const { signal } = knownOptions(options, REPLY_OPTIONS);
  return eachSubscription(() =>
    pipe(replyPipe(target, { ...options, signal: sharedStop(signal) }, scheduler), carryResets()),
  );
}

/** What `sendTo` wants to hear of a reply, and tells it. */
interface Watch {
  /** Sees what the source gives, and how it ends. */
  readonly model: AnyOperator;
  /** Sees the events of the answer, between the filters and the mode. */
  readonly answer: AnyOperator;
  /** Hears that `stopLoops` has ended the reply, which the source never says. */
  readonly loop: () => void;
  /** Hears of an error that began in the user's `filter` or `transform`. */
  readonly blame: (error: unknown) => void;
  /** The `ready` of `toDraftUpdates`. */
  readonly ready: Observable<unknown>;
}

/** The pipe of one subscription. */
export function replyPipe<C extends Content>(
  target: Target<C> | Channel<C>,
  given: StreamReplyOptions,
  scheduler: SchedulerLike,
  watch?: Watch,
): OperatorFunction<ReplyInput, Update<C>> {
  const [channel, fitted] = withMentionRoom(target, fitReply(target, given));
  const { onNote, onEvent } = replyListeners(given, (target as Partial<Transport>).conversation)();
  const options = { ...given, onNote };
  const watched = (stage: InnerStage): InnerStage => {
    if (!stage.isUsers) return stage;
    const reporting = onEvent ? reportShrinking(stage, onEvent) : stage;
    return watch ? blaming(reporting, watch.blame) : reporting;
  };
  const filters = filterStages(options, scheduler).map(watched);
  const shape = shapeStages(channel, fitted, options, scheduler, humanDelayWithResets, watch?.ready).map(watched);
  const stages = [
    ...(watch ? [watcher(watch.model), ...notingLoops(filters, watch.loop)] : filters),
    ...(onEvent ? [reportFiltered(onEvent)] : []),
    ...(watch ? [watcher(watch.answer)] : []),
    ...(fitted.mode === 'blocks'
      ? notingLateResets(explainingBlocks(shape, fitted.blocks.minChars, options.keys, onNote), onNote)
      : shape),
  ];
  return pipeStages(stages, scheduler);
}
