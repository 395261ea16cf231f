import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { GatheredText } from '../lib/filters/gatheredText.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';
import { holding } from '../lib/reply/holding.js';

/**
 * Drops every text part that a tool call follows, which leaves an agent's answer without its working notes.
 *
 * ```text
 * source  -a-s-f-b-c-|        a: 'Let me look.', s: tool_start, f: tool_end, b: 'It is ', c: '42.'
 *         finalAnswerOnly()
 * events  ---s-f-----(Xtm|)   X: text 'It is 42.', t: text_end, m: message_end
 * ```
 *
 * Only the end of the reply shows that no tool follows, so the text leaves on completion. Reasoning and tool events
 * pass at once. Files are kept, in their place, and a source shares the fate of its text.
 *
 * On an error the files held leave, and the text is dropped, since it may be a working note. A reply's `signal` lets
 * the text leave if this is its `filter`, or the last operator in front of it.
 */
export function finalAnswerOnly(): OperatorFunction<ReplyInput, ReplyEvent> {
  const hold = filterReply((pass) => {
    const held: ReplyEvent[] = [];
    const part = new GatheredText();
    let inText = false;
    const holdText = (): void => {
      const text = part.take();
      if (text !== '') held.push({ type: 'text_delta', text });
    };
    /** How much of `held` came before the open part. */
    let ended = 0;

    return {
      text(text) {
        if (!inText) [inText, ended] = [true, held.length];
        part.add(text);
      },
      signal(event) {
        const { type } = event;
        if (type === 'tool_start') held.splice(0).filter(outlivesText).forEach(pass);
        const followsText = type === 'text_end' || type === 'source' || outlivesText(event);
        if (!followsText || !(inText || held.length > 0)) return pass(event);
        holdText();
        held.push(event);
        inText &&= type === 'source';
      },
      reset() {
        part.take();
        if (inText) held.length = ended;
        inText = false;
      },
      failed: () => held.filter(({ type }) => type === 'file').forEach(pass),
      complete: () => held.forEach(pass),
    };
  });
  return holding(hold);
}

const outlivesText = ({ type }: ReplyEvent): boolean => type === 'message_end' || type === 'file';
