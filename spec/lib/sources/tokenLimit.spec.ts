import { createOpenAI } from '@ai-sdk/openai';
import { ChatOpenAI } from '@langchain/openai';
import { Agent, OpenAIResponsesModel, run, setTracingDisabled } from '@openai/agents';
import { streamText } from 'ai';
import { describe, expect, it } from 'vitest';
import { fromAiSdk, fromLangChain, fromOpenAI, fromOpenAIAgents, markdown, sendReply } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';
import { provider } from './provider.js';
import { transcript } from './transcript.js';

setTracingDisabled(true);

const LIMIT = 16;

/** A response of Responses that ends with `response.completed`, whatever happened. */
function completed(text, output_tokens, fields?) {
  const content = [{ type: 'output_text', text, annotations: [] }];
  const item = { type: 'message', id: 'm', role: 'assistant', status: 'completed', content };
  const response = { id: 'r', created_at: 1, model: 'test', max_output_tokens: LIMIT };
  const usage = { input_tokens: 1, output_tokens, total_tokens: output_tokens + 1 };
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.added', output_index: 0, item: { ...item, content: [] } },
    { type: 'response.output_text.delta', output_index: 0, content_index: 0, item_id: 'm', delta: text },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { ...response, status: 'completed', output: [item], usage, ...fields } },
  ];
}

describe.each([
  ['fromOpenAI', ({ openai }) => fromOpenAI(openai.responses.create({ model: 'test', input: 'Hi', stream: true }))],
  [
    'fromOpenAIAgents',
    ({ openai }) => {
      const agent = new Agent({ name: 'a', model: new OpenAIResponsesModel(openai, 'test') });
      return fromOpenAIAgents(run(agent, 'Hi', { stream: true }));
    },
  ],
  [
    'fromLangChain',
    ({ baseURL }) => {
      const model = new ChatOpenAI({
        model: 'test',
        apiKey: 'test',
        useResponsesApi: true,
        configuration: { baseURL },
      });
      return fromLangChain(model.stream('Hi'));
    },
  ],
  [
    'fromAiSdk',
    ({ baseURL }) => {
      const model = createOpenAI({ baseURL, apiKey: 'test' }).responses('test');
      return fromAiSdk(streamText({ model, prompt: 'Hi', maxOutputTokens: LIMIT }));
    },
  ],
])('%s, when a server says completed', (_, ask) => {
  it.each([
    [LIMIT - 1, 'a¶∎'],
    [LIMIT, 'a¶∎length'],
    [LIMIT + 1, 'a¶∎'],
  ])('goes by the usage: %i tokens', async (tokens, events) => {
    expect(await transcript(ask(await provider(completed('a', tokens))))).toEqual({ events });
  });

  it('believes the details of the response', async () => {
    const script = completed('a', 1, { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } });
    expect((await transcript(ask(await provider(script)))).events).toBe('a¶∎length');
  });

  it('mends and marks the text that was cut off', async () => {
    const { seen } = await sendReply(ask(await provider(completed('It is **12', LIMIT))), memoryTransport(markdown));
    expect(seen).toBe('It is **12**\n\n[…]');
  });
});
