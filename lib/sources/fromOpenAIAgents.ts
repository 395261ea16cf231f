import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { APPROVAL } from './attachments.js';
import { openAIReader, type OpenAIEvent, type OpenAIReader } from './fromOpenAI.js';
import { readProvider } from './readProvider.js';
import { sourceFor } from './recognise.js';
import type { ReplyWriter } from './replyWriter.js';
import type { Loose, StreamSource } from './types.js';

type Item = { type: string; callId: string; name: string; arguments: unknown };
type ModelEvent = { type: string; delta: string; event: unknown; response: { output: Item[] } };

export type OpenAIAgentsEvent = { readonly type: `${string}_stream_event` } & Loose<{
  data: ModelEvent;
  name: string;
  item: { rawItem: Item };
}>;

/**
 * Reads a streamed `run` of the OpenAI Agents SDK. Each call of a model is one response.
 *
 * Unsubscribing cancels the run. A reply that was cut off or blocked gives a `ProviderError` after the text so far.
 */
export function fromOpenAIAgents(source: StreamSource<AsyncIterable<OpenAIAgentsEvent>>): Observable<ReplyEvent> {
  return readProvider('fromOpenAIAgents', source, (reply) => {
    const readModelEvent = modelReader(reply);
    return {
      read({ data, name, item }) {
        if (data) readModelEvent(data);
        else if (name === 'tool_approval_requested') reply.unsendable(APPROVAL);
        else if (name === 'tool_output' || name === 'handoff_occurred') reply.endTool(item?.rawItem?.callId ?? '');
      },
    };
  });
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
