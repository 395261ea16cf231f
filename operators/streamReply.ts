import { asyncScheduler, identity, pipe } from 'rxjs';
import type { MonoTypeOperatorFunction, OperatorFunction, SchedulerLike } from 'rxjs';
import { AnswerCheck } from '../lib/filters/answerCheck.js';
import { CiteFilter } from '../lib/filters/citeFilter.js';
import { ImageFilter } from '../lib/filters/imageFilter.js';
import { LongCodeFilter } from '../lib/filters/longCodeFilter.js';
import { ReasoningFilter } from '../lib/filters/reasoningFilter.js';
import type { Channel, Content, ReplyEvent, ReplyInput, Target, Update } from '../lib/model/index.js';
import { awaitFinish } from '../lib/reply/awaitFinish.js';
import { fitReply, type FittedReply } from '../lib/reply/fitReply.js';
import { gatherTokens } from '../lib/reply/gatherTokens.js';
import { aheadOfHolding } from '../lib/reply/holding.js';
import { withMentionRoom } from '../lib/reply/mentionRoom.js';
import { notingBlocks } from '../lib/reply/notingBlocks.js';
import { REPLY_OPTIONS, type ShapeOptions } from '../lib/reply/options.js';
import { noteLateResets } from '../lib/reply/resetNote.js';
import { joined, pipeJoined, separate, type FilterStage, type Stage } from '../lib/reply/stage.js';
import { isJoinable } from '../lib/support/join.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { operate } from '../lib/support/operate.js';
import { callback, choice, listener, within, type Options } from '../lib/support/options.js';
import { bufferBlocks } from './bufferBlocks.js';
import { chunkForChannel } from './chunkForChannel.js';
import { checkFileNames } from './checkFileNames.js';
import { coalesceBlocks } from './coalesceBlocks.js';
import { controlFilter } from './dropControlTokens.js';
import { silentFilter } from './dropSilentReply.js';
import { failOnStall } from './failOnStall.js';
import { humanDelay, type HumanDelayOptions } from './humanDelay.js';
import { mapBlocks } from './mapBlocks.js';
import { mapText } from './mapText.js';
import { toDraftUpdates } from './toDraftUpdates.js';
import { toReplyEvents } from './toReplyEvents.js';
import { wrapUp } from './wrapUp.js';

export type StreamReplyOptions = ShapeOptions &
  Options<{
    /** The options of `humanDelay`, in `blocks` and `final` mode. Without them there are no pauses. */
    humanDelay: HumanDelayOptions;
  }>;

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

/** The stage for an option, if that is given. */
const stageFor = <T>(option: T | undefined, stage: (option: T) => Stage): Stage[] =>
  option === undefined ? [] : [stage(option)];

const stopStages = ({ signal, stallMs }: StreamReplyOptions, scheduler: SchedulerLike): Stage[] => [
  ...stageFor(stallMs, (ms) => ({ name: 'failOnStall', operator: failOnStall(ms, scheduler) })),
  ...stageFor(signal, (given) => ({ name: 'wrapUp', operator: wrapUp(given) })),
];

/** The filters before a user's own. Those with a name are operators too. */
function builtInFilters({ onNote: given, signal, transform }: StreamReplyOptions): FilterStage[] {
  const onNote = listener('onNote', given);
  return [
    { name: 'hideReasoning', create: (pass) => new ReasoningFilter(pass) },
    { name: 'dropControlTokens', create: controlFilter(onNote) },
    // `transform` might not know a label again once that is made into a name, so the name then holds none of it.
    { create: (pass) => new ImageFilter(pass, onNote, transform === undefined) },
    { name: 'dropSilentReply', create: silentFilter() },
    { create: (pass) => new AnswerCheck(pass, () => signal?.aborted === true, onNote) },
  ];
}

const citing = ({ sources }: StreamReplyOptions): FilterStage[] =>
  choice('sources', sources, ['cite', 'off']) === 'cite'
    ? [{ name: 'citeSources', create: (pass) => new CiteFilter(pass) }]
    : [];

const ownFilter = ({ filter }: StreamReplyOptions): Stage[] =>
  stageFor(filter, (given) => ({ name: 'filter', operator: pipe(callback('filter', given), toReplyEvents()) }));

// Only the channel can tell what fits when rendered, so in `final` mode nothing is cut before it.
const WHOLE_TEXT = { minChars: Infinity, breakOn: 'tool_start' } as const;

function modeStages(
  channel: Channel,
  fitted: FittedReply,
  { humanDelay: pacing, signal, transform, longCode }: StreamReplyOptions,
  scheduler: SchedulerLike,
): Stage[] {
  const { mode, draft, coalesce, chunk } = fitted;
  if (transform !== undefined) callback('transform', transform);
  const pace = stageFor(pacing, () =>
    within('humanDelay', pacing, (options) => ({
      name: 'humanDelay',
      options,
      operator: humanDelay({ ...options, signal: options.signal ?? signal }, scheduler),
    })),
  );
  const blocks = mode === 'blocks' ? fitted.blocks : WHOLE_TEXT;
  const passages = { minChars: (mode === 'draft' ? draft.blocks : blocks).minChars };
  const limits = { ...(mode === 'draft' ? draft : chunk), channel };
  const filesCode = choice('longCode', longCode, ['split', 'file']) === 'file';
  // Code must pass `transform` before it becomes a file, and so before it is cut into blocks.
  const onEvents = [
    ...stageFor(transform, (change) => ({ name: 'mapText', options: passages, operator: mapText(change, passages) })),
    ...joined(filesCode ? [{ name: 'longCode', create: (pass) => new LongCodeFilter(pass, limits) }] : []),
  ];
  if (mode === 'draft') {
    return [
      ...onEvents,
      { name: 'toDraftUpdates', channel, options: draft, operator: toDraftUpdates(channel, draft, scheduler) },
    ];
  }
  const merge = { name: 'coalesceBlocks', options: coalesce, operator: coalesceBlocks(coalesce, scheduler) };
  return [
    ...(filesCode ? onEvents : []),
    { name: 'bufferBlocks', options: blocks, operator: bufferBlocks(blocks) },
    ...stageFor(filesCode ? undefined : transform, (change) => ({ name: 'mapBlocks', operator: mapBlocks(change) })),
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
  ...stopStages(options, scheduler),
  ...separate(builtInFilters(options)),
  ...ownFilter(options),
  ...separate(citing(options)),
  ...modeStages(...withMentionRoom(target, fitReply(target, options)), options, scheduler),
];

const operatorsOf = (stages: readonly Stage[]): Stage['operator'][] => stages.map(({ operator }) => operator);

function filterStages(options: StreamReplyOptions): Stage[] {
  const [before, own, after] = [builtInFilters(options), ownFilter(options), citing(options)];
  return own.length === 0 ? joined([...before, ...after]) : [...joined(before), ...own, ...joined(after)];
}

/** `streamReply`, with an operator to `watch` the events of the answer, between the filters and the mode. */
export function replyPipe<C extends Content>(
  target: Target<C> | Channel<C>,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
  watch: MonoTypeOperatorFunction<ReplyEvent> = identity,
): OperatorFunction<ReplyInput, Update<C>> {
  const [filters, stops] = [filterStages(options), operatorsOf(stopStages(options, scheduler))];
  const fitted = fitReply(target, options);
  const onNote = listener('onNote', options.onNote);
  const stages = [
    ...stageFor(options.transform, (change) => ({ name: 'checkFileNames', operator: checkFileNames(change) })),
    ...modeStages(...withMentionRoom(target, fitted), options, scheduler),
  ];
  const shape =
    fitted.mode === 'blocks'
      ? [notingBlocks(stages, fitted.blocks.minChars, options.keys, onNote)]
      : operatorsOf(stages);
  const body = pipeJoined<ReplyInput, Update<C>>([awaitFinish(scheduler), ...operatorsOf(filters), watch, ...shape]);
  return pipe(aheadOfHolding(pipeJoined(stops)), gathering(body, fitted, options), noteLateResets(onNote));
}

/** Keeps tokens from `body` while none can be shown. A user's own function or operator still sees them as they come. */
function gathering<Out>(
  body: OperatorFunction<ReplyInput, Out>,
  { mode }: FittedReply,
  { filter, transform }: StreamReplyOptions,
): OperatorFunction<ReplyInput, Out> {
  if (mode === 'blocks' || filter || transform) return body;
  return gatherTokens((gate) => {
    if (mode === 'final') gate.close();
    return isJoinable(body) ? operate((outlet) => body.create(outlet, gate)) : body;
  });
}
