import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { NoAnswerError } from '../lib/filters/noAnswer.js';
import { endsLoop, type Note, type ReplyEvent, type ReplyInput, type Signal } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { choice, listener, type Options } from '../lib/support/options.js';

export type RequireAnswerOptions = Options<{
  /** Told of each `unsendable` event, since the reader has not seen that part of the answer. */
  onNote: (note: Note) => void;
  /** Whether `askApproval` follows. If not, `onNote` is told of a request for approval too. Default: `false`. */
  asksApproval: boolean;
}>;

/**
 * Fails a reply that is nothing but reasoning, which would else leave the reader waiting. Put it after `hideReasoning`.
 *
 * ```text
 * source  -r-r-|       r: reasoning
 *         requireAnswer()
 * events  -r-r-(m#)    m: message_end
 * ```
 *
 * A tool call, a request for approval or a file counts as an answer. A reply that was stopped, or that a filter made `silent`, needs none.
 */
export function requireAnswer(options: RequireAnswerOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  const onNote = listener('onNote', knownOptions(options, { onNote: true, asksApproval: true }).onNote);
  const asksApproval = choice('asksApproval', options.asksApproval, [false, true]);

  return filterReply((pass) => {
    let hasReasoned = false;
    let hasAnswered = false;
    let partHasText = false;
    let hasLooped = false;

    return {
      text(text) {
        partHasText ||= text.trim() !== '';
        pass({ type: 'text_delta', text });
      },
      signal(event) {
        if (event.type === 'unsendable') onNote(unsendable(event.what));
        if (event.type === 'approval' && !asksApproval) onNote(NOT_ASKED);
        if (event.type === 'reasoning_delta') hasReasoned ||= event.text.trim() !== '';
        else hasAnswered ||= event.type === 'text_end' ? partHasText : needsNoText(event);
        hasLooped ||= endsLoop(event);
        pass(event);
      },
      plainRoom: () => Infinity,
      reset: () => (partHasText = false),
      complete() {
        if (hasReasoned && !hasAnswered) throw new NoAnswerError(hasLooped);
      },
    };
  });
}

const needsNoText = (event: Signal): boolean =>
  event.type === 'message_end'
    ? event.silent === true || event.finish === 'stopped'
    : ['tool_start', 'approval', 'buttons', 'file', 'unsendable'].includes(event.type);

const NOT_ASKED: Note = {
  code: 'unsendable',
  message:
    "The reply held a request for approval, and the reader has not seen it. Set the approval option, or ask for each of the result's approvals in the bot.",
};

const unsendable = (what: string): Note => ({
  code: 'unsendable',
  message: `The reply held something that no message can carry, and the reader has not seen it: ${what}. Handle it in the bot.`,
});
