import { APICallError, jsonSchema, stepCountIs, streamText } from 'ai';
import { streamText as streamText7 } from 'ai7';
import { describe, expect, it } from 'vitest';
import { fromAiSdk } from '../../../lib/sources/fromAiSdk.js';
import { chat, json, provider } from './provider.js';
import { streamOf, transcript } from './transcript.js';

const start = async (scripts, options?) => {
  const { model } = await provider(...scripts);
  return streamText({ model, prompt: 'Hi', maxRetries: 0, onError() {}, ...options });
};
const read = async (scripts, options?) => transcript(fromAiSdk(start(scripts, options)));
const answer = [chat({ content: 'b' }, 'stop')];

describe('fromAiSdk', () => {
  it('reads reasoning and text from fullStream', async () => {
    const result = await start([[chat({ reasoning_content: 'r' }), chat({ content: 'a' }), ...answer]]);
    expect(await transcript(fromAiSdk(result.fullStream))).toEqual({ events: '(r)ab¶∎' });
    expect(await result.text).toBe('ab');
  });

  it.each([
    ['returns', () => 'done', '</x>'],
    ['throws', () => Promise.reject(new Error('Broken')), '</x failed>'],
    ['reports progress', () => streamOf('half', { done: true }), '<x: half></x>'],
  ])('follows an agent loop whose tool %s', async (_, execute, end) => {
    const tool_calls = [{ index: 0, id: 'x', function: { name: 'f', arguments: '{}' } }];
    const asks = [chat({ content: 'a' }), chat({ tool_calls }, 'tool_calls')];
    const options = { tools: { f: { inputSchema: jsonSchema({}), execute } }, stopWhen: stepCountIs(2) };
    expect(await read([asks, answer], options)).toEqual({ events: `a¶<f x>{}${end}∎b¶∎` });
  });

  it.each([
    ['joins adjacent text blocks', undefined, 'ab¶∎'],
    ["parts OpenAI's messages", { openai: { itemId: 'm' } }, 'a¶b¶∎'],
    ["hides Anthropic's compaction summary", { anthropic: { type: 'compaction' } }, 'a¶∎'],
  ])('%s', async (_, metadata, events) => {
    const block = (text, providerMetadata?) => [
      { type: 'text-start', providerMetadata },
      { type: 'text-delta', text },
      { type: 'text-end' },
    ];
    const stream = streamOf(...block('a'), ...block('b', metadata), { type: 'finish-step', finishReason: 'stop' });
    expect(await transcript(fromAiSdk(stream))).toEqual({ events });
  });

  it.each([
    [chat({}, 'content_filter'), 'blocked'],
    [{ error: { message: 'Overloaded' } }, 'failed'],
  ])('fails after the text on %j', async (ending, reason) => {
    const result = await read([[chat({ content: 'a' }), ending]]);
    expect(result).toMatchObject({ events: expect.stringMatching(/^a/), error: { reason } });
  });

  it('fails on a refused request, which the SDK does not throw', async () => {
    expect((await read([json(401, { error: { message: 'Who?' } })])).error).toBeInstanceOf(APICallError);
  });

  it('fails if the stream is aborted from outside', async () => {
    const { error } = await read([answer], { abortSignal: AbortSignal.abort() });
    expect(error).toMatchObject({ reason: 'interrupted', code: 'aborted' });
  });

  it('refuses textStream', async () => {
    const { error } = await transcript(fromAiSdk((await start([answer])).textStream));
    expect(error.message).toMatch(/plain text.*Pass what the SDK returned/);
  });

  it('refuses a stream of version 4', async () => {
    const { error } = await transcript(fromAiSdk(streamOf({ type: 'text-delta', textDelta: 'a' })));
    expect(error.message).toContain('AI SDK 4');
  });
});

describe.each([
  [6, streamText],
  [7, streamText7],
])('fromAiSdk under ai %i', (_, stream) => {
  const readEnding = async (reason) => {
    const { openaiModel: model } = await provider([chat({ content: 'a' }, reason)]);
    return transcript(fromAiSdk(stream({ model, prompt: 'Hi', onError() {} })));
  };

  it.each([
    ['stop', 'a¶∎', undefined],
    ['eos', 'a¶∎', undefined],
    ['length', 'a¶∎length', undefined],
    ['content_filter', 'a¶∎refusal', 'blocked'],
    ['pause_turn', 'a¶∎', 'interrupted'],
    [null, 'a¶∎', 'interrupted'],
  ])('tells the ending %s', async (ending, events, reason) => {
    const result = await readEnding(ending);
    expect([result.events, result.error?.reason]).toEqual([events, reason]);
  });
});

describe('fromAiSdk with the retries of ai 7', () => {
  const blocks = (...texts) =>
    texts.flatMap((text) => [{ type: 'text-start' }, { type: 'text-delta', text }, { type: 'text-end' }]);
  const finish = { type: 'finish-step', finishReason: 'stop' };

  it('voids the text of an attempt that streamRetries replaced', async () => {
    const { model } = await provider([chat({ content: 'a' }), { error: { message: 'Overloaded' } }], answer);
    const result = streamText7({ model, prompt: 'Hi', streamRetries: 1, onError() {} });
    expect(await transcript(fromAiSdk(result))).toEqual({ events: 'ab⌫b¶∎' });
  });

  it('keeps adjacent blocks that the result keeps, in every step', async () => {
    const step = [{ type: 'start-step' }, ...blocks('a', 'b'), finish];
    const result = { fullStream: streamOf(...step, ...step), steps: Promise.resolve([{ text: 'ab' }, { text: 'ab' }]) };
    expect(await transcript(fromAiSdk(result))).toEqual({ events: 'ab¶∎ab¶∎' });
  });

  it('voids the text and ends the tools of a step that is reset', async () => {
    const tool = { type: 'tool-input-start', id: 'x', toolName: 'f' };
    const stream = streamOf(tool, ...blocks('a'), { type: 'reset-step' }, ...blocks('b'), finish);
    expect(await transcript(fromAiSdk(stream))).toEqual({ events: '<f x>a⌫</x>b¶∎' });
  });

  it('fails on a step that was interrupted', async () => {
    const stream = streamOf(...blocks('a'), { ...finish, finishReason: 'interrupted' });
    expect((await transcript(fromAiSdk(stream))).error.reason).toBe('interrupted');
  });
});
