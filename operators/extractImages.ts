import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { ImageFilter } from '../lib/filters/imageFilter.js';
import type { Note, ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { choice, listener, type Options } from '../lib/support/options.js';

export type ExtractImagesOptions = Options<{
  /** Whether an image's label names its file. Default: true. If not, the name is `image` with its extension. */
  nameByLabel: boolean;
  /** Told of an image that was too large, broke off or was not base64. The reader then gets its label. */
  onNote: (note: Note) => void;
}>;

/**
 * Turns each `data:` image in the text, outside code, into a file in its place. It fetches no other address.
 *
 * ```text
 * tokens  -a-b-c----|     a: 'Here: ', b: '![chart](data:image/png;base64,', c: 'AAAA)'
 *         extractImages()
 * events  -A---(tF)-(m|)  A: text 'Here: ', t: text_end, F: the file chart.png, m: message_end
 * ```
 */
export function extractImages(options: ExtractImagesOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  const onNote = listener('onNote', knownOptions(options, { nameByLabel: true, onNote: true }).onNote);
  const nameByLabel = choice('nameByLabel', options.nameByLabel, [true, false]);
  return filterReply((pass) => new ImageFilter(pass, onNote, nameByLabel));
}
