import type { Observable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { messageReader, type LangChainMessage } from './langChainMessages.js';
import { readProvider, type ProviderReader } from './readProvider.js';
import type { ReplyWriter } from './replyWriter.js';
import { progressIn } from './toolCalls.js';
import type { Loose, Maybe, StreamSource } from './types.js';

type Metadata = Loose<{ langgraph_checkpoint_ns: string; langgraph_step: number }>;
type StreamEvent = {
  readonly event: string;
  readonly run_id: string;
  readonly data: { chunk?: unknown; output?: unknown };
  readonly metadata?: object;
  readonly tags?: readonly string[];
};

/** A model's chunk, a tuple of LangGraph's `streamMode: 'messages'`, or an event of `streamEvents`. */
export type LangChainChunk = { readonly content: unknown } | readonly unknown[] | StreamEvent;

/** A graph's task that runs in the node where the prebuilt agents run their tools. */
const IN_TOOL = /(?:^|\|)tools:/;
/** `streamMode: 'messages'` leaves out a model with one of these, such as a middleware's. `streamEvents` does not. */
const HIDING_TAGS = new Set(['nostream', 'langsmith:nostream']);

/**
 * Reads a LangChain model's `stream`, a LangGraph `stream` with `streamMode: 'messages'`, or `streamEvents` (v2).
 *
 * Unsubscribing aborts the request through the signal, so pass a function that puts it in the options.
 * A reply that was cut off or blocked gives a `ProviderError` after the text so far.
 */
export function fromLangChain(source: StreamSource<AsyncIterable<LangChainChunk>>): Observable<ReplyEvent> {
  return readProvider('fromLangChain', source, langChainReader);
}

type Interrupt = Loose<{ id: string; value: unknown }>;
type ToolEvent = Loose<{ event: string; toolCallId: string; name: string; data: unknown }>;

/** An interrupt does not name a tool call. If just one has not ended, the graph has stopped for that one. */
function readInterrupts(reply: ReplyWriter, update: unknown): void {
  const given: Maybe<readonly Interrupt[]> = Object(update)['__interrupt__'];
  if (!given) return;
  // A graph that stops for `interruptBefore` lists none, and is resumed without an id.
  const interrupts: readonly Interrupt[] = given.length > 0 ? given : [{}];
  const toolId = interrupts.length === 1 ? reply.onlyRunningTool() : undefined;
  for (const { id, value } of interrupts)
    reply.approval({ id: id ?? 'interrupt', toolId, input: value, kind: 'interrupt' });
}

/** Reads `streamMode: 'tools'`. */
function readToolEvent(reply: ReplyWriter, { event, toolCallId, name, data }: ToolEvent): void {
  if (event === 'on_tool_start') reply.resumeTool(toolCallId, name);
  else if (event === 'on_tool_event') reply.toolProgress(toolCallId, progressIn(data));
  else reply.endTool(toolCallId ?? '', event === 'on_tool_error');
}

/** The ids of the failed tool calls in what a node returns. */
function failuresIn(output: unknown): string[] {
  const { messages } = Object(output);
  return Array.isArray(messages)
    ? messages.flatMap((message) => (message?.status === 'error' ? message.tool_call_id : []))
    : [];
}

function langChainReader(reply: ReplyWriter): ProviderReader<LangChainChunk> {
  const messages = messageReader(reply);
  /** The metadata of the node whose response is being read. */
  let currentNode: Metadata = {};
  /** The messages of nodes that run in parallel with it, by task. They wait, so that two answers do not mix. */
  const waiting = new Map<Maybe<string>, [LangChainMessage, Metadata][]>();

  const readWaiting = (): void => {
    for (const [task, queue] of waiting) {
      if (reply.isResponding()) return;
      waiting.delete(task);
      for (const [message, metadata] of queue) {
        currentNode = metadata;
        messages.read(message, true);
      }
    }
  };

  const closeAll = (): void => {
    do {
      messages.close();
      readWaiting();
    } while (reply.isResponding());
  };

  const readMessage = (message: LangChainMessage, metadata: Metadata): void => {
    const task = metadata.langgraph_checkpoint_ns;
    const isParallel = metadata.langgraph_step === currentNode.langgraph_step;
    if (message.tool_call_id) {
      if (!isParallel) closeAll();
      reply.resumeTool(message.tool_call_id, message.name);
      return reply.endTool(message.tool_call_id, message.status === 'error');
    }
    if (message.type !== 'ai' || IN_TOOL.test(task ?? '')) return;
    if (task !== currentNode.langgraph_checkpoint_ns && reply.isResponding()) {
      if (isParallel) {
        if (!waiting.has(task)) waiting.set(task, []);
        return void waiting.get(task)?.push([message, metadata]);
      }
      closeAll();
    }
    currentNode = metadata;
    messages.read(message, task !== undefined);
    readWaiting();
  };

  // Several modes put the mode's name before the payload, and `subgraphs` puts a namespace before that.
  const readTuple = (tuple: readonly unknown[]): void => {
    const last = tuple.at(-1);
    if (Array.isArray(last)) readTuple(last);
    else if (Object(last)['__interrupt__']) readInterrupts(reply, last);
    else if (tuple.at(-2) === 'tools') readToolEvent(reply, Object(last));
    else readMessage(Object(tuple[0]), Object(last));
  };

  const readResult = ({ tool_call_id, status }: LangChainMessage, metadata: Metadata): void =>
    readMessage({ tool_call_id, status }, metadata);

  const streamedRuns = new Set<string>();
  const readEvent = ({ event, run_id, data, metadata = {}, tags }: StreamEvent): void => {
    if (event.startsWith('on_chat_model') && tags?.some((tag) => HIDING_TAGS.has(tag))) return;
    if (event === 'on_chat_model_stream') {
      streamedRuns.add(run_id);
      readMessage(Object(data.chunk), metadata);
    } else if (event === 'on_chat_model_end' && !streamedRuns.delete(run_id))
      readMessage(Object(data.output), metadata);
    else if (event === 'on_tool_end') readResult(Object(data.output), metadata);
    // `on_tool_error` does not name its call, but the message that the node then makes of the error does.
    else if (event === 'on_chain_end') for (const id of failuresIn(data.output)) reply.endTool(id, true);
    else if (event === 'on_chain_stream') readInterrupts(reply, data.chunk);
  };

  return {
    read(chunk) {
      if ('event' in chunk) readEvent(chunk);
      else if ('content' in chunk) readMessage(Object(chunk), {});
      else if (Array.isArray(chunk)) readTuple(chunk);
    },
    end: closeAll,
  };
}
