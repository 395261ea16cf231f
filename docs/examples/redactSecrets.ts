import type { OperatorFunction } from 'rxjs';
import { replaceText } from 'rxjs-reply';
import type { ReplyEvent, ReplyInput } from 'rxjs-reply';

/** A known prefix at the start of a word, and the letters, digits, `_` and `-` after it, if they come to 20 or more. */
const SECRET = /(?<![A-Za-z\d])(?=sk-|ghp_|xoxb-|AKIA)[\w-]{20,}/;

/**
 * Hides API keys in the answer and in the reasoning, also in code and addresses.
 *
 * ```text
 * tokens  -a-b-c-|       a: 'Use s', b: 'k-0123456789', c: 'abcdefghij now'
 *         redactSecrets()
 * events  -A---C-(tm|)   A: 'Use ', C: 'REDACTED now', t: text_end, m: message_end
 * ```
 *
 * Only text that may still be a secret waits. On completion it is emitted. On an error it is dropped.
 */
export const redactSecrets = (): OperatorFunction<ReplyInput, ReplyEvent> =>
  replaceText(SECRET, 'REDACTED', { inCode: true });
