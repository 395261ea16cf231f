import { asyncScheduler, defer, identity, pipe, tap } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { blockNotes } from '../lib/reply/blockNotes.js';
import type { ConfigKeys, Tally } from '../lib/reply/blockNotes.js';
import type { Channel } from '../lib/model/channel.js';
import { fitReply } from '../lib/reply/fitReply.js';
import type { FittedReply, ReplyOptions } from '../lib/reply/fitReply.js';
import { listener, within } from '../lib/support/options.js';
import type { Options } from '../lib/support/options.js';
import { toTarget } from '../lib/model/target.js';
import type { Target } from '../lib/model/target.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/events.js';
import type { Block } from '../lib/model/blocks.js';
import type { Note } from '../lib/model/notes.js';
import type { Message, Update } from '../lib/model/messages.js';
import { bufferBlocks } from './bufferBlocks.js';
import { chunkForChannel } from './chunkForChannel.js';
import { coalesceBlocks } from './coalesceBlocks.js';
import { dropSilentReply } from './dropSilentReply.js';
import { hideReasoning } from './hideReasoning.js';
import { humanDelay } from './humanDelay.js';
import type { HumanDelayOptions } from './humanDelay.js';
import { toDraftUpdates } from './toDraftUpdates.js';

export type StreamReplyOptions = ReplyOptions &
  Options<{
    /** The options of `humanDelay`, in `blocks` and `final` mode. Without them there are no pauses. */
    humanDelay: HumanDelayOptions;
    /** Told, when a reply in `blocks` mode completes, why it did not arrive bit by bit. */
    onNote: (note: Note) => void;
    /** From `planReply`, so that a note names the key that is in force. */
    keys: ConfigKeys;
  }>;

/**
 * The other operators, put together for a chat: `hideReasoning` and `dropSilentReply`, and then those of the mode.
 *
 * ```text
 * tokens  -a-b-c-d-|
 * draft   -x---y---(M|)   toDraftUpdates
 * blocks  -----M---(N|)   bufferBlocks, coalesceBlocks, chunkForChannel, humanDelay
 * final   ---------(M|)   the whole text at each message_end, chunkForChannel, humanDelay
 * ```
 *
 * Unset sizes fit the target. A bare channel stands for a private chat.
 *
 * When the source completes or fails, the answer text held is emitted first.
 */
export function streamReply(
  target: Target | Channel,
  options: StreamReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update> {
  return pipe(withoutHiddenText(), shapeReply(target, options, scheduler));
}

export const withoutHiddenText = (): OperatorFunction<ReplyInput, ReplyEvent> =>
  pipe(hideReasoning(), dropSilentReply());

/** The operators of the mode, which follow the filters. */
export function shapeReply(
  target: Target | Channel,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyEvent, Update> {
  const { channel } = toTarget(target);
  const fitted = fitReply(target, options);
  const onNote = listener('onNote', options.onNote);
  const explain = (tally: Tally): void => blockNotes(tally, fitted.blocks.minChars, options.keys).forEach(onNote);
  const pace =
    options.humanDelay === undefined
      ? identity
      : within('humanDelay', options.humanDelay, (given) => humanDelay<Message>(given, scheduler));
  if (fitted.mode === 'draft') return toDraftUpdates(channel, fitted.draft, scheduler);

  const toMessages = pipe(chunkForChannel(channel, fitted.chunk), pace);
  if (fitted.mode === 'blocks') return streamBlocks(fitted, toMessages, explain, scheduler);
  // Only the channel can tell what fits when rendered, so nothing is cut before it.
  return pipe(bufferBlocks({ minChars: Infinity, breakOn: 'message_end' }), toMessages);
}

function streamBlocks(
  { blocks, coalesce }: FittedReply,
  toMessages: OperatorFunction<Block, Message>,
  explain: (tally: Tally) => void,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyEvent, Message> {
  return (source) =>
    defer(() => {
      const tally = { tokens: 0, blocks: 0, merged: 0 };
      return source.pipe(
        tap(({ type }) => (tally.tokens += type === 'text_delta' ? 1 : 0)),
        bufferBlocks(blocks),
        tap(() => (tally.blocks += 1)),
        coalesceBlocks(coalesce, scheduler),
        tap(() => (tally.merged += 1)),
        toMessages,
        tap({ complete: () => explain(tally) }),
      );
    });
}
