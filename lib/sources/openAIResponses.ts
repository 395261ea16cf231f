import { APPROVAL, REMOTE_FILE, writeFile } from './attachments.js';
import { ProviderError, reportedError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose } from './types.js';

type Item = {
  type: string;
  id: string;
  call_id: string;
  name: string;
  status: string;
  arguments: unknown;
  input: unknown;
  action: unknown;
  result: unknown;
  output_format: string;
};
type Annotation = { type: string; url: string; title: string };

export type ResponsesEvent = Loose<{
  type: string;
  delta: unknown;
  summary_index: number;
  item: Item;
  annotation: unknown;
  response: { error: unknown; incomplete_details: { reason: string } };
}>;

export function readResponsesEvent(reply: ReplyWriter, event: ResponsesEvent): void {
  switch (event.type) {
    case 'response.output_text.delta':
      return reply.text(event.delta);
    case 'response.refusal.delta':
      return reply.refusal(event.delta);
    case 'response.reasoning_summary_text.delta':
    case 'response.reasoning_text.delta':
      return reply.reasoning(event.delta);
    case 'response.reasoning_summary_part.added':
      // Each part is a paragraph, sent without a break before it.
      return reply.reasoning(event.summary_index ? '\n\n' : '');
    case 'response.output_text.annotation.added':
      return annotate(reply, Object(event.annotation));
    case 'response.created':
      return reply.beginResponse();
    case 'response.output_item.added':
      return startItem(reply, event.item ?? {});
    case 'response.output_item.done':
      return endItem(reply, event.item ?? {});
    case 'response.completed':
      return reply.endResponse();
    case 'response.incomplete': {
      const reason = event.response?.incomplete_details?.reason ?? undefined;
      return reply.endResponse(failureOf(reason) ?? new ProviderError('interrupted', reason));
    }
    case 'response.failed':
      throw reportedError(event.response?.error);
    case 'error':
      throw reportedError(event);
  }
}

// A call with a `call_id` is answered by another item, mostly in the next request. One without holds its own result.
function startItem(reply: ReplyWriter, { type, id, call_id, name }: Loose<Item>): void {
  if (!type?.endsWith('_call')) return;
  reply.startTool(call_id ?? id ?? type, name ?? type.replace(/_call$/, ''), call_id ? 'unseen' : 'in stream');
}

function endItem(reply: ReplyWriter, item: Loose<Item>): void {
  const { type, id, call_id, result } = item;
  // The end of the response will say why a message is incomplete.
  if (type === 'message') return item.status === 'incomplete' ? undefined : reply.endText();
  if (type === 'mcp_approval_request') return reply.unsendable(APPROVAL);
  const callId = call_id ?? id ?? type ?? '';
  reply.toolArguments(callId, item.arguments);
  reply.toolInput(callId, item.input ?? item.action);
  if (!call_id || type?.endsWith('_output')) reply.endTool(callId);
  if (type === 'image_generation_call' && typeof result === 'string') {
    writeFile(reply, `image/${item.output_format ?? 'png'}`, result);
  }
}

function annotate(reply: ReplyWriter, { type, url, title }: Loose<Annotation>): void {
  if (type === 'container_file_citation' || type === 'file_path') reply.unsendable(REMOTE_FILE);
  else reply.source(url, title);
}
