import type { OperatorFunction } from 'rxjs';
import { ControlFilter } from '../lib/filters/controlFilter.js';
import { filterReply } from '../lib/filters/filterReply.js';
import type { Note, ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { listener, type Options } from '../lib/support/options.js';

export type DropControlTokensOptions = Options<{
  /** Told, once a reply, that a tool call was written as text and so never ran. */
  onNote: (note: Note) => void;
}>;

const CALL_AS_TEXT: Note = {
  code: 'tool-call-as-text',
  message:
    'The model wrote a tool call as text, so the tool did not run and the call was left out. Pass the tools in the ' +
    "request, and turn on the server's tool-call parser for this model.",
};

/**
 * Removes what a model's server should have: template tokens such as `<|im_end|>`, citation markers, colour codes,
 * `<final>` wrappers, and tool calls and results written as text. Put it after `hideReasoning`, which needs some tokens.
 *
 * ```text
 * tokens  -a-b-c-|       a: 'Hi', b: '<|im_', c: 'end|>'
 *         dropControlTokens()
 * events  -A-----(tm|)   A: text 'Hi', t: text_end, m: message_end
 * ```
 *
 * A token in code, or one that the answer mentions or shows, stays. A call that never closes ends with its arguments.
 * Only text that may be a token or part of a call is held back. On completion, text that never became one is emitted.
 * On an error it is dropped.
 */
export function dropControlTokens(options: DropControlTokensOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  const onNote = listener('onNote', knownOptions(options, { onNote: true }).onNote);
  return filterReply((pass) => new ControlFilter(pass, () => onNote(CALL_AS_TEXT)), 'dropControlTokens');
}
