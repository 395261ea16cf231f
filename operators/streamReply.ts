import { asyncScheduler, defer, identity, pipe, tap, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { AnswerCheck } from '../lib/filters/answerCheck.js';
import { filterReply } from '../lib/filters/filterReply.js';
import { toTarget } from '../lib/model/index.js';
import type { Channel, Content, Note, ReplyEvent, ReplyInput, Target, Update } from '../lib/model/index.js';
import { blockNotes, type ConfigKeys } from '../lib/reply/blockNotes.js';
import { fitReply, type FittedReply, type ReplyOptions } from '../lib/reply/fitReply.js';
import { noteLateResets } from '../lib/reply/resetNote.js';
import { pipeStages, type Stage } from '../lib/reply/stage.js';
import { listener, within, type Options } from '../lib/support/options.js';
import { bufferBlocks } from './bufferBlocks.js';
import { chunkForChannel } from './chunkForChannel.js';
import { coalesceBlocks } from './coalesceBlocks.js';
import { dropControlTokens } from './dropControlTokens.js';
import { dropSilentReply } from './dropSilentReply.js';
import { hideReasoning } from './hideReasoning.js';
import { humanDelay, type HumanDelayOptions } from './humanDelay.js';
import { toDraftUpdates } from './toDraftUpdates.js';

export type StreamReplyOptions = ReplyOptions &
  Options<{
    /** The options of `humanDelay`, in `blocks` and `final` mode. Without them there are no pauses. */
    humanDelay: HumanDelayOptions;
    /** Told of a tool call written as text, a reset that came too late, and why blocks did not arrive bit by bit. */
    onNote: (note: Note) => void;
    /** From `planReply`, so that a note names the key that is in force. */
    keys: ConfigKeys;
  }>;

/**
 * The other operators, put together for a chat: `hideReasoning`, `dropControlTokens` and `dropSilentReply`, and then
 * those of the mode.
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
 * When the source completes or fails, the answer text held is emitted first. A reply that is nothing but reasoning
 * fails.
 */
export function streamReply<C extends Content = Content>(
  target: Target<C> | Channel<C>,
  options: StreamReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, Update<C>> {
  return pipe(withoutHiddenText(options), shapeReply(target, options, scheduler));
}

const filterStages = ({ onNote }: StreamReplyOptions): Stage[] => [
  { name: 'hideReasoning', operator: hideReasoning() },
  { name: 'dropControlTokens', operator: dropControlTokens({ onNote }) },
  { name: 'dropSilentReply', operator: dropSilentReply() },
];

// Only the channel can tell what fits when rendered, so in `final` mode nothing is cut before it.
const WHOLE_TEXT = { minChars: Infinity, breakOn: 'message_end' } as const;

function modeStages(
  channel: Channel,
  fitted: FittedReply,
  pacing: HumanDelayOptions | undefined,
  scheduler: SchedulerLike,
): Stage[] {
  const { mode, draft, coalesce, chunk } = fitted;
  const pace =
    pacing === undefined
      ? []
      : within('humanDelay', pacing, (options) => [
          { name: 'humanDelay', options, operator: humanDelay(options, scheduler) },
        ]);
  if (mode === 'draft') {
    return [{ name: 'toDraftUpdates', channel, options: draft, operator: toDraftUpdates(channel, draft, scheduler) }];
  }
  const blocks = mode === 'blocks' ? fitted.blocks : WHOLE_TEXT;
  const merge = { name: 'coalesceBlocks', options: coalesce, operator: coalesceBlocks(coalesce, scheduler) };
  return [
    { name: 'bufferBlocks', options: blocks, operator: bufferBlocks(blocks) },
    ...(mode === 'blocks' ? [merge] : []),
    { name: 'chunkForChannel', channel, options: chunk, operator: chunkForChannel(channel, chunk) },
    ...pace,
  ];
}

/** What `streamReply` pipes, for the command line and the playground to show. */
export const replyStages = (
  target: Target,
  options: StreamReplyOptions,
  scheduler: SchedulerLike = asyncScheduler,
): Stage[] => [
  ...filterStages(options),
  ...modeStages(target.channel, fitReply(target, options), options.humanDelay, scheduler),
];

export const withoutHiddenText = (
  options: StreamReplyOptions,
  wasStopped = (): boolean => false,
): OperatorFunction<ReplyInput, ReplyEvent> =>
  pipe(
    pipeStages<ReplyInput, ReplyEvent>(filterStages(options)),
    filterReply((pass) => new AnswerCheck(pass, wasStopped)),
  );

/** The operators of the mode, which follow the filters. */
export function shapeReply<C extends Content>(
  target: Target<C> | Channel<C>,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyEvent, Update<C>> {
  const fitted = fitReply(target, options);
  const onNote = listener('onNote', options.onNote);
  const stages = modeStages(toTarget(target).channel, fitted, options.humanDelay, scheduler);
  if (fitted.mode !== 'blocks') return pipe(pipeStages<ReplyEvent, Update<C>>(stages), noteLateResets(onNote));

  return (source) =>
    defer(() => {
      const tally = { tokens: 0, bufferBlocks: 0, coalesceBlocks: 0 };
      return source.pipe(
        tap(({ type }) => (tally.tokens += type === 'text_delta' ? 1 : 0)),
        pipeStages<ReplyEvent, Update<C>>(stages, (name) =>
          name === 'bufferBlocks' || name === 'coalesceBlocks' ? tap(() => (tally[name] += 1)) : identity,
        ),
        noteLateResets(onNote),
        tap({ complete: () => blockNotes(tally, fitted.blocks.minChars, options.keys).forEach(onNote) }),
      );
    });
}
