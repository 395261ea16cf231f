import type { Message, Update } from './messages.js';

/** What can still be made of an update. Delivery asks this, and so never reads markup. */
export interface Alternatives {
  /** The same Markdown cut into smaller messages, or none if it is too short for its length to be the trouble. */
  smaller(): readonly Message[];
  /** A code block or image that became a file, as text messages. For any other update there are none. */
  asText(): readonly Message[];
  /** The update with no markup in its `text` and no entities. Links are spelt out, and nothing in it can ping. */
  plain(): Message;
  /** The start of a draft's `text` that later drafts are likely to keep. */
  settled(): string;
}

export interface MarkdownOptions {
  /** Whether only the settled start of the last update counts. */
  readonly endsSettled?: boolean | undefined;
  /** The messages that came before, since the first update may begin inside their list or code block. */
  readonly after?: readonly Update[] | undefined;
}

/** All that delivery needs to have read or written in a chat's markup. `deliver` gives it this, so it imports no Markdown code. */
export interface Markup {
  alternativesTo(update: Update): Alternatives;
  /** The Markdown that some updates show together. */
  markdownOf(updates: readonly Update[], options?: MarkdownOptions): string;
  /** The messages that list some links. With none, it is a short sign that points to the buttons under it. */
  linkList(links: readonly { readonly label: string; readonly url: string }[]): readonly Message[];
}
