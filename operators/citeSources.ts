import type { OperatorFunction } from 'rxjs';
import { CiteFilter } from '../lib/filters/citeFilter.js';
import { filterReply } from '../lib/filters/filterReply.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';

/**
 * Turns `source` events into marks such as `[1]`, and ends the reply with the numbered list, as a text part of its own.
 *
 * ```text
 * source  -a-c-b-|           a: 'Yes.', c: a source, b: ' No.'
 *         citeSources()
 * events  -A---(XB)(tmLtm|)  X: text ' [1]', L: text '1. [Title](https://example.com/)'
 * ```
 *
 * A mark goes in the first gap between words on its line that is outside code and links. A source with no such place
 * is only listed. One that is no web address, or that the text already links, is left out. No text is held back.
 *
 * The list leaves on completion, if there was an answer. Before an error it holds the sources that have marks.
 */
export function citeSources(): OperatorFunction<ReplyInput, ReplyEvent> {
  return filterReply((pass) => new CiteFilter(pass));
}
