import { knownOptions } from '../support/knownOptions.js';
import { charRange, duration, type Options } from '../support/options.js';

const DEFAULT_COALESCING = { minChars: 800, maxChars: 2000, idleMs: 1000, maxWaitMs: 5000 };

interface CoalesceSettings {
  /** Less text than this does not leave on a pause, unless it ends a text part. */
  readonly minChars: number;
  /** No merge goes past this length. */
  readonly maxChars: number;
  /** How long a pause between blocks must be for the text held to leave. */
  readonly idleMs: number;
  /** The longest that any text is held. It is never below `idleMs` unless given. */
  readonly maxWaitMs: number;
}

export type CoalesceBlocksOptions = Options<CoalesceSettings>;

export function coalesceSettings(options: CoalesceBlocksOptions): CoalesceSettings {
  knownOptions(options, DEFAULT_COALESCING);
  const { minChars, maxChars } = charRange(options, DEFAULT_COALESCING);
  const idleMs = duration('idleMs', options.idleMs ?? DEFAULT_COALESCING.idleMs);
  const maxWaitMs = duration('maxWaitMs', options.maxWaitMs ?? Math.max(idleMs, DEFAULT_COALESCING.maxWaitMs));
  return { minChars, maxChars, idleMs, maxWaitMs };
}
