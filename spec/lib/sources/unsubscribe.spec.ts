import { Readable } from 'node:stream';
import { streamText } from 'ai';
import { streamText as streamText7 } from 'ai7';
import { describe, expect, it } from 'vitest';
import { fromAiSdk } from '../../../lib/sources/fromAiSdk.js';
import { fromAnthropic } from '../../../lib/sources/fromAnthropic.js';
import { fromGoogle } from '../../../lib/sources/fromGoogle.js';
import { fromOpenAI } from '../../../lib/sources/fromOpenAI.js';
import { fromStream } from '../../../lib/sources/fromStream.js';
import { openSource } from '../../../lib/sources/openSource.js';
import { chat, claude, gemini, params, provider, SILENCE } from './provider.js';
import { leaveInSilence } from './transcript.js';

// vitest fails the run on an unhandled rejection, so these also show that aborting leaves none.

const streaming = { ...params, stream: true };
const chatScript = [chat({ content: 'a' }), SILENCE];
const claudeScript = [claude.start, ...claude.text(0, 'a'), SILENCE];

const abortable = [
  ['Chat', fromOpenAI, chatScript, ({ openai }, signal) => openai.chat.completions.create(streaming, { signal })],
  ['Chat helper', fromOpenAI, chatScript, ({ openai }, signal) => openai.chat.completions.stream(params, { signal })],
  [
    'Responses',
    fromOpenAI,
    [{ type: 'response.output_text.delta', delta: 'a' }, SILENCE],
    ({ openai }, signal) => openai.responses.create(streaming, { signal }),
  ],
  ['Claude', fromAnthropic, claudeScript, ({ anthropic }, signal) => anthropic.messages.create(streaming, { signal })],
  [
    'Claude helper',
    fromAnthropic,
    claudeScript,
    ({ anthropic }, signal) => anthropic.messages.stream(params, { signal }),
  ],
];
const bySignalOnly = [
  [
    'Gemini',
    fromGoogle,
    [gemini([{ text: 'a' }]), SILENCE],
    ({ google }, abortSignal) =>
      google.models.generateContentStream({ model: 'test', contents: 'Hi', config: { abortSignal } }),
  ],
  ['AI SDK', fromAiSdk, chatScript, ({ model }, abortSignal) => streamText({ model, prompt: 'Hi', abortSignal })],
  ['AI SDK 7', fromAiSdk, chatScript, ({ model }, abortSignal) => streamText7({ model, prompt: 'Hi', abortSignal })],
];

describe.each([...abortable, ...bySignalOnly])('%s, opened with the signal', (_, from, script, open) => {
  it('hangs up while the model is silent', async () => {
    const server = await provider(script);
    await leaveInSilence(from((signal) => open(server, signal)));
    expect(await server.hungUp).toBe(true);
  });

  it('hangs up before the headers have come', async () => {
    const server = await provider([SILENCE]);
    const subscription = from((signal) => open(server, signal)).subscribe();
    await server.requested;
    subscription.unsubscribe();
    expect(await server.hungUp).toBe(true);
  });
});

describe.each(abortable)('%s, passed directly', (_, from, script, open) => {
  it('hangs up while the model is silent', async () => {
    const server = await provider(script);
    await leaveInSilence(from(await open(server)));
    expect(await server.hungUp).toBe(true);
  });

  it('hangs up when a promise gives the stream after the subscriber has left', async () => {
    const server = await provider(script);
    const pending = Promise.resolve(open(server));
    from(server.requested.then(() => pending))
      .subscribe()
      .unsubscribe();
    expect(await server.hungUp).toBe(true);
  });
});

describe.each([
  ['openSource', openSource],
  ['fromStream', (stream) => fromStream(stream, String)],
])('%s', (_, from) => {
  it.each([
    ['a web stream', (cancel) => new ReadableStream({ start: (stream) => stream.enqueue('a'), cancel })],
    [
      'a Node stream',
      (destroy) =>
        new Readable({
          objectMode: true,
          read() {},
          destroy,
          construct(done) {
            this.push('a');
            done();
          },
        }),
    ],
    [
      'an iterator with abort()',
      (abort) => ({
        abort,
        async *[Symbol.asyncIterator]() {
          yield 'a';
          await new Promise(() => {});
        },
      }),
    ],
  ])('closes %s that is silent', async (_, make) => {
    let closed = 0;
    await leaveInSilence(from(make(() => closed++)));
    expect(closed).toBe(1);
  });
});
