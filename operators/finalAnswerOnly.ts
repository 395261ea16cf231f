import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { GatheredText } from '../lib/filters/gatheredText.js';
import type { ReplyEvent, ReplyInput } from '../lib/model/index.js';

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
 * pass at once. On an error the text held is dropped, since it may be a working note.
 */
export function finalAnswerOnly(): OperatorFunction<ReplyInput, ReplyEvent> {
  return filterReply((pass) => {
    const held: ReplyEvent[] = [];
    const part = new GatheredText();
    return {
      text: (text) => part.add(text),
      signal(event) {
        if (event.type === 'text_end') {
          held.push({ type: 'text_delta', text: part.take() }, event);
        } else if (event.type === 'message_end' && held.length > 0) {
          held.push(event);
        } else {
          if (event.type === 'tool_start') held.splice(0).filter(isMessageEnd).forEach(pass);
          pass(event);
        }
      },
      reset: () => void part.take(),
      complete: () => held.forEach(pass),
    };
  });
}

const isMessageEnd = ({ type }: ReplyEvent): boolean => type === 'message_end';
