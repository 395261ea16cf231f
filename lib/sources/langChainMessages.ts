import { writeFile, writeFileAt } from './attachments.js';
import { ProviderError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf, stopReasonOfResponse, type ResponseEnding } from './stopReason.js';
import type { Loose, Maybe } from './types.js';

type Citation = { url: string; title: string };
type Block = {
  type: string;
  text: string;
  phase: string;
  extras: { phase: string };
  thinking: string;
  reasoning: string;
  annotations: Citation[];
  citations: Citation[];
  mimeType: string;
  data: string | Uint8Array;
  url: string;
  image_url: { url: string };
};

export type LangChainMessage = Loose<{
  id: string;
  type: string;
  content: string | Block[];
  tool_call_id: string;
  name: string;
  status: string;
  tool_calls: { id: string; name: string; args: unknown }[];
  /** Only a chunk has these. */
  tool_call_chunks: { index: number; id: string; name: string; args: string }[];
  additional_kwargs: {
    reasoning_content: string;
    stop_reason: string;
    finishReason: string;
    __raw_response: { choices: { finish_reason: string }[] };
  };
  response_metadata: ResponseEnding & {
    model_provider: string;
    finish_reason: string;
    finishReason: string;
    stop_reason: string;
    done_reason: string;
  };
}>;

interface MessageReader {
  read(message: LangChainMessage, inGraph: boolean): void;
  /** No more of the open message will come. */
  close(): void;
}

const FILES = new Set(['image', 'file', 'audio', 'video']);

/** Each integration keeps its provider's own field. */
function stopReasonOf({ response_metadata: meta, additional_kwargs: extra }: LangChainMessage): Maybe<string> {
  return (
    stopReasonOfResponse(meta ?? {}) ??
    meta?.finish_reason ??
    meta?.finishReason ??
    meta?.stop_reason ??
    meta?.done_reason ??
    extra?.stop_reason ??
    extra?.finishReason ??
    extra?.['__raw_response']?.choices?.[0]?.finish_reason
  );
}

/** Whether a last chunk with a reason will come. In a graph, `ChatOpenAI` keeps it only in the raw response. */
const promisesStopReason = (message: LangChainMessage, inGraph: boolean): boolean =>
  Boolean(message.additional_kwargs?.['__raw_response']) ||
  (!inGraph && message.response_metadata?.model_provider === 'openai');

/** Reads a model's messages, whole or in chunks. */
export function messageReader(reply: ReplyWriter): MessageReader {
  const idsByIndex = new Map<Maybe<number>, string>();
  let awaitsStopReason = false;
  let messageId: Maybe<string>;
  let textId: Maybe<string>;
  let lastStopReason: Maybe<string>;
  /** The text of the latest response that had any. */
  let latestText = '';
  let isNewResponse = true;

  const write = (text: Maybe<string>): void => {
    if (!text) return;
    if (messageId !== textId) reply.endText();
    textId = messageId;
    latestText = isNewResponse ? text : latestText + text;
    isNewResponse = false;
    reply.text(text);
  };

  const readBlock = (block: Loose<Block>): void => {
    const phase = block.phase ?? block.extras?.phase;
    // A block with a phase begins a new message of OpenAI's Responses.
    if (phase) {
      reply.endText();
      reply.phase(phase);
    }
    const url = block.url ?? block.image_url?.url;
    if (block.type === 'text' || block.type === 'text_delta') write(block.text);
    else if (block.type === 'image_url' || (url && FILES.has(block.type ?? ''))) writeFileAt(reply, url);
    else if (FILES.has(block.type ?? '')) writeFile(reply, block.mimeType, block.data);
    else reply.reasoning(block.reasoning ?? block.thinking);
    for (const page of block.annotations ?? block.citations ?? []) reply.lateSource(page.url, page.title);
  };

  const readCalls = ({ tool_calls, tool_call_chunks }: LangChainMessage): void => {
    for (const { index, id, name, args } of tool_call_chunks ?? []) {
      if (id) idsByIndex.set(index, id);
      if (id && name) reply.startTool(id, name, 'unseen');
      reply.toolArguments(idsByIndex.get(index), args);
    }
    // Beside chunks, `tool_calls` is a guess from half the arguments.
    for (const { id, name, args } of tool_call_chunks?.length ? [] : (tool_calls ?? [])) {
      if (id && name) reply.startTool(id, name, 'unseen');
      reply.toolInput(id, args);
    }
  };

  const end = (failure?: ProviderError): void => {
    if (reply.isResponding()) reply.endResponse(failure);
    idsByIndex.clear();
    isNewResponse = true;
    awaitsStopReason = false;
  };
  const close = (): void => end(awaitsStopReason ? new ProviderError('interrupted') : undefined);

  return {
    close,
    read(message, inGraph) {
      const { content } = message;
      const isWhole = !message.tool_call_chunks;
      if (isWhole) close();
      messageId = message.id;
      reply.reasoning(message.additional_kwargs?.reasoning_content);
      if (typeof content !== 'string') content?.forEach(readBlock);
      // A node may return a copy of what its model has just said.
      else if (!isWhole || content !== latestText) write(content);
      readCalls(message);
      const stopReason = stopReasonOf(message);
      const failure = failureOf(stopReason);
      // A response can fail before it has said anything. Some servers send the reason twice.
      if (failure && stopReason !== lastStopReason) reply.beginResponse();
      lastStopReason = stopReason;
      if (stopReason || isWhole) end(failure);
      else awaitsStopReason ||= reply.isResponding() && promisesStopReason(message, inGraph);
    },
  };
}
