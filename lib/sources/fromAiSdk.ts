import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { ProviderError, reportedError } from './providerError.js';
import { readProvider, type ProviderReader } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose, StreamSource } from './types.js';

export type AiSdkPart = { readonly type: string } & Loose<{
  id: string;
  text: string;
  toolCallId: string;
  toolName: string;
  preliminary: boolean;
  finishReason: string;
  providerMetadata: Record<string, Record<string, unknown>>;
  error: unknown;
}>;

type AiSdkStream = AsyncIterable<AiSdkPart> | { readonly fullStream: AsyncIterable<AiSdkPart> };

/**
 * Reads the result of the AI SDK's `streamText` or `agent.stream`, or its `fullStream`. Each step is one response.
 *
 * Unsubscribing aborts the request only through the signal, so pass a function that puts it in `abortSignal`.
 * An error part, or a reply that was cut off or blocked, fails the stream after the text so far.
 */
export function fromAiSdk(source: StreamSource<AiSdkStream>): Observable<ReplyEvent> {
  const parts = typeof source === 'function' ? async (signal: AbortSignal) => partsOf(source(signal)) : partsOf(source);
  return readProvider('fromAiSdk', parts, partReader);
}

async function partsOf(pending: AiSdkStream | PromiseLike<AiSdkStream>): Promise<AsyncIterable<AiSdkPart>> {
  const result = await pending;
  return typeof result === 'object' && result !== null && 'fullStream' in result ? result.fullStream : result;
}

function partReader(reply: ReplyWriter): ProviderReader<AiSdkPart> {
  let inSummary = false;

  // Adjacent text blocks are one part, so `text-end` says nothing. Only the provider's metadata tells them apart.
  const startText = ({ providerMetadata }: AiSdkPart): void => {
    const metadata = Object.values(providerMetadata ?? {});
    // Anthropic's summary of a compacted conversation comes as text, but is not for the reader.
    inSummary = metadata.some((each) => each?.type === 'compaction');
    // A new message of OpenAI's Responses.
    if (metadata.some((each) => each?.itemId)) reply.endText();
  };

  return {
    read(part) {
      switch (part.type) {
        case 'text-delta':
          if (part.text === undefined) {
            throw new TypeError(
              'fromAiSdk got a UI stream, or one of AI SDK 4. Pass the result of streamText, from 5 on.',
            );
          }
          return inSummary ? undefined : reply.text(part.text);
        case 'reasoning-delta':
          return reply.reasoning(part.text);
        case 'text-start':
          return startText(part);
        case 'reasoning-start':
          return reply.endText();
        case 'tool-input-start':
        case 'tool-call':
          return reply.startTool(part.toolCallId ?? part.id ?? '', part.toolName ?? '', 'in stream');
        case 'tool-result':
        case 'tool-error':
        case 'tool-output-denied':
          return part.preliminary ? undefined : reply.endTool(part.toolCallId ?? '');
        case 'start-step':
          return reply.beginResponse();
        case 'finish-step':
          return reply.endResponse(failureOf(part.finishReason));
        case 'abort':
          throw new ProviderError('interrupted', 'aborted');
        case 'error':
          throw part.error instanceof Error ? part.error : reportedError(part.error);
      }
    },
  };
}
