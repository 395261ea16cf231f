import { writeFile } from './attachments.js';
import { ProviderError, reportedError } from './providerError.js';
import type { ReplyWriter } from './replyWriter.js';
import type { Loose, Maybe } from './types.js';

type Content = {
  type: string;
  text: string;
  data: string;
  mime_type: string;
  annotations: { type: string; url: string; title: string; name: string }[];
};
type Step = {
  type: string;
  id: string;
  call_id: string;
  is_error: boolean;
  name: string;
  arguments: unknown;
  content: Content[];
};
type Delta = Content & { content: Content; arguments: unknown; is_error: boolean };

export type InteractionEvent = Loose<{
  event_type: string;
  index: number;
  step: Step;
  delta: Delta;
  status: string;
  interaction: { status: string };
}>;

const MEDIA = new Set(['image', 'document', 'video']);
const SHORT_ENDINGS: Record<string, ProviderError['reason']> = {
  incomplete: 'length',
  failed: 'failed',
  budget_exceeded: 'interrupted',
  cancelled: 'interrupted',
  requires_continuation: 'interrupted',
};

/** Reads Gemini's Interactions API. */
export function interactionReader(reply: ReplyWriter): (event: InteractionEvent) => void {
  const steps = new Map<Maybe<number>, Loose<Step>>();

  const readContent = ({ type, text, data, mime_type, annotations }: Loose<Content>): void => {
    reply.text(text);
    if (MEDIA.has(type ?? '')) writeFile(reply, mime_type, data);
    if (type === 'audio') reply.unsendable('audio');
    for (const { url, title, name } of annotations ?? []) reply.lateSource(url, title ?? name);
  };

  const startStep = ({ type, id, call_id, name, content }: Loose<Step>): void => {
    if (type === 'model_output') content?.forEach(readContent);
    else if (!call_id && id && type?.endsWith('_call')) {
      reply.startTool(id, name ?? type.replace(/_call$/, ''), type === 'function_call' ? 'unseen' : 'in stream');
    }
  };

  const readDelta = (step: Maybe<Loose<Step>>, delta: Loose<Delta>): void => {
    if (delta.type === 'thought_summary') reply.reasoning(delta.content?.text);
    else if (step?.call_id && delta.is_error) reply.endTool(step.call_id, true);
    else if (delta.type === 'arguments_delta') reply.toolArguments(step?.id, delta.arguments);
    else if (step?.type === 'model_output') readContent(delta);
    else reply.toolInput(step?.id, delta.arguments);
  };

  const end = (status: Maybe<string>): void => {
    const reason = SHORT_ENDINGS[status ?? ''];
    reply.endResponse(reason && new ProviderError(reason, status ?? undefined));
  };

  return (event) => {
    const step = event.step ?? steps.get(event.index);
    switch (event.event_type) {
      case 'step.delta':
        return readDelta(step, event.delta ?? {});
      case 'step.start':
        steps.set(event.index, step ?? {});
        return startStep(step ?? {});
      case 'step.stop':
        // Whether a result is an error may come only in its delta.
        return step?.call_id ? reply.endTool(step.call_id, step.is_error) : reply.toolInput(step?.id, step?.arguments);
      case 'interaction.created':
        return reply.beginResponse();
      case 'interaction.status_update':
        return event.status === 'requires_action' || SHORT_ENDINGS[event.status ?? ''] ? end(event.status) : undefined;
      case 'interaction.completed':
        return end(event.interaction?.status);
      case 'error':
        throw reportedError(event);
    }
  };
}
