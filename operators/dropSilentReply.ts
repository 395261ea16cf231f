import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { SilentFilter } from '../lib/filters/silentFilter.js';
import { checkToken } from '../lib/filters/silentToken.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import type { Options } from '../lib/support/options.js';

export type DropSilentReplyOptions = Options<{
  /** What the model was told to write when it has nothing to say. Default: `NO_REPLY`. */
  token: string;
}>;

/**
 * Drops each text part that is only the stay-silent token, with any white space, punctuation or emphasis around it.
 * As the first or last line of an answer, only that line is dropped.
 *
 * ```text
 * tokens  -a-b-t-a-c-|       a: 'NO', b: '_REPLY', c: ', never', t: text_end
 *         dropSilentReply()
 * events  ---------C-(tm|)   C: text 'NO, never', m: message_end
 * ```
 *
 * Text is held only for as long as it may still be the token. On completion, the start of a token is emitted as
 * text. On an error it is dropped.
 */
export function dropSilentReply(options: DropSilentReplyOptions = {}): OperatorFunction<ReplyInput, ReplyEvent> {
  const token = checkToken(knownOptions(options, { token: true }).token ?? 'NO_REPLY');
  return filterReply((pass) => new SilentFilter(token, pass), 'dropSilentReply');
}
