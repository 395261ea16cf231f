import { REMOTE_FILE, writeFile } from './attachments.js';
import { ProviderError, reportedError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf, stopReasonOfResponse, type ResponseEnding } from './stopReason.js';
import { parseJson } from './toolCalls.js';
import type { Loose } from './types.js';

type Item = {
  type: string;
  id: string;
  call_id: string;
  name: string;
  arguments: unknown;
  input: unknown;
  action: unknown;
  result: unknown;
  output_format: string;
  phase: string;
  status: string;
  error: unknown;
};
type Annotation = { type: string; url: string; title: string };

export type ResponsesEvent = Loose<{
  type: string;
  delta: unknown;
  summary_index: number;
  item: Item;
  annotation: unknown;
  response: ResponseEnding & { error: unknown };
}>;

const ENDINGS = new Set(['response.completed', 'response.incomplete']);

/** Reads the events of OpenAI's Responses. */
export function responsesReader(reply: ReplyWriter): (event: ResponsesEvent) => void {
  let isMessageDone = false;
  return (event) => {
    // Only the end of the response says whether its last message was cut off, so a message's end waits for one event.
    if (isMessageDone && !ENDINGS.has(event.type ?? '')) reply.endText();
    isMessageDone = event.type === 'response.output_item.done' && event.item?.type === 'message';
    if (event.item?.type === 'message') reply.phase(event.item.phase);
    if (!isMessageDone) readEvent(reply, event);
  };
}

function readEvent(reply: ReplyWriter, event: ResponsesEvent): void {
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
      return endResponse(reply, { status: 'completed', ...event.response });
    case 'response.incomplete':
      return endResponse(reply, { ...event.response, status: 'incomplete' });
    case 'response.failed':
      throw reportedError(event.response?.error);
    case 'error':
      throw reportedError(event);
  }
}

function endResponse(reply: ReplyWriter, response: Loose<ResponseEnding>): void {
  const reason = stopReasonOfResponse(response);
  const isIncomplete = response.status === 'incomplete';
  reply.endResponse(failureOf(reason) ?? (isIncomplete ? new ProviderError('interrupted', reason) : undefined));
}

// A call with a `call_id` is answered by another item, mostly in the next request. One without holds its own result.
function startItem(reply: ReplyWriter, { type, id, call_id, name }: Loose<Item>): void {
  if (!type?.endsWith('_call')) return;
  reply.startTool(call_id ?? id ?? type, name ?? type.replace(/_call$/, ''), call_id ? 'unseen' : 'in stream');
}

function endItem(reply: ReplyWriter, item: Loose<Item>): void {
  const { type, id, call_id, name, result } = item;
  if (type === 'mcp_approval_request')
    return reply.approval({ id: id ?? '', name: name ?? undefined, input: parseJson(String(item.arguments)) });
  const callId = call_id ?? id ?? type ?? '';
  reply.toolArguments(callId, item.arguments);
  reply.toolInput(callId, item.input ?? item.action);
  if (!call_id || type?.endsWith('_output')) reply.endTool(callId, item.status === 'failed' || item.error);
  if (type === 'image_generation_call' && typeof result === 'string') {
    writeFile(reply, `image/${item.output_format ?? 'png'}`, result);
  }
}

function annotate(reply: ReplyWriter, { type, url, title }: Loose<Annotation>): void {
  if (type === 'container_file_citation' || type === 'file_path') reply.unsendable(REMOTE_FILE);
  else reply.source(url, title);
}
