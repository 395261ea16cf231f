import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { writeFile, writeFileAt } from './attachments.js';
import { ProviderError, reportedError } from './providerError.js';
import { readProvider, type ProviderReader } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf, isAtTokenLimit } from './stopReason.js';
import { progressIn } from './toolCalls.js';
import type { Loose, Maybe, StreamSource } from './types.js';

export type AiSdkPart = { readonly type: string } & Loose<{
  id: string;
  text: string;
  delta: string;
  input: unknown;
  url: string;
  title: string;
  isAutomatic: boolean;
  approvalId: string;
  toolCall: { toolCallId: string; toolName: string; input: unknown };
  output: unknown;
  errorText: string;
  toolCallId: string;
  toolName: string;
  preliminary: boolean;
  finishReason: string;
  rawFinishReason: string;
  providerMetadata: Record<string, Record<string, unknown>>;
  error: unknown;
  request: { body: unknown };
  usage: { outputTokens: number };
}> & { readonly file?: { readonly mediaType: string; readonly uint8Array: Uint8Array } };

interface AiSdkResult {
  readonly fullStream: AsyncIterable<AiSdkPart>;
  readonly steps?: PromiseLike<readonly { readonly text: string }[]>;
}
type AiSdkStream = AsyncIterable<AiSdkPart> | AiSdkResult;

/** The result that each stream of parts was taken from. */
const results = new WeakMap<object, AiSdkResult>();

/**
 * Reads the result of the AI SDK's `streamText` or `agent.stream`, its `fullStream`, or a UI message stream.
 * Each step is one response.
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
  if (typeof result !== 'object' || result === null || !('fullStream' in result)) return result;
  const parts = result.fullStream;
  results.set(parts, result);
  return parts;
}

/** The provider's own stop reason is tried first, since the SDK reports a pause as `stop`. */
function failureOfStep(step: AiSdkPart, tokenLimit: Maybe<number>): ProviderError | undefined {
  const { finishReason, rawFinishReason, usage } = step;
  // This is how version 6 says that the provider's stream gave no reason at all.
  if (finishReason === 'other' && 'rawFinishReason' in step && !rawFinishReason)
    return new ProviderError('interrupted');
  const usedUp = isAtTokenLimit(usage?.outputTokens, tokenLimit) ? 'max_output_tokens' : undefined;
  return failureOf(rawFinishReason) ?? failureOf(finishReason) ?? failureOf(usedUp);
}

/** A UI stream names only the call's id. */
function askApproval(reply: ReplyWriter, { approvalId, toolCall, toolCallId }: AiSdkPart): void {
  const toolId = toolCall?.toolCallId ?? toolCallId ?? '';
  reply.approval({ id: approvalId ?? toolId, toolId, name: toolCall?.toolName ?? undefined, input: toolCall?.input });
}

function readResult(reply: ReplyWriter, part: AiSdkPart, hasFailed: boolean): void {
  const { toolCallId, toolName, preliminary, output } = part;
  reply.resumeTool(toolCallId, toolName);
  if (preliminary) reply.toolProgress(toolCallId, progressIn(output));
  else reply.endTool(toolCallId ?? '', hasFailed);
}

function partReader(reply: ReplyWriter): ProviderReader<AiSdkPart> {
  let inSummary = false;
  /** The open text part, and whether it is made of several blocks. */
  let written = '';
  let isJoined = false;
  /** A step's end that is held back, because its reason is still to come or `end` below may have to correct its text. */
  let heldEnd: AiSdkPart | undefined;
  /** A text block has begun and is empty so far. Anthropic's citations come then, before the text that they back. */
  let awaitsText = false;
  const citations: AiSdkPart[] = [];
  /** A UI stream that is written by hand has no steps, and may end with any block. */
  let hasSteps = false;
  let inBlock = false;
  /** The step's `max_output_tokens` for OpenAI's Responses, where the SDK shows the request. */
  let tokenLimit: Maybe<number>;

  const forgetText = (): void => {
    written = '';
    isJoined = false;
  };
  const endText = (): void => {
    forgetText();
    reply.endText();
  };
  const endStep = (): void => {
    if (heldEnd) reply.endResponse(failureOfStep(heldEnd, tokenLimit));
    heldEnd = undefined;
    forgetText();
  };

  // Adjacent text blocks are one part, so `text-end` says nothing. Only the provider's metadata tells them apart.
  const startText = ({ providerMetadata }: AiSdkPart): void => {
    const metadata = Object.values(providerMetadata ?? {});
    // Anthropic's summary of a compacted conversation comes as text, but is not for the reader.
    inSummary = metadata.some((each) => each?.type === 'compaction');
    // A new message of OpenAI's Responses.
    if (metadata.some((each) => each?.itemId)) endText();
    reply.phase(metadata.find((each) => each?.phase)?.phase);
    isJoined = written !== '';
    inBlock = awaitsText = true;
  };

  const write = (text: Maybe<string>): void => {
    if (text === undefined) throw new TypeError('fromAiSdk got a stream of AI SDK 4. It reads those from 5 on.');
    if (inSummary || !text) return;
    inBlock = true;
    awaitsText = false;
    written += text;
    reply.text(text);
  };

  return {
    read(part) {
      switch (part.type) {
        case 'text-delta':
          return write(part.text ?? part.delta);
        case 'reasoning-delta':
          return reply.reasoning(part.text ?? part.delta);
        case 'text-start':
          return startText(part);
        case 'text-end':
          inBlock = awaitsText = false;
          return citations.splice(0).forEach(({ url, title }) => reply.source(url, title));
        case 'source':
        case 'source-url':
          return awaitsText ? void citations.push(part) : reply.source(part.url, part.title);
        case 'file':
          forgetText();
          return part.file ? writeFile(reply, part.file.mediaType, part.file.uint8Array) : writeFileAt(reply, part.url);
        case 'tool-approval-request':
          return part.isAutomatic ? undefined : askApproval(reply, part);
        case 'reasoning-start':
          return endText();
        case 'tool-input-start':
        case 'tool-input-available':
        case 'tool-call':
          forgetText();
          reply.startTool(part.toolCallId ?? part.id ?? '', part.toolName ?? '', 'in stream');
          return reply.toolInput(part.toolCallId, part.input);
        case 'tool-result':
        case 'tool-output-available':
          return readResult(reply, part, false);
        case 'tool-error':
        case 'tool-output-error':
        case 'tool-output-denied':
          return readResult(reply, part, true);
        case 'start-step':
          hasSteps = true;
          endStep();
          tokenLimit = Object(part.request?.body).max_output_tokens;
          return reply.beginResponse();
        case 'reset-step':
          forgetText();
          return reply.restartResponse();
        case 'finish-step':
          heldEnd = part;
          // A UI stream gives the reason only in `finish`.
          return isJoined || !part.finishReason ? undefined : endStep();
        case 'finish':
          if (!heldEnd?.finishReason && reply.isResponding()) heldEnd = part;
          return;
        case 'abort':
          throw new ProviderError('interrupted', 'aborted');
        case 'error':
          throw part.error instanceof Error ? part.error : reportedError(part.error ?? part.errorText);
      }
    },
    // `streamRetries` leaves no mark in the stream: a new attempt looks like one more block. Only the result tells.
    async end(parts) {
      const kept = heldEnd && (await results.get(parts)?.steps)?.at(-1)?.text;
      if (kept && kept !== written && written.endsWith(kept)) {
        reply.restartResponse();
        reply.text(kept);
      }
      endStep();
      if (!hasSteps && !inBlock) reply.endResponse();
    },
  };
}
