import type { Note, ReplyEvent, Signal } from '../model/index.js';
import type { Filter } from './filterReply.js';

const excuses = /* @__PURE__ */ new WeakSet<Signal>();

/** Marks a `message_end` whose answer a filter removed on purpose, so that `AnswerCheck` does not miss that answer. */
export function excused(event: Signal): Signal {
  if (event.type !== 'message_end') return event;
  const copy = { ...event };
  excuses.add(copy);
  return copy;
}

const ACTS: ReadonlySet<Signal['type']> = /* @__PURE__ */ new Set(['tool_start', 'file', 'unsendable'] as const);

const unsendable = (what: string): Note => ({
  code: 'unsendable',
  message: `The reply held something that no message can carry, and the reader has not seen it: ${what}. Handle it in the bot.`,
});

export class NoAnswerError extends Error {}

/**
 * Fails a reply that is nothing but reasoning, unless `wasStopped` says that it was cut short on purpose. It also notes
 * what cannot be sent.
 */
export class AnswerCheck implements Filter {
  private hasReasoned = false;
  private hasActed = false;
  private partHasText = false;

  constructor(
    private readonly pass: (event: ReplyEvent) => void,
    private readonly wasStopped: () => boolean,
    private readonly onNote: (note: Note) => void,
  ) {}

  text(text: string): void {
    this.partHasText ||= text.trim() !== '';
    this.pass({ type: 'text_delta', text });
  }

  signal(event: Signal): void {
    if (event.type === 'unsendable') this.onNote(unsendable(event.what));
    if (event.type === 'reasoning_delta') this.hasReasoned ||= event.text.trim() !== '';
    else this.hasActed ||= event.type === 'text_end' ? this.partHasText : ACTS.has(event.type) || excuses.has(event);
    this.pass(event);
  }

  reset(): void {
    this.partHasText = false;
  }

  complete(): void {
    if (!this.hasReasoned || this.hasActed || this.wasStopped()) return;
    throw new NoAnswerError(
      'The model wrote only reasoning, and no answer. It may have run out of tokens: allow it more output tokens, ' +
        'or ask for less reasoning.',
    );
  }
}
