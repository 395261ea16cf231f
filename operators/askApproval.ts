import type { OperatorFunction } from 'rxjs';
import { filterReply } from '../lib/filters/filterReply.js';
import { OpenApprovals, type Approval, type Button, type ReplyEvent, type ReplyInput } from '../lib/model/index.js';
import type { AskApproval } from '../lib/reply/options.js';
import { callback } from '../lib/support/options.js';

/**
 * Ends a reply with a question for each request for approval that is still open, each in a message of its own.
 *
 * ```text
 * source  -a-p-|            p: a request for approval
 *         askApproval(({ name }) => ({ text: `Run ${name}?`, buttons }))
 * events  -A-p-(tmkQK|)     k: buttons that are empty, which end a message, Q: text 'Run deploy?', K: its buttons
 * ```
 *
 * The questions leave on completion, since only then can the agent be resumed. After a stop or an error there are none.
 */
export function askApproval(ask: AskApproval): OperatorFunction<ReplyInput, ReplyEvent> {
  callback('approval', ask);

  return filterReply((pass) => {
    const approvals = new OpenApprovals();
    return {
      text: (text) => pass({ type: 'text_delta', text }),
      signal(event) {
        approvals.hear(event);
        pass(event);
      },
      complete() {
        for (const approval of approvals.list) {
          const { text, buttons } = questionFor(approval, ask);
          pass({ type: 'buttons', buttons: [] });
          pass({ type: 'text_delta', text });
          pass({ type: 'buttons', buttons });
        }
      },
    };
  });
}

function questionFor(approval: Approval, ask: AskApproval): { text: string; buttons: readonly Button[] } {
  const { text, buttons = [] } = Object(ask(approval));
  if (typeof text === 'string' && text.trim() !== '' && Array.isArray(buttons)) return { text, buttons };
  throw new TypeError(
    'The approval function must return { text, buttons }, with a text that is not blank and an array of buttons, ' +
      'and not a promise of that.',
  );
}
