import type { Message, Update } from './messages.js';

/** What an update was made from, and what can still be made of that. Delivery asks it, and so never reads markup. */
export interface Origin {
  /** The Markdown that the update shows. */
  markdown(): string;
  /** The same Markdown cut into smaller messages, or none if it is too short for its length to be the trouble. */
  smaller(): readonly Message[];
  /** The update with no markup in its `text` and no entities. Links are spelt out, and nothing in it can ping. */
  plain(): Message;
  /** The start of a draft's `text` that later drafts are likely to keep. */
  settled(): string;
}

export interface Origins {
  originOf(update: Update): Origin;
  /** The Markdown that some updates show together. With `endsSettled`, only the settled start of the last counts. */
  markdownOf(updates: readonly Update[], endsSettled?: boolean): string;
}
