import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { chatReader, promisesFinish, type ChatChunk } from './openAIChat.js';
import { responsesReader, type ResponsesEvent } from './openAIResponses.js';
import { reportedError } from './providerError.js';
import { readProvider } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import type { StreamSource } from './types.js';

export type OpenAIEvent = ChatChunk & ResponsesEvent & { readonly error?: unknown; readonly object?: unknown };

/**
 * Reads a stream of Chat Completions, from OpenAI or a compatible server, or of Responses.
 *
 * Unsubscribing aborts the request. An error event, or a reply that was cut off or blocked, gives a `ProviderError`
 * after the text so far.
 */
export function fromOpenAI(source: StreamSource<AsyncIterable<OpenAIEvent>>): Observable<ReplyEvent> {
  return readProvider('fromOpenAI', source, openAIReader);
}

export interface OpenAIReader {
  read(event: OpenAIEvent): void;
  end(): void;
}

export function openAIReader(reply: ReplyWriter): OpenAIReader {
  const readChatChunk = chatReader(reply);
  const readResponsesEvent = responsesReader(reply);
  let isChat = false;
  let awaitsFinish = false;
  return {
    read(event) {
      if (event.choices) {
        isChat = true;
        awaitsFinish ||= promisesFinish(event);
        readChatChunk(event);
      } else readResponsesEvent(event);
      if (event.error || event.object === 'error') throw reportedError(event);
    },
    end() {
      // Not every compatible server sends a finish_reason, and the SDK hides the closing [DONE].
      if (isChat && !awaitsFinish) reply.endResponse();
    },
  };
}
