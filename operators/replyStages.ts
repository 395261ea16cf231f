import { asyncScheduler, pipe } from 'rxjs';
import type { SchedulerLike } from 'rxjs';
import { AnswerCheck } from '../lib/filters/answerCheck.js';
import { CiteFilter } from '../lib/filters/citeFilter.js';
import { ImageFilter } from '../lib/filters/imageFilter.js';
import { LongCodeFilter } from '../lib/filters/longCodeFilter.js';
import { ReasoningFilter } from '../lib/filters/reasoningFilter.js';
import type { Channel, Target } from '../lib/model/index.js';
import { fitReply, type FittedReply } from '../lib/reply/fitReply.js';
import { withMentionRoom } from '../lib/reply/mentionRoom.js';
import type { ShapeOptions } from '../lib/reply/options.js';
import { joined, separate, type FilterStage, type Stage } from '../lib/reply/stage.js';
import { callback, choice, listener, within, type Options } from '../lib/support/options.js';
import { bufferBlocks } from './bufferBlocks.js';
import { chunkForChannel } from './chunkForChannel.js';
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

/** The stage for an option, if that is given. */
export const stageFor = <T>(option: T | undefined, stage: (option: T) => Stage): Stage[] =>
  option === undefined ? [] : [stage(option)];

export const stopStages = ({ signal, stallMs }: StreamReplyOptions, scheduler: SchedulerLike): Stage[] => [
  ...stageFor(stallMs, (ms) => ({ name: 'failOnStall', operator: failOnStall(ms, scheduler) })),
  ...stageFor(signal, (given) => ({ name: 'wrapUp', operator: wrapUp(given) })),
];

/** The filters before a user's own. Those with a name are operators too. */
function builtInFilters({ onNote: given, signal, transform }: StreamReplyOptions): FilterStage[] {
  const onNote = listener('onNote', given);
  return [
    { name: 'hideReasoning', create: (pass) => new ReasoningFilter(pass) },
    { name: 'dropControlTokens', create: controlFilter(onNote) },
    // With a `transform`, no label becomes a file's name: making it one could disguise what `transform` looks for.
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
  stageFor(filter, (given) => ({
    name: 'filter',
    isUsers: true,
    operator: pipe(callback('filter', given), toReplyEvents()),
  }));

// Only the channel can tell what fits when rendered, so in `final` mode nothing is cut before it.
const WHOLE_TEXT = { minChars: Infinity, breakOn: 'tool_start' } as const;

export function modeStages(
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
    ...stageFor(transform, (change) => ({
      name: 'mapText',
      isUsers: true,
      options: passages,
      operator: mapText(change, passages),
    })),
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
    ...stageFor(filesCode ? undefined : transform, (change) => ({
      name: 'mapBlocks',
      isUsers: true,
      operator: mapBlocks(change),
    })),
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

/** The same filters as they run: joined, but for a user's own. */
export function filterStages(options: StreamReplyOptions): Stage[] {
  const [before, own, after] = [builtInFilters(options), ownFilter(options), citing(options)];
  return own.length === 0 ? joined([...before, ...after]) : [...joined(before), ...own, ...joined(after)];
}
