import { coalesceSettings, type CoalesceBlocksOptions } from '../blocks/coalesceOptions.js';
import { BLOCK_OPTIONS, BLOCK_SIZES, blockBounds, BREAK_PREFERENCES } from '../blocks/options.js';
import { DEFAULT_BLOCK_SIZES, FLUSH_POINTS } from '../blocks/options.js';
import type { BlockSizes, BufferBlocksOptions } from '../blocks/options.js';
import { CHUNK_OPTIONS, chunkSettings, type ChunkOptions } from '../chunks/options.js';
import { DEFAULT_DRAFT_BLOCKS, DRAFT_OPTIONS, draftSettings, type DraftOptions } from '../drafts/options.js';
import { checkReading, type ReadingOptions } from '../markdown/rules/index.js';
import { canPreview, previewNotifies, toTarget, type Channel, type Target } from '../model/index.js';
import { knownOptions } from '../support/knownOptions.js';
import { charRange, choice, count, within, type CharRange, type Options } from '../support/options.js';

export const REPLY_MODES = ['draft', 'blocks', 'final'] as const;

/** How much larger blocks and merges are in a group, so that a bot does not flood a room. */
const GROUP_SCALE = 1.5;
/** About what one line of a notification shows. */
const NOTIFIED_CHARS = 30;

export type ReplyOptions = ReadingOptions &
  Options<{
    /** Default: `draft` where the chat can show a preview, else `final`. */
    mode: (typeof REPLY_MODES)[number];
    /** The options of `bufferBlocks`, in `blocks` mode. */
    blocks: BufferBlocksOptions;
    /** The options of `coalesceBlocks`, in `blocks` mode. */
    coalesce: CoalesceBlocksOptions;
    /** The options of `chunkForChannel`, in every mode. */
    chunk: ChunkOptions;
    /** The options of `toDraftUpdates`, in `draft` mode. They win over `chunk`. */
    draft: DraftOptions;
  }>;

/** `reading` stays unset while every rule is on. */
type Filled<T> = { readonly [Key in Exclude<keyof T, 'reading'>]-?: Exclude<T[Key], undefined> } & Pick<
  T,
  'reading' & keyof T
>;

/** Every option of a reply, as it is in force. */
export interface FittedReply {
  readonly mode: (typeof REPLY_MODES)[number];
  readonly blocks: Filled<BufferBlocksOptions>;
  readonly coalesce: Filled<CoalesceBlocksOptions>;
  readonly chunk: Filled<ChunkOptions>;
  readonly draft: Filled<DraftOptions> & { readonly blocks: Filled<BlockSizes> };
}

/** Checks the options of every mode, and fills in those that are unset to suit the target. */
export function fitReply(target: Target | Channel, options: ReplyOptions = {}): FittedReply {
  const { channel, chat } = toTarget(target);
  const scaled = (size: number): number => Math.round(size * (chat === 'group' ? GROUP_SCALE : 1));
  const channelChunk = fitChunk(channel, { reading: options.reading });
  const mode = choice('mode', options.mode ?? (canPreview(target) ? 'draft' : 'final'), REPLY_MODES);

  const chunk = within('chunk', options.chunk, (given) =>
    fitChunk(channel, knownOptions(given, CHUNK_OPTIONS), channelChunk),
  );
  const limit = chunk.textChunkLimit;
  const sizes = { minChars: scaled(DEFAULT_BLOCK_SIZES.minChars), maxChars: scaled(DEFAULT_BLOCK_SIZES.maxChars) };
  const blocks = within('blocks', options.blocks, (given) => ({
    ...fitBlocks(knownOptions(given, BLOCK_OPTIONS), sizes, limit),
    breakOn: choice('breakOn', given.breakOn, FLUSH_POINTS),
    ...checkReading({ reading: given.reading ?? chunk.reading }),
  }));
  const worthSending = channel.coalesceMinChars === undefined ? blocks.minChars : scaled(channel.coalesceMinChars);
  const coalesce = within('coalesce', options.coalesce, (given) => fitCoalescing(given, worthSending, limit));
  const draft = within('draft', options.draft, (given) => fitDraft(channel, knownOptions(given, DRAFT_OPTIONS), chunk));
  const firstChars = options.draft?.firstChars ?? (previewNotifies(target) ? NOTIFIED_CHARS : 0);
  return { mode, blocks, coalesce, chunk, draft: { ...draft, firstChars } };
}

function fitChunk(channel: Channel, given: ChunkOptions, unset: ChunkOptions = {}): FittedReply['chunk'] {
  const defined = Object.entries(given).filter(([, value]) => value !== undefined);
  const options = { ...unset, ...Object.fromEntries(defined) };
  const { channel: _channel, reading: _reading, ...settings } = chunkSettings(channel, options);
  return { ...settings, ...checkReading(options) };
}

function fitBlocks(given: BlockSizes, usual: CharRange, limit: number): Filled<BlockSizes> {
  const defaults = charRange({ maxChars: Math.min(usual.maxChars, limit) }, usual);
  const { maxChars, early } = blockBounds(given, defaults);
  return {
    minChars: early?.minChars ?? maxChars,
    maxChars,
    maxCodeChars: given.maxCodeChars ?? Math.max(maxChars, limit),
    breakPreference: choice('breakPreference', given.breakPreference, BREAK_PREFERENCES),
  };
}

function fitCoalescing(given: CoalesceBlocksOptions, worthSending: number, limit: number): FittedReply['coalesce'] {
  const maxChars = count('maxChars', given.maxChars ?? Math.max(limit, count('minChars', given.minChars ?? 0, 0)));
  return coalesceSettings({ ...given, minChars: given.minChars ?? Math.min(worthSending, maxChars), maxChars });
}

function fitDraft(channel: Channel, given: DraftOptions, unset: ChunkOptions): FittedReply['draft'] {
  const chunk = fitChunk(channel, given, unset);
  const blocks = within('blocks', given.blocks, (sizes) =>
    fitBlocks(knownOptions(sizes, BLOCK_SIZES), DEFAULT_DRAFT_BLOCKS, chunk.textChunkLimit),
  );
  return { ...chunk, ...draftSettings(given), blocks };
}
