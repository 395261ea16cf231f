import { readFileSync } from 'node:fs';
import { metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { expect, it, onTestFinished, vi } from 'vitest';
import { measuredReply } from '../../docs/examples/telemetry.js';
import { createBudget } from '../../index.js';
import { refusal, subject } from '../fakes/telegram.js';
import { onFakeTimers } from '../soak/round.js';

const LATENCY_MS = 80;

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

async function measure(fault) {
  const [reader, spans] = [new Reader(), new InMemorySpanExporter()];
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }));
  vi.useFakeTimers();
  onTestFinished(() => [metrics, trace].forEach((api) => api.disable()));
  onTestFinished(() => void vi.useRealTimers());

  const { fake } = subject.create();
  fake.inject(/sendMessage$/, fault);
  const chat = subject.connect(fake.inProcess(LATENCY_MS))('private', 0);
  const options = { mode: 'final', typing: false, budget: createBudget() };
  const ending = await onFakeTimers(measuredReply('Hello.', chat, options).catch((error) => error));
  const [{ metrics: histograms }] = (await reader.collect()).resourceMetrics.scopeMetrics;
  const points = histograms.flatMap(({ dataPoints }) => dataPoints);
  const sums = points.map(({ attributes, value }) => [Object.values(attributes).join(' '), value.sum]);
  return { ending, sums: Object.fromEntries(sums), spans: spans.getFinishedSpans() };
}

it('records each call, each wait and how the reply ended', async () => {
  const { sums, spans } = await measure({ kind: 'throttle', ms: 7000 });
  expect(sums).toMatchObject({
    'telegram send wait': LATENCY_MS,
    'telegram send ok': LATENCY_MS,
    'telegram rate-limit': 7000,
  });
  expect(spans).toMatchObject([{ attributes: { messages: 1, stopped: false, finish: 'complete' } }]);
});

it("marks the span with a failure's code, and passes the failure on", async () => {
  const { ending, spans } = await measure({ kind: 'answer', response: refusal(403, 'Forbidden: bot was blocked') });
  expect(ending).toMatchObject({ name: 'DeliveryError', code: 'rejected' });
  expect(spans).toMatchObject([{ status: { code: SpanStatusCode.ERROR, message: 'rejected' } }]);
});

it('is the sample in the manual', () => {
  const read = (path) => readFileSync(new URL(`../../docs/${path}`, import.meta.url), 'utf8');
  expect(read('production.md')).toContain(read('examples/telemetry.ts'));
});
