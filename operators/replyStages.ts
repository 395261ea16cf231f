import { asyncScheduler, identity, pipe, tap, type Observable, type SchedulerLike } from 'rxjs';
import { DEFAULT_DRAFT_BLOCKS, draftSettings } from '../lib/drafts/options.js';
import { checkReading } from '../lib/markdown/rules/index.js';
import type { Channel, Target } from '../lib/model/index.js';
import { endsInTime } from '../lib/reply/endsInTime.js';
import { fitReply, type FittedReply } from '../lib/reply/fitReply.js';
import { withMentionRoom } from '../lib/reply/mentionRoom.js';
import { REPLY_OPTIONS, type ShapeOptions } from '../lib/reply/options.js';
import type { AnyOperator, InnerStage, Stage } from '../lib/reply/stage.js';
import { aborts } from '../lib/support/aborts.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { callback, choice, LONGEST_TIMER_MS, within, type Options } from '../lib/support/options.js';
import { askApproval } from './askApproval.js';
import { attach, type AttachOptions } from './attach.js';
import { awaitFinish } from './awaitFinish.js';
import { bufferBlocks, bufferBlocksBehind } from './bufferBlocks.js';
import { chunkForChannel } from './chunkForChannel.js';
import { citeSources } from './citeSources.js';
import { coalesceBlocks } from './coalesceBlocks.js';
import { codeToFiles } from './codeToFiles.js';
import { dropControlTokens } from './dropControlTokens.js';
import { dropSilentReply } from './dropSilentReply.js';
import { extractImages } from './extractImages.js';
import { failOnStall, failOnStallAfter } from './failOnStall.js';
import { hideReasoning } from './hideReasoning.js';
import { humanDelay, type humanDelayWithResets, type HumanDelayOptions } from './humanDelay.js';
import { limitReply, type LimitReplyOptions } from './limitReply.js';
import { mapLabels } from './mapLabels.js';
import { mapText, mapTextBehind, type MapTextOptions } from './mapText.js';
import { requireAnswer } from './requireAnswer.js';
import { stopLoops, stopLoopsParts } from './stopLoops.js';
import { toDraftUpdates, toDraftUpdatesBehind } from './toDraftUpdates.js';
import { toReplyEvents } from './toReplyEvents.js';
import { wrapUp } from './wrapUp.js';

export type StreamReplyOptions = ShapeOptions &
  Options<{
    /** The options of `humanDelay`, in `blocks` and `final` mode. Without them there are no pauses. */
    humanDelay: HumanDelayOptions;
    /** The options of `attach`, whose functions turn images and code into files. They get what `transform` has passed. */
    attach: AttachOptions;
  }>;

/**
 * The operators that `streamReply` pipes for a target and its options, in order. Each is public, so you can leave one
 * out, or put your own between any two.
 *
 * @example
 * const stages = replyStages(telegram).filter(({ name }) => name !== 'dropSilentReply');
 * const updates$ = stages.reduce((source$, { operator }) => source$.pipe(operator), tokens$);
 */
export function replyStages(
  target: Target | Channel,
  options: StreamReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): Stage[] {
  const fitted = withMentionRoom(target, fitReply(target, knownOptions(options, REPLY_OPTIONS)));
  return [...filterStages(options, scheduler), ...shapeStages(...fitted, options, scheduler, humanDelay)];
}

/** The stage for an option, if that is given. */
const stageFor = <T>(option: T | undefined, stage: (option: T) => InnerStage): InnerStage[] =>
  option === undefined ? [] : [stage(option)];

const TWO_HOURS_MS = 7_200_000;

/** It is longer than `stallMs`, so that a model which is only silent fails with the error that says so. */
const idleLimit = (stallMs = Infinity): LimitReplyOptions | undefined =>
  2 * stallMs <= LONGEST_TIMER_MS ? { idleMs: Math.max(2 * stallMs, TWO_HOURS_MS) } : undefined;

/** The stages that end the reply, and decide what its answer is. */
export function filterStages(options: StreamReplyOptions, scheduler: SchedulerLike): InnerStage[] {
  const { stallMs, toolStallMs, signal, onNote, filter, transform } = options;
  // Making a label a file's name changes its characters, which could hide from `transform` what it looks for.
  const images = { nameByLabel: transform === undefined };
  const stopsLoops = choice('loops', options.loops, ['stop', 'allow']) === 'stop';
  const asks = options.approval && { asksApproval: true };
  const stalls = stallMs === undefined && toolStallMs === undefined ? undefined : { stallMs, toolStallMs };
  const idle = idleLimit(stallMs);
  return [
    ...stageFor(stalls, (ms) => ({
      name: 'failOnStall',
      operator: failOnStall(ms, scheduler),
      afterGate: (gate) => failOnStallAfter(gate, ms, scheduler),
    })),
    ...stageFor(signal, (stop) => ({
      name: 'wrapUp',
      operator: wrapUp(stop),
      afterGate: (gate) => wrapUp(aborts(stop).pipe(tap({ next: () => gate.release(), error: () => gate.release() }))),
    })),
    { name: 'awaitFinish', operator: awaitFinish(scheduler) },
    { name: 'hideReasoning', operator: hideReasoning() },
    { name: 'dropControlTokens', operator: dropControlTokens({ onNote }) },
    { name: 'extractImages', operator: extractImages({ ...images, onNote }), ...(transform && { options: images }) },
    ...(stopsLoops ? [{ name: 'stopLoops', operator: stopLoops(), parts: stopLoopsParts() }] : []),
    { name: 'limitReply', operator: limitReply(idle, scheduler), ...(idle && { options: idle }) },
    { name: 'dropSilentReply', operator: dropSilentReply() },
    { name: 'requireAnswer', operator: requireAnswer({ ...asks, onNote }), ...(asks && { options: asks }) },
    ...stageFor(filter, (own) => ownStage(callback('filter', own), stallMs ?? Infinity, scheduler)),
    ...(transform ? [] : citeStages(options)),
  ];
}

function ownStage(own: AnyOperator, stallMs: number, scheduler: SchedulerLike): InnerStage {
  const around: InnerStage['around'] = (enclose, gate) =>
    endsInTime(pipe(enclose(own), toReplyEvents()), 'filter', stallMs, scheduler, gate);
  return { name: 'filter', operator: around(identity), around, isUsers: true, needsEachToken: true };
}

const cites = ({ sources }: StreamReplyOptions): boolean => choice('sources', sources, ['cite', 'off']) === 'cite';

const citeStages = (options: StreamReplyOptions): InnerStage[] =>
  cites(options) ? [{ name: 'citeSources', operator: citeSources() }] : [];

/** A mark such as `[1]` in the middle of a phrase would hide that phrase from `transform`, so the marks come after it. */
export const citesAfterTransform = (options: StreamReplyOptions): boolean =>
  options.transform !== undefined && cites(options);

/** The stages that show everything to `transform`, before anything has cut, escaped or added to it. */
function transformStages(
  { mode, draft, blocks }: FittedReply,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
): InnerStage[] {
  if (options.transform === undefined) return [];
  const change = callback('transform', options.transform);
  const labels = { sources: cites(options), tools: mode === 'draft' && draftSettings(draft).status !== false };
  const sizes: MapTextOptions = {
    draft: { minChars: draft.blocks.minChars },
    // A block leaves only when the passage after it has passed, so passages are kept short.
    blocks: { minChars: Math.min(blocks.minChars, DEFAULT_DRAFT_BLOCKS.minChars) },
    final: { breakOn: 'message_end' as const },
  }[mode];
  const passages = { ...sizes, ...checkReading(mode === 'draft' ? draft : blocks) };
  const inTime = (operator: AnyOperator): AnyOperator =>
    endsInTime(operator, 'transform', options.stallMs ?? Infinity, scheduler);
  return [
    { name: 'mapLabels', options: labels, operator: inTime(mapLabels(change, labels)), isUsers: true },
    {
      name: 'mapText',
      options: passages,
      operator: inTime(mapText(change, passages)),
      behind: (gate) => inTime(mapTextBehind(gate, change, passages)),
      isUsers: true,
    },
    ...citeStages(options),
  ];
}

// Only the channel can tell what fits when rendered, so in `final` mode nothing is cut before it.
const WHOLE_TEXT = { minChars: Infinity, breakOn: 'tool_start' } as const;

/** The stages that make messages of the answer. `delay` is `humanDelay`, or its form that passes resets on. */
export function shapeStages(
  channel: Channel,
  fitted: FittedReply,
  options: StreamReplyOptions,
  scheduler: SchedulerLike,
  delay: typeof humanDelayWithResets,
  ready?: Observable<unknown>,
): InnerStage[] {
  const { mode, draft, coalesce, chunk, blocks: sizes } = fitted;
  const { humanDelay: pacing, signal, longCode, onNote } = options;
  const blocks = mode === 'blocks' ? sizes : { ...WHOLE_TEXT, ...checkReading(sizes) };
  const { textChunkLimit, maxLinesPerMessage, tables, math, chunkMode } = mode === 'draft' ? draft : chunk;
  const limits = {
    textChunkLimit,
    maxLinesPerMessage,
    tables,
    math,
    chunkMode,
    ...checkReading(mode === 'draft' ? draft : chunk),
  };
  const filesCode = choice('longCode', longCode, ['split', 'file']) === 'file';

  const onEvents: InnerStage[] = [
    ...stageFor(options.approval, (ask) => ({ name: 'askApproval', operator: askApproval(ask), isUsers: true })),
    ...transformStages(fitted, options, scheduler),
    ...stageFor(options.attach, () =>
      within('attach', options.attach, (given) => ({
        name: 'attach',
        operator: attach({ ...given, signal: given.signal ?? signal, onNote: given.onNote ?? onNote }, scheduler),
        // A stop ends its wait for files, so it must have asked for each as soon as the model wrote it.
        needsEachToken: true,
      })),
    ),
    ...stageFor(filesCode ? limits : undefined, () => ({
      name: 'codeToFiles',
      channel,
      options: limits,
      operator: codeToFiles(channel, limits),
      // While it holds code, `bufferBlocks` cannot tell how many more characters make a block due.
      needsEachToken: mode === 'blocks',
    })),
  ];
  const pace = stageFor(pacing, () =>
    within('humanDelay', pacing, (given) => ({
      name: 'humanDelay',
      options: given,
      operator: delay({ ...given, signal: given.signal ?? signal }, scheduler),
    })),
  );
  if (mode === 'draft') {
    const drafts: InnerStage = {
      name: 'toDraftUpdates',
      channel,
      options: draft,
      operator: toDraftUpdates(channel, { ...draft, onNote }, scheduler),
      behind: (gate) => toDraftUpdatesBehind(gate, channel, { ...draft, onNote, ready }, scheduler),
    };
    return [...onEvents, drafts];
  }
  return [
    ...onEvents,
    {
      name: 'bufferBlocks',
      options: blocks,
      operator: bufferBlocks(blocks),
      behind: (gate) => bufferBlocksBehind(gate, blocks),
    },
    ...stageFor(mode === 'blocks' ? coalesce : undefined, () => ({
      name: 'coalesceBlocks',
      options: coalesce,
      operator: coalesceBlocks(coalesce, scheduler),
    })),
    { name: 'chunkForChannel', channel, options: chunk, operator: chunkForChannel(channel, chunk) },
    ...pace,
  ];
}
