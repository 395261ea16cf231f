import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { Pattern } from '../lib/filters/replace/pattern.js';
import { ReplaceFilter } from '../lib/filters/replace/replaceFilter.js';
import { readReplacement, type Replacement } from '../lib/filters/replace/replacement.js';
import { checkReading, readingOf, type ReadingOptions } from '../lib/markdown/rules/index.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { choice, type Options } from '../lib/support/options.js';

export type ReplaceTextOptions = ReadingOptions &
  Options<{
    /** Also replace in code, formulas and addresses, as a secret needs. Default: `false`. */
    inCode: boolean;
  }>;

/**
 * Replaces every match in the answer, the reasoning, captions, sources and tools' progress, also one that is spread over
 * several tokens.
 *
 * ```text
 * tokens  -a-b-c-|       a: 'Ask Fal', b: 'con or `Fal', c: 'con`.'
 *         replaceText('Falcon', 'us')
 * events  -A-B-C-(tm|)   A: 'Ask ', B: 'us or `', C: 'Falcon`.', t: text_end, m: message_end
 * ```
 *
 * The pattern sees escapes and entities decoded, so `AT&T` matches `AT&amp;T`. The replacement is Markdown. Code, formulas,
 * addresses and tools' inputs stay as they are, unless `inCode` is set.
 *
 * Only text that may be part of a match waits. On completion it is emitted. On an error or a stop it is replaced if it
 * is a match as it stands, and else dropped.
 */
export function replaceText(
  pattern: string | RegExp,
  replacement: Replacement,
  options: ReplaceTextOptions = {},
): OperatorFunction<ReplyInput, ReplyEvent> {
  const rule = {
    pattern: new Pattern(pattern),
    replace: readReplacement(replacement),
    inCode: choice('inCode', knownOptions(options, { inCode: true, reading: true }).inCode, [false, true]),
    reading: readingOf(checkReading(options).reading),
  };
  return filterReply((pass) => new ReplaceFilter(pass, rule), 'replaceText');
}
