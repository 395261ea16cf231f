import { checkReading, type ReadingOption, type ReadingOptions } from '../markdown/rules/index.js';
import {
  chunkLimit,
  MATH_STYLES,
  TABLE_STYLES,
  type Channel,
  type MathStyle,
  type ReadingChoice,
  type TableStyle,
} from '../model/index.js';
import type { OptionNames } from '../support/knownOptions.js';
import { choice, count, refuse, type Options } from '../support/options.js';

export const CHUNK_MODES = ['length', 'newline'] as const;

interface ChunkLimits {
  /** The largest message, in the channel's unit. */
  readonly textChunkLimit: number;
  readonly maxLinesPerMessage: number;
  /** How to show a table on a platform that has none. */
  readonly tables: TableStyle;
  /** `unicode` shows TeX formulas as text such as `x² ≤ √α`, and `source` as the model wrote them. */
  readonly math: MathStyle;
  /** `length` fills each message. `newline` makes each paragraph, list, table or code block a message. */
  readonly chunkMode: (typeof CHUNK_MODES)[number];
}

/** Sizes and `tables` default to the channel's. */
export type ChunkOptions = Options<ChunkLimits> & ReadingOptions;

export const CHUNK_OPTIONS: OptionNames<ChunkOptions> = {
  textChunkLimit: true,
  maxLinesPerMessage: true,
  tables: true,
  math: true,
  chunkMode: true,
  reading: true,
};

export interface ChunkSettings extends ChunkLimits, ReadingOptions {
  readonly channel: Channel;
}

export function chunkSettings(channel: Channel, options: ChunkOptions): ChunkSettings {
  if (typeof channel?.render !== 'function')
    refuse('channel', 'a channel, such as markdown or one from defineChannel', channel);
  return {
    channel,
    textChunkLimit: chunkLimit(options.textChunkLimit ?? channel.textChunkLimit, channel),
    maxLinesPerMessage: count('maxLinesPerMessage', options.maxLinesPerMessage ?? channel.maxLinesPerMessage),
    tables: choice('tables', options.tables ?? channel.tables, TABLE_STYLES),
    math: choice('math', options.math, MATH_STYLES),
    chunkMode: choice('chunkMode', options.chunkMode, CHUNK_MODES),
    ...checkReading(options),
  };
}

/** Settings that read as some value was read, unless they have a reading of their own. */
export const withReading = (settings: ChunkSettings, reading: ReadingChoice | undefined): ChunkSettings =>
  reading && !settings.reading ? { ...settings, reading: reading as ReadingOption } : settings;
