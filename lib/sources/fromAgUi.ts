import { Observable, type Subscribable } from 'rxjs';
import type { ReplyEvent } from '../model/index.js';
import { ProviderError } from './providerError.js';
import { recognise } from './recognise.js';
import { replyWriter, type ReplyWriter } from './replyWriter.js';
import type { Loose, Maybe } from './types.js';

export type AgUiEvent = { readonly type: string };
type Fields = Loose<{
  role: string;
  messageId: string;
  subagentRunId: string;
  delta: unknown;
  toolCallId: string;
  toolCallName: string;
  outcome: { type: string; interrupts: { id: string; reason: string; message: string; toolCallId: string }[] };
  code: string;
  message: string;
}>;

/**
 * Reads the Observable of an AG-UI agent's `run`.
 *
 * Unsubscribing aborts the request only through the signal, so pass a function that gives it to the agent's `fetch`.
 * `RUN_ERROR`, or a run that was cancelled or did not finish, gives a `ProviderError` after the text so far.
 */
export function fromAgUi(
  source: Subscribable<AgUiEvent> | ((signal: AbortSignal) => Subscribable<AgUiEvent>),
): Observable<ReplyEvent> {
  return new Observable((subscriber) => {
    const request = new AbortController();
    subscriber.add(() => request.abort());
    const events = typeof source === 'function' ? source(request.signal) : source;
    if (typeof events?.subscribe !== 'function') {
      throw new TypeError('fromAgUi needs an Observable of events. Pass agent.run(input), and not runAgent().');
    }
    const reply = replyWriter((event) => subscriber.next(event));
    const read = eventReader(reply);
    let finished = false;
    let recognised = false;
    return events.subscribe({
      next(event) {
        try {
          recognised ||= recognise('fromAgUi', event);
          read(event);
          finished ||= event.type === 'RUN_FINISHED';
        } catch (error) {
          subscriber.error(error);
        }
      },
      error: (error: unknown) => subscriber.error(error),
      complete: () =>
        finished && !reply.isResponding() ? subscriber.complete() : subscriber.error(new ProviderError('interrupted')),
    });
  });
}

function eventReader(reply: ReplyWriter): (event: AgUiEvent & Fields) => void {
  /** Messages of the user, the system or a sub-agent. */
  const hidden = new Set<Maybe<string>>();
  // A chunk names its message or call only when that changes.
  let messageId: Maybe<string>;
  let callId: Maybe<string>;
  let afterResult = false;

  // The protocol does not mark responses. The model goes on after a tool's result, so that begins the next one.
  const resume = (): void => {
    if (afterResult) reply.endResponse();
    afterResult = false;
  };

  const readText = (event: Fields): void => {
    const id = event.messageId ?? messageId;
    if (event.role && event.role !== 'assistant') hidden.add(id);
    if (id !== messageId && !hidden.has(id)) reply.endText();
    messageId = id;
    if (hidden.has(id)) return;
    resume();
    reply.text(event.delta);
  };

  const readCall = ({ toolCallId, toolCallName, delta }: Fields): void => {
    callId = toolCallId ?? callId;
    if (callId && toolCallName) {
      resume();
      reply.startTool(callId, toolCallName, 'unseen');
    }
    reply.toolArguments(callId, delta);
  };

  return (event) => {
    if (event.subagentRunId) {
      if (event.type.startsWith('TEXT_')) hidden.add((messageId = event.messageId ?? messageId));
      callId = event.toolCallId ?? callId;
      return;
    }
    switch (event.type) {
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_CHUNK':
        return readText(event);
      case 'TEXT_MESSAGE_END':
        return hidden.has(event.messageId) ? undefined : reply.endText();
      case 'REASONING_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_CHUNK':
        resume();
        return reply.reasoning(event.delta);
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_CHUNK':
        return readCall(event);
      case 'TOOL_CALL_END':
        return reply.toolInput(event.toolCallId);
      case 'TOOL_CALL_RESULT':
        afterResult = true;
        return reply.endTool(event.toolCallId ?? '');
      case 'RUN_STARTED':
        return reply.beginResponse();
      case 'RUN_FINISHED':
        if (event.outcome?.type === 'cancelled') throw new ProviderError('interrupted', 'cancelled');
        for (const { id, reason, message, toolCallId } of event.outcome?.interrupts ?? []) {
          const about = toolCallId ? { toolId: toolCallId } : { input: message ?? undefined };
          reply.approval({ id: id ?? '', kind: reason ?? undefined, ...about });
        }
        return reply.endResponse();
      case 'RUN_ERROR':
        throw new ProviderError(
          event.code === 'abort' ? 'interrupted' : 'failed',
          event.code ?? undefined,
          event.message ?? undefined,
        );
    }
  };
}
