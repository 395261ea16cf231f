import type { BlockSizes } from '../blocks/options.js';
import { CHUNK_OPTIONS, type ChunkOptions } from '../chunks/options.js';
import type { ToolUse } from '../model/index.js';
import type { OptionNames } from '../support/knownOptions.js';
import { choice, count, duration, refuse, type Options } from '../support/options.js';

export const DRAFT_MODES = ['partial', 'block', 'progress'] as const;
export const DEFAULT_DRAFT_BLOCKS = { minChars: 200, maxChars: 800 };
const DEFAULT_THROTTLE_MS = 1000;

/** What a model is doing, for a bot that words the status itself. */
export interface Progress {
  /** The reply's newest 100 tool calls, running and done, in the order in which they began. */
  readonly tools: readonly ToolUse[];
  /** The end of the reasoning since the last tool call or answer. */
  readonly reasoning: string;
}

export interface DraftSettings {
  /** `partial` shows all the text so far, `block` grows by whole blocks, and `progress` shows only the status. */
  readonly mode: (typeof DRAFT_MODES)[number];
  /** The least time between two drafts. */
  readonly throttleMs: number;
  /**
   * The draft that begins a preview waits up to a second for this many characters, so that its notification says
   * something. Default: 0, but 30 in `streamReply` where a preview notifies.
   */
  readonly firstChars: number;
  /**
   * Whether reasoning and running tools show while no answer is being written. Default: only in `progress` mode.
   * `steps` is a checklist of the latest tools. A function returns up to 12 lines to show, as literal text. If it returns
   * none or throws, the status before stays.
   */
  readonly status: boolean | 'steps' | ((progress: Progress) => string | undefined);
}

export type DraftOptions = ChunkOptions &
  Options<DraftSettings> &
  Options<{
    /** The sizes of the blocks, in `block` mode. */
    blocks: BlockSizes;
  }>;

export const DRAFT_OPTIONS: OptionNames<DraftOptions> = {
  mode: true,
  throttleMs: true,
  firstChars: true,
  status: true,
  blocks: true,
  ...CHUNK_OPTIONS,
};

export function draftSettings(options: DraftOptions): DraftSettings {
  const mode = choice('mode', options.mode, DRAFT_MODES);
  const status = options.status ?? mode === 'progress';
  if (typeof status !== 'boolean' && status !== 'steps' && typeof status !== 'function')
    refuse('status', 'true, false, "steps" or a function', status);
  return {
    mode,
    throttleMs: duration('throttleMs', options.throttleMs ?? DEFAULT_THROTTLE_MS),
    firstChars: count('firstChars', options.firstChars ?? 0, 0),
    status,
  };
}
