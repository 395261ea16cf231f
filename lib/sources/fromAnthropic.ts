import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { reportedError, type ProviderError } from './providerError.js';
import { readProvider } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose, StreamSource } from './types.js';

type ContentBlock = { type: string; text: string; thinking: string; id: string; name: string; tool_use_id: string };
type Delta = {
  type: string;
  text: string;
  thinking: string;
  stop_reason: string;
  stop_details: { type: string; explanation: string };
};

export type AnthropicEvent = { readonly type: string } & Loose<{ content_block: ContentBlock; delta: Delta }>;

/**
 * Reads a stream of Anthropic's Messages. Adjacent text blocks are one text part, since a citation splits a sentence.
 *
 * Unsubscribing aborts the request. An error event, or a reply that was cut off or blocked, gives a `ProviderError`
 * after the text so far.
 */
export function fromAnthropic(source: StreamSource<AsyncIterable<AnthropicEvent>>): Observable<ReplyEvent> {
  return readProvider('fromAnthropic', source, (reply) => {
    let failure: ProviderError | undefined;
    const startBlock = blockReader(reply);
    return {
      read(event) {
        switch (event.type) {
          case 'content_block_delta':
            reply.reasoning(event.delta?.thinking);
            return reply.text(event.delta?.text);
          case 'content_block_start':
            return startBlock(event.content_block ?? {});
          case 'message_start':
            failure = undefined;
            return reply.beginResponse();
          case 'message_delta':
            // A refusal's explanation is advice to the bot's author, and no answer.
            failure ??= failureOf(event.delta?.stop_reason, event.delta?.stop_details?.explanation ?? undefined);
            return;
          case 'message_stop':
            return reply.endResponse(failure);
          case 'error':
            throw reportedError(event);
        }
      },
    };
  });
}

function blockReader(reply: ReplyWriter): (block: Loose<ContentBlock>) => void {
  // After a `fallback` block, another model carries on the same text, though it may think first.
  let handingOver = false;
  return ({ type, text, thinking, id, name, tool_use_id }) => {
    handingOver = type === 'fallback' || (handingOver && type !== 'text');
    if (type === 'text') return reply.text(text);
    if (!handingOver) reply.endText();
    reply.reasoning(thinking);
    if (tool_use_id) reply.endTool(tool_use_id);
    else if (id && name) reply.startTool(id, name, type === 'tool_use' ? 'unseen' : 'in stream');
  };
}
