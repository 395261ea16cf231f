import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { anthropicReader, type AnthropicEvent, type ContentBlock } from './anthropicMessages.js';
import { ProviderError } from './providerError.js';
import { readProvider, type ProviderReader } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose, Maybe, StreamSource } from './types.js';

type Message = { id: string; content: string | ContentBlock[]; stop_reason: string };
type StreamEvent = AnthropicEvent & Loose<{ message: { id: string } }>;

export type ClaudeAgentMessage = { readonly type: string; readonly session_id?: string | undefined } & Loose<{
  uuid: string;
  supersedes: string[];
  retracted_message_uuids: string[];
  parent_tool_use_id: string;
  message: string | Message;
  error: unknown;
  aborted: boolean;
  subtype: string;
  tool_use_id: string;
  summary: string;
  description: string;
  is_error: boolean;
  errors: string[];
  result: unknown;
  stop_reason: string;
  terminal_reason: string;
}> & { readonly event?: StreamEvent };

/**
 * Reads a `query` of the Claude Agent SDK. Text streams with `includePartialMessages`, and else comes block by block.
 *
 * Unsubscribing closes the query. A run that failed or ended without a result gives a `ProviderError`.
 */
export function fromClaudeAgent(source: StreamSource<AsyncIterable<ClaudeAgentMessage>>): Observable<ReplyEvent> {
  return readProvider('fromClaudeAgent', source, agentReader);
}

/**
 * The response that is being read. The SDK may retract one after its end, as when a fallback model takes over from a
 * refusal. Only an open text part can be reset, so a response that ends in text stays open until the SDK goes on.
 */
type Response =
  | { readonly is: 'none' }
  | { readonly is: 'streaming'; endsInText: boolean; stopReason?: Maybe<string> }
  | { readonly is: 'streamed'; readonly stopReason: Maybe<string> }
  /** A response that is not streamed comes one whole block at a time. */
  | { readonly is: 'whole'; readonly id: Maybe<string>; readonly stopReason: Maybe<string> };

const NONE: Response = { is: 'none' };

function agentReader(reply: ReplyWriter): ProviderReader<ClaudeAgentMessage> {
  const readEvent = anthropicReader(reply);
  let response: Response = NONE;
  /** The SDK's names for the blocks of that response. */
  const uuids = new Set<Maybe<string>>();
  let streamedId: Maybe<string>;
  let hasResult = false;

  const endStreamed = (): void => {
    if (response.is !== 'streamed') return;
    response = NONE;
    readEvent({ type: 'message_stop' });
  };

  const endResponse = (stopReasonOfRun?: Maybe<string>): void => {
    if (response.is === 'whole') reply.endResponse(failureOf(response.stopReason ?? stopReasonOfRun));
    endStreamed();
    response = NONE;
  };

  const retract = (): void => {
    reply.restartResponse();
    response = NONE;
  };

  const beginResponse = (): void => {
    endResponse();
    // A stream that broke is asked for again.
    if (reply.isResponding()) retract();
    uuids.clear();
  };

  const readStreamed = (event: StreamEvent): void => {
    if (event.type === 'message_start') {
      hasResult = false;
      // What follows a refusal is the fallback model's try.
      if (response.is === 'streamed' && response.stopReason === 'refusal') retract();
      // Only its blocks will say whether the new response replaces the open one, so it is read from those.
      if (response.is === 'streamed') return;
      beginResponse();
      streamedId = event.message?.id;
      response = { is: 'streaming', endsInText: false };
    }
    if (response.is !== 'streaming') return;
    if (event.content_block) response.endsInText = event.content_block.type === 'text';
    response.stopReason ??= event.delta?.stop_reason;
    if (event.type !== 'message_stop') return readEvent(event);
    const { endsInText, stopReason } = response;
    response = { is: 'streamed', stopReason };
    if (!endsInText) endStreamed();
  };

  const readWhole = (message: Loose<Message>): void => {
    hasResult = false;
    if (response.is !== 'whole' || response.id !== message.id) beginResponse();
    response = { is: 'whole', id: message.id, stopReason: message.stop_reason };
    for (const content_block of blocksOf(message)) {
      readEvent({ type: 'content_block_start', content_block });
      readEvent({ type: 'content_block_stop' });
    }
  };

  return {
    read(item) {
      if (item.parent_tool_use_id) return;
      const retracted = item.supersedes ?? item.retracted_message_uuids;
      if (response.is !== 'none' && retracted?.some((uuid) => uuids.has(uuid))) retract();
      const message = typeof item.message === 'object' ? item.message : undefined;
      if (item.type === 'stream_event' && item.event) readStreamed(item.event);
      // A message with an `error` holds the SDK's description of that error, and no text of the model's.
      else if (item.type === 'assistant' && message && !item.error) {
        if (message.id !== streamedId) readWhole(item.aborted ? { ...message, stop_reason: 'abort' } : message);
        uuids.add(item.uuid);
      } else if (item.type === 'user' && message) {
        for (const { tool_use_id, is_error } of blocksOf(message))
          if (tool_use_id) reply.endTool(tool_use_id, is_error);
      } else if (item.subtype === 'task_progress') {
        reply.toolProgress(item.tool_use_id, item.summary ?? item.description);
      } else if (item.type === 'result') {
        hasResult = true;
        endStreamed();
        const failure = failureOfRun(item);
        if (failure) throw failure;
        endResponse(item.stop_reason);
      }
    },
    end() {
      endStreamed();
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
