import { metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { DeliveryError, sendReply } from 'rxjs-reply';
import type { DeliveryEvent } from 'rxjs-reply';

/** `sendReply`, with a span for the reply and histograms of its calls and waits. */
export const measuredReply: typeof sendReply = (source, chat, options = {}) => {
  const platform = chat.channel.id;
  const meter = metrics.getMeter('bot');
  const calls = meter.createHistogram('reply.call.duration', { unit: 'ms' });
  const waits = meter.createHistogram('reply.wait.duration', { unit: 'ms' });

  return trace.getTracer('bot').startActiveSpan('reply', { attributes: { platform } }, async (span) => {
    function onEvent(event: DeliveryEvent): unknown {
      if (event.type === 'call') calls.record(event.ms, { platform, call: event.call, outcome: event.outcome });
      if (event.type === 'wait') waits.record(event.ms, { platform, cause: event.cause });
      if (event.type === 'absorbed') span.addEvent(event.code);
      return options.onEvent?.(event);
    }
    try {
      const sent = await sendReply(source, chat, { ...options, onEvent });
      span.setAttributes({ messages: sent.receipts.length, stopped: sent.stopped, finish: sent.finish });
      return sent;
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR, message: error instanceof DeliveryError ? error.code : 'usage' });
      throw error;
    } finally {
      span.end();
    }
  });
};
