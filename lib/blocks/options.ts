import { Rank } from '../markdown/parse/line.js';
import { checkReading, readingOf, type ReadingOptions } from '../markdown/rules/index.js';
import { lookaheadFor, type Bounds } from '../markdown/split/passage.js';
import type { OptionNames } from '../support/knownOptions.js';
import { charRange, choice, count, refuse, type CharRange, type Options } from '../support/options.js';

export const BREAK_PREFERENCES = ['paragraph', 'newline', 'sentence'] as const;

export type BlockSizes = Options<{
  /** A block leaves at the first preferred break at or past this length. */
  minChars: number;
  /** On reaching this length a block leaves at the best break it has. */
  maxChars: number;
  /** How long a block may grow to keep code or a table whole. Defaults to `maxChars`. */
  maxCodeChars: number;
  breakPreference: (typeof BREAK_PREFERENCES)[number];
}>;

export const BREAK_ON = ['text_end', 'message_end'] as const;
export const FLUSH_POINTS = ['text_end', 'message_end', 'tool_start'] as const;
export const DEFAULT_BLOCK_SIZES = { minChars: 800, maxChars: 1200 };

export interface BufferBlocksOptions extends BlockSizes, ReadingOptions {
  /** When to flush. With `message_end`, nothing leaves before then, and with `tool_start` before either. */
  readonly breakOn?: (typeof FLUSH_POINTS)[number] | undefined;
}

export const BLOCK_SIZES: OptionNames<BlockSizes> = {
  minChars: true,
  maxChars: true,
  maxCodeChars: true,
  breakPreference: true,
};
export const BLOCK_OPTIONS: OptionNames<BufferBlocksOptions> = { breakOn: true, reading: true, ...BLOCK_SIZES };

/** How far past a cut to read at most. */
const LOOKAHEAD = 1200;
const RANKS = { paragraph: Rank.paragraph, newline: Rank.line, sentence: Rank.sentence };

export function blockBounds(sizes: BlockSizes & ReadingOptions, defaults: CharRange): Bounds {
  // A lone `maxCodeChars` lowers the default `maxChars`, as a lone `maxChars` lowers `minChars`.
  const ceiling = count('maxCodeChars', sizes.maxCodeChars ?? Infinity);
  const lowered = ceiling < charRange(sizes, defaults).maxChars && ceiling >= (sizes.minChars ?? 0);
  const { minChars, maxChars } = charRange(
    { ...sizes, maxChars: sizes.maxChars ?? (lowered ? ceiling : undefined) },
    defaults,
  );
  if (ceiling < maxChars) refuse('maxCodeChars', `at least maxChars (${maxChars})`, ceiling);
  const rank = RANKS[choice('breakPreference', sizes.breakPreference, BREAK_PREFERENCES)];
  return {
    reading: readingOf(checkReading(sizes).reading),
    maxChars,
    maxCodeChars: sizes.maxCodeChars ?? maxChars,
    maxLines: Infinity,
    lookahead: lookaheadFor(maxChars, LOOKAHEAD),
    early: { minChars, rank },
  };
}
