import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { anthropicReader, type AnthropicEvent, type ContentBlock } from './anthropicMessages.js';
import { ProviderError } from './providerError.js';
import { readProvider, type ProviderReader } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose, Maybe, StreamSource } from './types.js';

type Message = { id: string; content: string | ContentBlock[]; stop_reason: string };

export type ClaudeAgentMessage = { readonly type: string; readonly session_id?: string | undefined } & Loose<{
  parent_tool_use_id: string;
  message: string | Message;
  error: unknown;
  aborted: boolean;
  subtype: string;
  is_error: boolean;
  errors: string[];
  result: unknown;
  stop_reason: string;
  terminal_reason: string;
}> & { readonly event?: AnthropicEvent & Loose<{ message: { id: string } }> };

/**
 * Reads a `query` of the Claude Agent SDK. Text streams with `includePartialMessages`, and else comes block by block.
 *
 * Unsubscribing closes the query. A run that failed or ended without a result gives a `ProviderError`.
 */
export function fromClaudeAgent(source: StreamSource<AsyncIterable<ClaudeAgentMessage>>): Observable<ReplyEvent> {
  return readProvider('fromClaudeAgent', source, agentReader);
}

function agentReader(reply: ReplyWriter): ProviderReader<ClaudeAgentMessage> {
  const readEvent = anthropicReader(reply);
  let streamedId: Maybe<string>;
  /** The last message that came whole, one block at a time. */
  let whole: Loose<Message> | undefined;
  let hasResult = false;

  const endWhole = (stopReason = whole?.stop_reason): void => {
    if (whole) reply.endResponse(failureOf(stopReason));
    whole = undefined;
  };

  const readWhole = (message: Loose<Message>): void => {
    if (message.id !== whole?.id) {
      endWhole();
      // A stream that broke is asked for again in one piece.
      if (reply.isResponding()) reply.restartResponse();
    }
    whole = message;
    for (const content_block of blocksOf(message)) {
      readEvent({ type: 'content_block_start', content_block });
      readEvent({ type: 'content_block_stop' });
    }
  };

  return {
    read(item) {
      if (item.parent_tool_use_id) return;
      const message = typeof item.message === 'object' ? item.message : undefined;
      if (item.type === 'stream_event' && item.event) {
        if (item.event.type === 'message_start') {
          endWhole();
          if (reply.isResponding()) reply.restartResponse();
          streamedId = item.event.message?.id;
          hasResult = false;
        }
        readEvent(item.event);
      } else if (item.type === 'assistant' && message) {
        // One with an error holds the SDK's words about it, and not the model's.
        if (item.error || message.id === streamedId) return;
        hasResult = false;
        readWhole(item.aborted ? { ...message, stop_reason: 'abort' } : message);
      } else if (item.type === 'user' && message) {
        for (const { tool_use_id } of blocksOf(message)) if (tool_use_id) reply.endTool(tool_use_id);
      } else if (item.type === 'result') {
        hasResult = true;
        const failure = failureOfRun(item);
        if (failure) throw failure;
        endWhole(whole?.stop_reason ?? item.stop_reason);
      }
    },
    end() {
      if (!hasResult) throw new ProviderError('interrupted');
    },
  };
}

const blocksOf = ({ content }: Loose<Message>): readonly Loose<ContentBlock>[] =>
  typeof content === 'string' ? [] : (content ?? []);

function failureOfRun({
  subtype,
  is_error,
  errors,
  result,
  terminal_reason,
}: ClaudeAgentMessage): Maybe<ProviderError> {
  if (terminal_reason?.startsWith('aborted')) return new ProviderError('interrupted', terminal_reason);
  if (subtype !== 'success') return new ProviderError('failed', subtype ?? undefined, errors?.join(' '));
  return is_error ? new ProviderError('failed', terminal_reason ?? undefined, String(result)) : undefined;
}
