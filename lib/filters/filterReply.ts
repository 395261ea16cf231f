import type { OperatorFunction } from 'rxjs';
import { operate } from '../operate.js';
import { readReply } from '../readReply.js';
import type { Signal } from '../readReply.js';
import type { ReplyEvent, ReplyInput } from '../types.js';

/** Decides which of a reply's text goes on. It hears nothing more once the source has failed. */
export interface Filter {
  text(text: string): void;
  signal(event: Signal): void;
  complete?(): void;
}

/**
 * Makes an operator of a filter. An error leaves the text part open, because a `text_end` would make the next filter
 * take half a token for the whole text and release it. A `text_end` whose text was all removed is dropped too.
 */
export function filterReply(
  create: (pass: (event: ReplyEvent) => void) => Filter,
): OperatorFunction<ReplyInput, ReplyEvent> {
  return operate(({ emit }) => {
    let inText = false;
    let failed = false;

    const filter = create((event) => {
      if (event.type === 'text_delta') inText = true;
      else if (event.type === 'text_end') {
        if (!inText) return;
        inText = false;
      }
      emit(event);
    });
    const reader = readReply({
      text: (text) => filter.text(text),
      signal(event) {
        if (!failed) filter.signal(event);
      },
      failed: () => (failed = true),
    });

    return {
      ...reader,
      flush(hasFailed) {
        reader.flush(hasFailed);
        if (!hasFailed) filter.complete?.();
      },
    };
  });
}
