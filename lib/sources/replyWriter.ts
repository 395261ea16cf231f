import type { ReplyEvent } from '../model/index.js';
import type { ProviderError } from './providerError.js';

/** Turns what a provider says into events in good order: no empty text, and nothing begun or ended twice. */
export interface ReplyWriter {
  /** Text, reasoning and tools imply this. */
  beginResponse(): void;
  /** Ignores all but a string with something in it, as does `reasoning`. */
  text(text: unknown): void;
  reasoning(text: unknown): void;
  endText(): void;
  /** If the stream will not carry the result, the tool is taken to have ended when the next response begins. */
  startTool(id: string, name: string, result: 'in stream' | 'unseen'): void;
  endTool(id: string): void;
  /** A `failure` waits for the end of the stream, so that the SDK can finish and an agent loop can recover. */
  endResponse(failure?: ProviderError): void;
  isResponding(): boolean;
  /** Why the last response is not whole. */
  failure(): ProviderError | undefined;
}

export function replyWriter(emit: (event: ReplyEvent) => void): ReplyWriter {
  const running = new Map<string, 'in stream' | 'unseen'>();
  let responding = false;
  let inText = false;
  let answered = false;
  let lastFailure: ProviderError | undefined;

  const endTool = (id: string): void => {
    if (running.delete(id)) emit({ type: 'tool_end', id });
  };

  const beginResponse = (): void => {
    if (responding) return;
    responding = true;
    answered = false;
    lastFailure = undefined;
    for (const [id, result] of running) if (result === 'unseen') endTool(id);
  };

  const endText = (): void => {
    if (!inText) return;
    inText = false;
    emit({ type: 'text_end' });
  };

  return {
    beginResponse,
    text(text) {
      if (typeof text !== 'string' || text === '') return;
      beginResponse();
      inText = true;
      answered = true;
      emit({ type: 'text_delta', text });
    },
    reasoning(text) {
      if (typeof text !== 'string' || text === '') return;
      beginResponse();
      emit({ type: 'reasoning_delta', text });
    },
    endText,
    startTool(id, name, result) {
      beginResponse();
      if (running.has(id)) return;
      endText();
      running.set(id, result);
      emit({ type: 'tool_start', id, name });
    },
    endTool,
    endResponse(failure) {
      // Stopping at the limit that the request set is a normal end, unless it left no answer at all.
      if (failure?.reason !== 'length' || !answered) lastFailure ??= failure;
      if (!responding) return;
      responding = false;
      endText();
      emit({ type: 'message_end' });
    },
    isResponding: () => responding,
    failure: () => lastFailure,
  };
}
