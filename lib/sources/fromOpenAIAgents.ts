import { noop, type Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { openAIReader, type OpenAIEvent, type OpenAIReader } from './fromOpenAI.js';
import { readProvider } from './readProvider.js';
import { sourceFor } from './recognise.js';
import type { ReplyWriter } from './replyWriter.js';
import { parseJson } from './toolCalls.js';
import type { Loose, StreamSource } from './types.js';

type Item = {
  type: string;
  id: string;
  callId: string;
  name: string;
  arguments: unknown;
  status: string;
  providerData: Record<string, unknown>;
};
type RunItem = { rawItem: Item; output: unknown };
type ModelEvent = { type: string; delta: string; event: unknown; response: { output: Item[] } };

export type OpenAIAgentsEvent = { readonly type: `${string}_stream_event` } & Loose<{
  data: ModelEvent;
  name: string;
  item: RunItem;
}>;

/**
 * Reads a streamed `run` of the OpenAI Agents SDK. Each call of a model is one response.
 *
 * Unsubscribing cancels the run. A reply that was cut off or blocked gives a `ProviderError` after the text so far.
 */
export function fromOpenAIAgents(source: StreamSource<AsyncIterable<OpenAIAgentsEvent>>): Observable<ReplyEvent> {
  return readProvider('fromOpenAIAgents', source, (reply) => {
    // The SDK may answer a hosted tool's request itself, so only its own event shows that the run waits.
    const readModelEvent = modelReader({ ...reply, approval: noop });
    return {
      read({ data, name, item }) {
        if (data) readModelEvent(data);
        else if (name === 'tool_approval_requested') askApproval(reply, item?.rawItem ?? {});
        else if (name === 'tool_output' || name === 'handoff_occurred') endTool(reply, item ?? {});
      },
    };
  });
}

/** A hosted tool's request has an `id` and no `callId`. */
function askApproval(reply: ReplyWriter, { id, callId, name, arguments: json, providerData }: Loose<Item>): void {
  const input = parseJson(String(json ?? providerData?.arguments));
  reply.approval({ id: callId ?? id ?? '', name: name ?? undefined, input });
}

/** The SDK marks a function that threw, timed out or was rejected only by the words that it gives the model. */
const SDK_FAILURE =
  /^(?:An error occurred while running the tool\.|Tool '.*' timed out after \d|Tool execution was not approved\.)/;

function endTool(reply: ReplyWriter, { rawItem, output }: Loose<RunItem>): void {
  const { callId, name, status } = rawItem ?? {};
  reply.resumeTool(callId, name);
  const hasFailed =
    status === 'failed' || status === 'incomplete' || (typeof output === 'string' && SDK_FAILURE.test(output));
  reply.endTool(callId ?? '', hasFailed);
}

const isOpenAIEvent = (event: unknown): event is OpenAIEvent => sourceFor(Object(event)) === 'fromOpenAI';

// OpenAI's own events say more than the SDK's copies of them, so the copies serve only for other models.
function modelReader(reply: ReplyWriter): (event: Loose<ModelEvent>) => void {
  let openAI: OpenAIReader | undefined;

  const endOtherResponse = (output: readonly Loose<Item>[]): void => {
    for (const { type, callId, name, arguments: json } of output) {
      if (type !== 'function_call' || !callId) continue;
      reply.startTool(callId, name ?? '', 'in stream');
      reply.toolArguments(callId, json);
    }
    reply.endResponse();
  };

  return ({ type, delta, event, response }) => {
    if (type === 'response_started') {
      openAI = undefined;
      reply.beginResponse();
    } else if (type === 'model' && isOpenAIEvent(event)) (openAI ??= openAIReader(reply)).read(event);
    else if (type === 'output_text_delta' && !openAI) reply.text(delta);
    else if (type === 'response_done') {
      if (openAI) openAI.end();
      else endOtherResponse(response?.output ?? []);
    }
  };
}
