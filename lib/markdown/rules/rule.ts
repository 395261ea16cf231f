import type { DocumentHooks } from '../document/reading.js';
import type { LineHooks } from '../parse/lineHooks.js';
import type { InlineHooks } from '../parse/scan.js';

export type Hooks = LineHooks & InlineHooks & DocumentHooks;

/** One departure from CommonMark. Its code is the hooks that it has. */
export interface Rule extends Partial<Hooks> {
  /** A text that reads otherwise without the rule. */
  readonly example: string;
  /** A text that looks like the example, and that the rule must leave alone. */
  readonly nearMiss: string;
  /** The name of a rule without which this one is off too. */
  readonly needs?: string;
}
