import type { BlockSizes } from '../blocks/options.js';
import { CHUNK_OPTIONS, type ChunkOptions } from '../chunks/options.js';
import type { OptionNames } from '../support/knownOptions.js';
import { choice, duration, type Options } from '../support/options.js';

export const DRAFT_MODES = ['partial', 'block', 'progress'] as const;
export const DEFAULT_DRAFT_BLOCKS = { minChars: 200, maxChars: 800 };

export interface DraftSettings {
  /** `partial` shows all the text so far, `block` grows by whole blocks, and `progress` shows only the status. */
  readonly mode: (typeof DRAFT_MODES)[number];
  /** The least time between two drafts. */
  readonly throttleMs: number;
  /** Whether reasoning and running tools show while no answer is being written. Default: only in `progress` mode. */
  readonly status: boolean;
}

export type DraftOptions = ChunkOptions &
  Options<DraftSettings> &
  Options<{
    /** The sizes of the blocks, in `block` mode. */
    blocks: BlockSizes;
  }>;

export const DRAFT_OPTIONS: OptionNames<DraftOptions> = /* @__PURE__ */ Object.assign(
  { mode: true, throttleMs: true, status: true, blocks: true },
  CHUNK_OPTIONS,
);

export function draftSettings(options: DraftOptions): DraftSettings {
  const mode = choice('mode', options.mode, DRAFT_MODES);
  return {
    mode,
    throttleMs: duration('throttleMs', options.throttleMs ?? 1000),
    status: choice('status', options.status ?? mode === 'progress', [false, true]),
  };
}
