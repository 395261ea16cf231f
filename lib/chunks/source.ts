import type { Piece } from '../markdown/write/piece.js';
import type { Update } from '../model/index.js';
import type { ChunkSettings } from './options.js';

/** What an update was drawn from. */
export interface Source {
  readonly markdown: Piece | string;
  readonly settings: ChunkSettings;
}

const SOURCE = /* @__PURE__ */ Symbol.for('rxjs-reply.source');

/** The source is not enumerable, so it is not sent, logged or compared, and a changed copy of the update has none. */
export const withSource = <U extends Update>(update: U, markdown: Source['markdown'], settings: ChunkSettings): U =>
  Object.defineProperty(update, SOURCE, { value: { markdown, settings } });

export const sourceOf = (update: Update): Source | undefined => (update as { [SOURCE]?: Source })[SOURCE];
