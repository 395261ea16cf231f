import type { ReplyEvent } from '../model/index.js';
import { ProviderError } from './providerError.js';

/** Turns what a provider says into events in good order: no empty text, and nothing begun or ended twice. */
export interface ReplyWriter {
  /** Text, reasoning and tools imply this. */
  beginResponse(): void;
  /** Ignores all but a string with something in it, as does `reasoning`. */
  text(text: unknown): void;
  reasoning(text: unknown): void;
  /** The model's own words of refusal. They are the answer, unless one had begun: then the response is blocked. */
  refusal(text: unknown): void;
  endText(): void;
  /** The response begins again: its open text is void, and the tools that it started will not run. */
  restartResponse(): void;
  /** If the stream will not carry the result, the tool is taken to have ended when the next response begins. */
  startTool(id: string, name: string, result: 'in stream' | 'unseen'): void;
  endTool(id: string): void;
  /** A `failure` waits for the end of the stream, so that the SDK can finish and an agent loop can recover. */
  endResponse(failure?: ProviderError): void;
  isResponding(): boolean;
  /** Why the last response is not whole. */
  failure(): ProviderError | undefined;
}

const FINISHES: Partial<Record<ProviderError['reason'], 'length' | 'refusal'>> = {
  length: 'length',
  blocked: 'refusal',
};

export function replyWriter(emit: (event: ReplyEvent) => void): ReplyWriter {
  const running = new Map<string, 'in stream' | 'unseen'>();
  const startedInResponse = new Set<string>();
  let responding = false;
  let inText = false;
  let answered = false;
  let refused = false;
  let lastFailure: ProviderError | undefined;

  const endTool = (id: string): void => {
    if (running.delete(id)) emit({ type: 'tool_end', id });
  };

  const beginResponse = (): void => {
    if (responding) return;
    responding = true;
    answered = refused = false;
    startedInResponse.clear();
    lastFailure = undefined;
    for (const [id, result] of running) if (result === 'unseen') endTool(id);
  };

  const endText = (): void => {
    if (!inText) return;
    inText = false;
    emit({ type: 'text_end' });
  };

  const write = (text: unknown): void => {
    if (typeof text !== 'string' || text === '') return;
    beginResponse();
    inText = true;
    answered ||= text.trim() !== '';
    emit({ type: 'text_delta', text });
  };

  return {
    beginResponse,
    text: write,
    refusal(text) {
      if (!text) return;
      beginResponse();
      if (answered && !refused) return void (lastFailure ??= new ProviderError('blocked', 'refusal'));
      refused = true;
      write(text);
    },
    restartResponse() {
      if (inText) emit({ type: 'text_reset' });
      inText = answered = refused = false;
      startedInResponse.forEach(endTool);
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
      startedInResponse.add(id);
      emit({ type: 'tool_start', id, name });
    },
    endTool,
    endResponse(failure) {
      // Stopping at the limit that the request set is a normal end, unless it left no answer at all.
      if (failure?.reason !== 'length' || !answered) lastFailure ??= failure;
      if (!responding) return;
      responding = false;
      endText();
      const reason = (lastFailure ?? failure)?.reason;
      const finish = reason ? FINISHES[reason] : refused && 'refusal';
      emit({ type: 'message_end', ...(finish && { finish }) });
    },
    isResponding: () => responding,
    failure: () => lastFailure,
  };
}
