import { sameContent, type Content, type Draft, type Transport } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Shown } from './preview.js';

export type Stream = NonNullable<Transport['stream']>;

/** A draft, its content, and as much of that content's text as is safe to stream. */
export interface Step {
  readonly draft: Draft;
  readonly content: Content;
  readonly text: string;
}

/** What a stream has been given so far. */
export interface Streamed {
  /** The most that it may hold. */
  readonly text: string;
  /** Missing while it has only task cards. */
  readonly shown: Shown | undefined;
  /** Whether its last text had no answer, or it may have been deleted. */
  readonly isUncertain: boolean;
}

/**
 * The step that shows a draft, or none if the draft has nothing new. A stream that cannot be revised takes only settled
 * text, and only if that goes on from the text that it has.
 */
export function stepTo(caller: Caller, stream: Stream, streamed: Streamed | undefined, draft: Draft): Step | undefined {
  const { mention, markup } = caller;
  const content = mention.contentOf(draft);
  if (stream.whole === 'revises') {
    const shown = streamed?.isUncertain ? undefined : streamed?.shown;
    const isShown = shown && sameContent(content, mention.contentOf(shown.update));
    return isShown ? undefined : { draft, content, text: content.text };
  }
  const settled = draft.status ? '' : markup.alternativesTo(draft).settled();
  // A mention may stand in front of the draft's own text.
  const start = mention.isDue ? content.text.lastIndexOf(draft.text) : 0;
  if (settled === '' || start < 0) return undefined;
  const text = content.text.slice(0, start) + settled;
  const before = streamed?.text ?? '';
  return text.length > before.length && text.startsWith(before) ? { draft, content, text } : undefined;
}
