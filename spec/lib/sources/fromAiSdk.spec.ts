import { APICallError, jsonSchema, stepCountIs, streamText } from 'ai';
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
    ['returns', () => 'done'],
    ['throws', () => Promise.reject(new Error('Broken'))],
    ['reports progress', () => streamOf('half', 'done')],
  ])('follows an agent loop whose tool %s', async (_, execute) => {
    const tool_calls = [{ index: 0, id: 'x', function: { name: 'f', arguments: '{}' } }];
    const asks = [chat({ content: 'a' }), chat({ tool_calls }, 'tool_calls')];
    const options = { tools: { f: { inputSchema: jsonSchema({}), execute } }, stopWhen: stepCountIs(2) };
    expect(await read([asks, answer], options)).toEqual({ events: 'a¶<f x></x>∎b¶∎' });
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

  it.each([
    ['textStream', (result) => result.textStream, /plain text.*Pass what the SDK returned/],
    ['a UI stream', (result) => result.toUIMessageStream(), /UI stream.*result of streamText/],
  ])('refuses %s', async (_, choose, message) => {
    expect((await transcript(fromAiSdk(choose(await start([answer]))))).error.message).toMatch(message);
  });
});
