import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { firstChoice } from './firstChoice.js';
import { ProviderError, reportedError } from './providerError.js';
import { readProvider } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose, StreamSource } from './types.js';

type Part = {
  text: string;
  thought: boolean;
  functionCall: { id: string; name: string };
  functionResponse: { id: string; name: string };
  toolCall: { id: string; toolType: string };
  toolResponse: { id: string; toolType: string };
  executableCode: { id: string; code: string };
  codeExecutionResult: { id: string; outcome: string };
};

export type GoogleChunk = Loose<{
  candidates: { index: number; content: { parts: Part[] }; finishReason: string }[];
  promptFeedback: { blockReason: string; blockReasonMessage: string };
  error: unknown;
}>;

/** After these the model goes on, in the same text. */
const NOT_FINISHED = new Set(['FINISH_REASON_UNSPECIFIED', 'CONTINUATION']);

/**
 * Reads a stream of Gemini's `generateContentStream` or `sendMessageStream`.
 *
 * Unsubscribing aborts the request only through the signal, so pass a function that puts it in `config.abortSignal`.
 * An error event, or a reply that was cut off or blocked, gives a `ProviderError` after the text so far.
 */
export function fromGoogle(source: StreamSource<AsyncIterable<GoogleChunk>>): Observable<ReplyEvent> {
  return readProvider('fromGoogle', source, (reply) => {
    const readPart = partReader(reply);
    return {
      read({ candidates, promptFeedback, error }) {
        if (error) throw reportedError(error);
        if (promptFeedback?.blockReason) {
          throw new ProviderError(
            'blocked',
            promptFeedback.blockReason,
            promptFeedback.blockReasonMessage ?? undefined,
          );
        }
        const candidate = firstChoice(candidates);
        candidate?.content?.parts?.forEach(readPart);
        const reason = candidate?.finishReason;
        if (!reason || NOT_FINISHED.has(reason)) return;
        reply.endResponse(reason === 'STOP' ? undefined : (failureOf(reason) ?? new ProviderError('failed', reason)));
      },
    };
  });
}

type Label = string | null | undefined;

// Gemini often gives a call no id. Its result then belongs to the oldest call of that name.
function partReader(reply: ReplyWriter): (part: Loose<Part>) => void {
  const waiting: { id: string; name: string }[] = [];
  let unnamedCalls = 0;

  const start = (givenId: Label, name: Label, result: 'in stream' | 'unseen'): void => {
    // Streamed arguments come as further calls without a name.
    if (!name) return;
    const id = givenId || `call_${++unnamedCalls}`;
    waiting.push({ id, name });
    reply.startTool(id, name, result);
  };

  const end = (id: Label, name: Label): void => {
    const byId = waiting.findIndex((call) => call.id === id);
    const index = byId >= 0 ? byId : waiting.findIndex((call) => call.name === name);
    if (index >= 0) for (const call of waiting.splice(index, 1)) reply.endTool(call.id);
  };

  return (part) => {
    if (part.text) return part.thought ? reply.reasoning(part.text) : reply.text(part.text);
    if (part.functionCall) return start(part.functionCall.id, part.functionCall.name, 'unseen');
    if (part.functionResponse) return end(part.functionResponse.id, part.functionResponse.name);
    if (part.toolCall) return start(part.toolCall.id, part.toolCall.toolType, 'in stream');
    if (part.toolResponse) return end(part.toolResponse.id, part.toolResponse.toolType);
    if (part.executableCode) return start(part.executableCode.id, 'code_execution', 'in stream');
    if (part.codeExecutionResult) return end(part.codeExecutionResult.id, 'code_execution');
  };
}
