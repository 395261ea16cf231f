import { REMOTE_FILE } from './attachments.js';
import { reportedError, type ProviderError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose } from './types.js';

type Citation = { type: string; url: string; source: string; title: string };
export type ContentBlock = {
  type: string;
  text: string;
  thinking: string;
  citations: unknown;
  id: string;
  name: string;
  input: unknown;
  tool_use_id: string;
  is_error: boolean;
  content: unknown;
};
type Delta = {
  type: string;
  text: string;
  thinking: string;
  partial_json: string;
  citation: Citation;
  stop_reason: string;
  stop_details: { type: string; explanation: string };
};

export type AnthropicEvent = { readonly type: string } & Loose<{ content_block: ContentBlock; delta: Delta }>;

/** Reads the events of Anthropic's Messages. */
export function anthropicReader(reply: ReplyWriter): (event: AnthropicEvent) => void {
  let failure: ProviderError | undefined;
  let block: Loose<ContentBlock> = {};
  /** A block's citations come before its text, and apply to all of it. */
  let citations: Loose<Citation>[] = [];
  /** After a `fallback` block, another model carries on the same text, though it may think first. */
  let handingOver = false;

  const startBlock = (): void => {
    const { type, text, thinking, id, name, tool_use_id, content } = block;
    citations = Array.isArray(block.citations) ? [...block.citations] : [];
    handingOver = type === 'fallback' || (handingOver && type !== 'text');
    if (type === 'text') return reply.text(text);
    if (!handingOver) reply.endText();
    reply.reasoning(thinking);
    // The result of a server's tool has a type such as `web_search_tool_result_error`.
    if (tool_use_id) reply.endTool(tool_use_id, block.is_error || String(Object(content).type).endsWith('_error'));
    else if (id && name) reply.startTool(id, name, type === 'tool_use' ? 'unseen' : 'in stream');
    if (holdsFile(content)) reply.unsendable(REMOTE_FILE);
  };

  return (event) => {
    const { type, delta } = event;
    switch (type) {
      case 'content_block_delta':
        if (delta?.citation) citations.push(delta.citation);
        reply.toolArguments(block.id, delta?.partial_json);
        reply.reasoning(delta?.thinking);
        return reply.text(delta?.text);
      case 'content_block_start':
        block = event.content_block ?? {};
        return startBlock();
      case 'content_block_stop':
        for (const { url, source, title } of citations.splice(0)) reply.source(url ?? source, title);
        return reply.toolInput(block.id, block.input);
      case 'message_start':
        failure = undefined;
        return reply.beginResponse();
      case 'message_delta':
        // A refusal's explanation is advice to the bot's author, and no answer.
        failure ??= failureOf(delta?.stop_reason, delta?.stop_details?.explanation ?? undefined);
        return;
      case 'message_stop':
        return reply.endResponse(failure);
      case 'error':
        throw reportedError(event);
    }
  };
}

/** Code execution lists the files that it made by their ids. */
function holdsFile(result: unknown): boolean {
  const { content }: Record<string, unknown> = Object(result);
  return Array.isArray(content) && content.some((output) => output?.file_id);
}
