import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { REMOTE_FILE, writeFile } from './attachments.js';
import { firstChoice } from './firstChoice.js';
import { groundedText, type GroundedText, type Grounding } from './googleGrounding.js';
import { interactionReader, type InteractionEvent } from './googleInteractions.js';
import { ProviderError, reportedError } from './providerError.js';
import { readProvider } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { ToolResult } from './toolCalls.js';
import type { Loose, Maybe, StreamSource } from './types.js';

type Part = {
  text: string;
  thought: boolean;
  inlineData: { mimeType: string; data: string };
  fileData: unknown;
  functionCall: { id: string; name: string; args: unknown };
  functionResponse: { id: string; name: string; response: Record<string, unknown> };
  toolCall: { id: string; toolType: string; args: unknown };
  toolResponse: { id: string; toolType: string };
  executableCode: { id: string; code: string };
  codeExecutionResult: { id: string; outcome: string };
};

export type GoogleChunk = InteractionEvent &
  Loose<{
    candidates: { index: number; content: { parts: Part[] }; finishReason: string; groundingMetadata: Grounding }[];
    promptFeedback: { blockReason: string; blockReasonMessage: string };
    error: unknown;
  }>;

/** After these the model goes on, in the same text. */
const NOT_FINISHED = new Set(['FINISH_REASON_UNSPECIFIED', 'CONTINUATION']);

/**
 * Reads a stream of Gemini's `generateContentStream`, `sendMessageStream` or `interactions.create`.
 *
 * Unsubscribing aborts the request only through the signal, so pass a function that puts it in `config.abortSignal`.
 * An error event, or a reply that was cut off or blocked, gives a `ProviderError` after the text so far.
 */
export function fromGoogle(source: StreamSource<AsyncIterable<GoogleChunk>>): Observable<ReplyEvent> {
  return readProvider('fromGoogle', source, (reply) => {
    const text = groundedText(reply);
    const readPart = partReader(reply, text);
    const readInteraction = interactionReader(reply);
    return {
      read(chunk) {
        if (chunk.event_type) return readInteraction(chunk);
        const { candidates, promptFeedback, error } = chunk;
        if (error) throw reportedError(error);
        if (promptFeedback?.blockReason) {
          throw new ProviderError(
            'blocked',
            promptFeedback.blockReason,
            promptFeedback.blockReasonMessage ?? undefined,
          );
        }
        const candidate = firstChoice(candidates);
        if (candidate?.groundingMetadata) text.addGrounding(candidate.groundingMetadata);
        candidate?.content?.parts?.forEach(readPart);
        text.endChunk();
        const reason = candidate?.finishReason;
        if (!reason || NOT_FINISHED.has(reason)) return;
        text.endResponse();
        reply.endResponse(reason === 'STOP' ? undefined : (failureOf(reason) ?? new ProviderError('failed', reason)));
      },
    };
  });
}

// Gemini often gives a call no id. Its result then belongs to the oldest call of that name.
function partReader(reply: ReplyWriter, text: GroundedText): (part: Loose<Part>) => void {
  const waiting: { id: string; name: string }[] = [];
  let unnamedCalls = 0;

  const start = (givenId: Maybe<string>, name: Maybe<string>, input: unknown, result: ToolResult): void => {
    // Streamed arguments come as further calls without a name.
    if (!name) return;
    const id = givenId || `call_${++unnamedCalls}`;
    waiting.push({ id, name });
    reply.startTool(id, name, result);
    reply.toolInput(id, input);
  };

  const end = (id: Maybe<string>, name: Maybe<string>, hasFailed?: unknown): void => {
    const byId = waiting.findIndex((call) => call.id === id);
    const index = byId >= 0 ? byId : waiting.findIndex((call) => call.name === name);
    if (index >= 0) for (const call of waiting.splice(index, 1)) reply.endTool(call.id, hasFailed);
  };

  return (part) => {
    if (part.text) return part.thought ? reply.reasoning(part.text) : text.write(part.text);
    // An image in a thought is a draft.
    if (part.thought && part.inlineData) return;
    // Speech comes as many pieces of raw sound, which are no file.
    if (/^audio\/(L16|pcm)/i.test(part.inlineData?.mimeType ?? '')) return reply.unsendable('audio');
    if (part.inlineData) return writeFile(reply, part.inlineData.mimeType, part.inlineData.data);
    if (part.fileData) return reply.unsendable(REMOTE_FILE);
    if (part.functionCall) return start(part.functionCall.id, part.functionCall.name, part.functionCall.args, 'unseen');
    const { functionResponse: answer, codeExecutionResult: run } = part;
    if (answer) return end(answer.id, answer.name, answer.response?.error);
    if (part.toolCall) return start(part.toolCall.id, part.toolCall.toolType, part.toolCall.args, 'in stream');
    if (part.toolResponse) return end(part.toolResponse.id, part.toolResponse.toolType);
    if (part.executableCode) return start(part.executableCode.id, 'code_execution', part.executableCode, 'in stream');
    if (run) return end(run.id, 'code_execution', /FAILED|DEADLINE/.test(run.outcome ?? ''));
  };
}
