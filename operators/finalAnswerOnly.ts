import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { HeldEvents, toHeld, type ModelEvent, type ReplyEvent, type ReplyInput } from '../lib/model/index.js';

/**
 * Drops every text part that a tool call follows or that is marked as `commentary`, which leaves an agent's answer without its working notes.
 *
 * ```text
 * source  -a-s-f-b-c-|        a: 'Let me look.', s: tool_start, f: tool_end, b: 'It is ', c: '42.'
 *         finalAnswerOnly()
 * events  ---s-f-----(Xtm|)   X: text 'It is 42.', t: text_end, m: message_end
 * ```
 *
 * Only the end of the reply shows that no tool follows, so the text leaves on completion. Reasoning and tool events
 * pass at once. Files are kept, in their place, and a source shares the fate of its text. `buttons` show that the text
 * before them is for the reader, so that leaves at once.
 *
 * It also passes on a `held` copy of each event that it holds, which the diagram leaves out. With those, a stop further
 * down the pipe can still send the answer. On an error the files held leave, and the text is dropped, since it may be a
 * working note.
 */
export function finalAnswerOnly(): OperatorFunction<ReplyInput, ReplyEvent> {
  return filterReply((pass) => {
    const held = new HeldEvents();
    let removed = 0;
    let partLength = 0;
    let isAfterCommentary = false;

    const hold = (event: ModelEvent): void => {
      held.add(event);
      pass(toHeld(event));
    };
    const dropText = (): void => {
      const events = held.take();
      for (const event of events) if (event.type === 'text_delta') removed += event.text.length;
      events.filter(outlivesText).forEach(pass);
    };

    return {
      text(text) {
        partLength += text.length;
        isAfterCommentary = false;
        hold({ type: 'text_delta', text });
      },
      signal(event) {
        if (event.type === 'text_end') {
          isAfterCommentary = event.commentary === true;
          if (isAfterCommentary) removed += partLength;
          partLength = 0;
        }
        if (event.type === 'source' && isAfterCommentary) return;
        if (event.type === 'buttons') held.take().forEach(pass);
        if (event.type === 'tool_start') dropText();
        const followsText = event.type === 'text_end' || event.type === 'source' || outlivesText(event);
        if (followsText && !held.isEmpty) hold(event);
        else pass(event);
      },
      reset() {
        partLength = 0;
        hold({ type: 'text_reset' });
      },
      failed() {
        for (const event of held.take()) if (event.type === 'file') pass(event);
      },
      complete: () => held.take().forEach(pass),
      removed: () => removed,
    };
  }, 'finalAnswerOnly');
}

const outlivesText = ({ type }: ReplyEvent): boolean => type === 'message_end' || type === 'file';
