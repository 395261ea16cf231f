import { writeFileAt } from './attachments.js';
import { firstChoice } from './firstChoice.js';
import { reportedError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import { failureOf } from './stopReason.js';
import type { Loose } from './types.js';

type Content = string | { type: string; text: string; refusal: string; thinking: string | { text: string }[] }[];
type ToolCall = { index: number; id: string; function: { name: string; arguments: string }; custom: { name: string } };

export type ChatChunk = Loose<{
  obfuscation: string;
  service_tier: string;
  system_fingerprint: string;
  choices: {
    index: number;
    delta: {
      content: Content;
      refusal: string;
      reasoning_content: string;
      reasoning: string;
      tool_calls: ToolCall[];
      function_call: ToolCall['function'];
      annotations: { url_citation: { url: string; title: string } }[];
      images: { image_url: { url: string } }[];
      audio: unknown;
    };
    finish_reason: string;
    error: unknown;
  }[];
}>;

/** Whether the server is known to end each response with a `finish_reason`: it has sent one, or OpenAI's own fields. */
export const promisesFinish = (chunk: ChatChunk): boolean =>
  Boolean(
    chunk.obfuscation || chunk.service_tier || chunk.system_fingerprint || firstChoice(chunk.choices)?.finish_reason,
  );

/** Reads Chat Completions, with the fields that compatible servers add. */
export function chatReader(reply: ReplyWriter): (chunk: ChatChunk) => void {
  const idsByIndex = new Map<number, string>();
  let unnamedCalls = 0;

  const readContent = (content: Loose<Content>): void => {
    if (typeof content === 'string') return reply.text(content);
    for (const { text, refusal, thinking } of content) {
      if (typeof thinking === 'string') reply.reasoning(thinking);
      else if (thinking) for (const thought of thinking) reply.reasoning(thought.text);
      else if (refusal) reply.refusal(refusal);
      else reply.text(text);
    }
  };

  // Servers may repeat a call's id and name in every chunk, send them apart, or send no id at all.
  const readToolCall = (call: Loose<ToolCall>): void => {
    const index = call.index ?? idsByIndex.size;
    const name = call.function?.name ?? call.custom?.name;
    if (!call.id && !name) return reply.toolArguments(idsByIndex.get(index), call.function?.arguments);
    const id = call.id || idsByIndex.get(index) || `call_${++unnamedCalls}`;
    idsByIndex.set(index, id);
    if (name) reply.startTool(id, name, 'unseen');
    reply.toolArguments(id, call.function?.arguments);
  };

  return (chunk) => {
    const choice = firstChoice(chunk.choices);
    if (!choice) return;
    const { delta } = choice;
    if (delta) {
      // Some servers send the same reasoning under both names.
      reply.reasoning(delta.reasoning_content || delta.reasoning);
      if (delta.content) readContent(delta.content);
      reply.refusal(delta.refusal);
      delta.annotations?.forEach(({ url_citation: page }) => reply.lateSource(page?.url, page?.title));
      delta.images?.forEach(({ image_url }) => writeFileAt(reply, image_url?.url));
      if (delta.audio) reply.unsendable('audio');
      delta.tool_calls?.forEach(readToolCall);
      if (delta.function_call) readToolCall({ index: 0, function: delta.function_call });
    }
    if (choice.error) throw reportedError(choice.error);
    if (!choice.finish_reason) return;
    idsByIndex.clear();
    reply.endResponse(failureOf(choice.finish_reason));
  };
}
