import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { reportedError } from './providerError.js';
import { readProvider } from './readProvider.js';
import { failureOf } from './stopReason.js';
import type { Loose, StreamSource } from './types.js';

type ToolCall = { id: string; function: { name: string; arguments: unknown } };

export type OllamaChunk = { readonly done: boolean } & Loose<{
  message: { content: string; thinking: string; tool_calls: ToolCall[] };
  response: string;
  thinking: string;
  done_reason: string;
  error: unknown;
}>;

/**
 * Reads a stream of Ollama's `chat` or `generate`.
 *
 * Unsubscribing aborts the request, once its headers have come. A reply that was cut off gives a `ProviderError`.
 */
export function fromOllama(source: StreamSource<AsyncIterable<OllamaChunk>>): Observable<ReplyEvent> {
  return readProvider('fromOllama', source, (reply) => {
    let unnamedCalls = 0;
    return {
      read({ message, response, thinking, done, done_reason, error }) {
        if (error) throw reportedError(error);
        reply.beginResponse();
        reply.reasoning(message?.thinking ?? thinking);
        reply.text(message?.content ?? response);
        for (const call of message?.tool_calls ?? []) {
          const id = call.id ?? `call_${++unnamedCalls}`;
          reply.startTool(id, call.function?.name ?? '', 'unseen');
          reply.toolInput(id, call.function?.arguments);
        }
        if (done) reply.endResponse(failureOf(done_reason));
      },
    };
  });
}
