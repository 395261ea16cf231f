import { AIMessage } from '@langchain/core/messages';
import { tool as langChainTool } from '@langchain/core/tools';
import { MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, run, setTracingDisabled } from '@openai/agents';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { fromLangChain, fromOpenAIAgents } from '../../../index.js';
import { chat, provider, SILENCE } from './provider.js';
import { leaveInSilence, streamOf, transcript } from './transcript.js';

setTracingDisabled(true);

const response = (id, ...chunks) => chunks.map((chunk) => ({ id, service_tier: 'default', ...chunk }));
const say = (id, content, reason = 'stop') => response(id, chat({ content }), chat({}, reason));
const call = response(
  'c',
  chat({ reasoning_content: 'r' }),
  chat({ content: 'a' }),
  chat({ tool_calls: [{ index: 0, id: 'x', type: 'function', function: { name: 'f', arguments: '{"input"' } }] }),
  chat({ tool_calls: [{ index: 0, function: { arguments: ':"q"}' } }] }),
  chat({}, 'tool_calls'),
);
const CALLED = '(r)a¶<f x>{"input":"q"}∎';
const parameters = z.object({ input: z.string() });
const failing = (reason) => expect.objectContaining({ reason });

/** What every framework must do with an agent whose tool `f` asks a second model. */
function itRunsAnAgent(open) {
  it('shows neither the sub-agent nor the result of a tool', async () => {
    const server = await provider(call, say('d', 'hidden'), say('e', 'b'));
    expect(await transcript(open(server))).toEqual({ events: `${CALLED}</x>b¶∎` });
  });

  it.each([
    ['the token limit', say('d', 'a', 'length'), { events: 'a¶∎length' }],
    ['a filter', say('d', 'a', 'content_filter'), { events: 'a¶∎refusal', error: failing('blocked') }],
    ['a cut stream', say('d', 'a').slice(0, 1), { events: expect.stringMatching(/^a/), error: failing('interrupted') }],
  ])('tells of %s', async (_, script, expected) => {
    expect(await transcript(open(await provider(script)))).toEqual(expected);
  });

  it('hangs up while the model is silent', async () => {
    const server = await provider([chat({ content: 'a' }), SILENCE]);
    await leaveInSilence(open(server));
    expect(await server.hungUp).toBe(true);
  });
}

describe('fromOpenAIAgents', () => {
  const ask = (model, tools = []) =>
    fromOpenAIAgents(run(new Agent({ name: 'a', model, tools }), 'Hi', { stream: true }));
  const chatModel = ({ openai }) => new OpenAIChatCompletionsModel(openai, 'test');
  const message = {
    type: 'message',
    id: 'm',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'a' }],
  };

  itRunsAnAgent((server) => {
    const model = chatModel(server);
    return ask(model, [new Agent({ name: 'b', model }).asTool({ toolName: 'f', toolDescription: '', onStream() {} })]);
  });

  it('reads Responses once', async () => {
    const { openai } = await provider([
      { type: 'response.created', response: { id: 'r' } },
      { type: 'response.output_text.delta', delta: 'a' },
      { type: 'response.completed', response: { id: 'r', status: 'completed', output: [message] } },
    ]);
    expect(await transcript(ask(new OpenAIResponsesModel(openai, 'test')))).toEqual({ events: 'a¶∎' });
  });

  it("reads another vendor's model", async () => {
    const usage = { inputTokens: 0, outputTokens: 0, totalTokens: 0 };
    const done = { type: 'response_done', response: { id: 'r', usage, output: [message] } };
    const getStreamedResponse = () =>
      streamOf({ type: 'response_started' }, { type: 'output_text_delta', delta: 'a' }, done);
    expect(await transcript(ask({ getStreamedResponse }))).toEqual({ events: 'a¶∎' });
  });
});

describe('fromLangChain', () => {
  const input = { messages: [{ role: 'user', content: 'Hi' }] };
  const modelOf = ({ baseURL }, fields?) =>
    new ChatOpenAI({ model: 'test', apiKey: 'test', maxRetries: 0, configuration: { baseURL }, ...fields });

  const agentOf = (llm, f) =>
    new StateGraph(MessagesAnnotation)
      .addNode('agent', async ({ messages }) => ({ messages: [await llm.invoke(messages)] }))
      .addNode('tools', new ToolNode([f]))
      .addEdge('__start__', 'agent')
      .addConditionalEdges('agent', toolsCondition)
      .addEdge('tools', 'agent')
      .compile();

  describe.each([
    ['messages', (graph, signal) => graph.stream(input, { streamMode: 'messages', signal })],
    [
      'subgraphs',
      (graph, signal) =>
        graph.stream(input, { streamMode: ['messages', 'updates', 'values'], subgraphs: true, signal }),
    ],
    ['streamEvents', (graph, signal) => graph.streamEvents(input, { version: 'v2', signal })],
  ])('with %s', (_, stream) => {
    itRunsAnAgent((server) => {
      const llm = modelOf(server, { __includeRawResponse: true });
      const f = langChainTool(async () => (await llm.invoke('Hi')).text, { name: 'f', schema: parameters });
      return fromLangChain((signal) => stream(agentOf(llm, f), signal));
    });

    it.each(['nostream', 'langsmith:nostream'])('leaves out a model with the tag %s', async (tag) => {
      const llm = modelOf(await provider(say('s', 'hidden'), say('e', 'b')));
      const graph = new StateGraph(MessagesAnnotation)
        .addNode('summarise', () => llm.invoke('Hi', { tags: [tag] }).then(() => ({})))
        .addNode('agent', async ({ messages }) => ({ messages: [await llm.invoke(messages)] }))
        .addEdge('__start__', 'summarise')
        .addEdge('summarise', 'agent');
      expect(await transcript(fromLangChain((signal) => stream(graph.compile(), signal)))).toEqual({ events: 'b¶∎' });
    });
  });

  const runNodes = (nodes, streamMode = ['messages', 'updates']) => {
    const graph = new StateGraph(MessagesAnnotation).addNode(nodes);
    for (const name of Object.keys(nodes)) graph.addEdge('__start__', name);
    const options = { streamMode, configurable: { thread_id: 't' } };
    return transcript(fromLangChain(graph.compile({ checkpointer: new MemorySaver() }).stream(input, options)));
  };

  it("reads a model's own stream", async () => {
    expect(await transcript(fromLangChain(modelOf(await provider(call)).stream('Hi')))).toEqual({ events: CALLED });
  });

  it('completes where a graph gives no stop reasons', async () => {
    const f = langChainTool(() => 'hidden', { name: 'f', schema: parameters });
    const agent = agentOf(modelOf(await provider(call, say('e', 'b'))), f);
    const source = fromLangChain(agent.stream(input, { streamMode: 'messages' }));
    expect(await transcript(source)).toEqual({ events: `${CALLED}</x>b¶∎` });
  });

  it('lets nodes that run side by side take turns, and drops their copies', async () => {
    const script = (id) => response(id, chat({ content: id }), chat({ content: id }), chat({}, 'stop'));
    const llm = modelOf(await provider(script('a'), script('b')));
    const node = async () => ({ messages: [new AIMessage((await llm.invoke('Hi')).text)] });
    expect((await runNodes({ one: node, two: node })).events).toMatch(/^(aa¶∎bb¶∎|bb¶∎aa¶∎)$/);
  });

  it("shows a node's own message", async () => {
    expect(await runNodes({ one: () => ({ messages: [new AIMessage('a')] }) })).toEqual({ events: 'a¶∎' });
  });

  it('asks for the right mode', async () => {
    const { error } = await runNodes({ one: () => ({ messages: [] }) }, 'updates');
    expect(error.message).toContain("streamMode: 'messages'");
  });
});
