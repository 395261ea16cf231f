// Approvals, failed tools, progress and commentary, through the real packages. Each approval is resumed by its id.
import { HttpAgent } from '@ag-ui/client';
import { createOpenAI } from '@ai-sdk/openai';
import { tool as langChainTool } from '@langchain/core/tools';
import { Command, interrupt, MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import * as agents from '@openai/agents';
import * as ai6 from 'ai';
import * as ai7 from 'ai7';
import { firstValueFrom, toArray } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { fromAgUi, fromAiSdk, fromAnthropic, fromClaudeAgent, fromGoogle } from '../../../index.js';
import { fromLangChain, fromOpenAI, fromOpenAIAgents } from '../../../index.js';
import { chat, claude, gemini, params, provider } from './provider.js';
import { streamOf, transcript } from './transcript.js';

agents.setTracingDisabled(true);

const response = (id, ...chunks) => chunks.map((chunk) => ({ id, service_tier: 'default', ...chunk }));
const tool_calls = [{ index: 0, id: 'x', type: 'function', function: { name: 'f', arguments: '{"q":"ls"}' } }];
const call = response('c', chat({ tool_calls }), chat({}, 'tool_calls'));
const answer = response('d', chat({ content: 'b' }), chat({}, 'stop'));
const CALLED = '<f x>{"q":"ls"}';
const schema = z.object({ q: z.string() });
const broken = () => Promise.reject(new Error('Broken'));

const eventsOf = (source) => firstValueFrom(source.pipe(toArray()));
const approvalsIn = (events) => events.filter(({ type }) => type === 'approval');
const lineOf = async (source) => {
  const { events, error } = await transcript(source);
  if (error) throw error;
  return events;
};

describe.each([
  ['6', ai6],
  ['7', ai7],
])('the AI SDK %s', (_, { streamText }) => {
  const tools = {
    f: { inputSchema: schema, needsApproval: true, execute: () => streamOf({ status: 'half' }, { rows: 1 }) },
  };

  it.each([
    [true, /^<f x>(<x: half>)?<\/x>b¶∎$/],
    [false, /^<f x><\/x failed>b¶∎$/],
  ])('asks, and goes on when approved is %s', async (approved, resumed) => {
    const { model } = await provider(call, answer);
    const first = streamText({ model, messages: params.messages, tools });
    const approvals = approvalsIn(await eventsOf(fromAiSdk(first)));
    expect(approvals).toEqual([
      { type: 'approval', id: expect.any(String), toolId: 'x', name: 'f', input: { q: 'ls' } },
    ]);

    const decision = {
      role: 'tool',
      content: [{ type: 'tool-approval-response', approvalId: approvals[0].id, approved }],
    };
    const messages = [...params.messages, ...(await first.response).messages, decision];
    expect(await lineOf(fromAiSdk(streamText({ model, messages, tools })))).toMatch(resumed);
  });

  it('finds the name and the input in a UI message stream', async () => {
    const { model } = await provider(call);
    const stream = streamText({ model, prompt: 'Hi', tools }).toUIMessageStream();
    expect(await lineOf(fromAiSdk(stream))).toBe(`${CALLED}?f x {"q":"ls"}?∎`);
  });
});

describe("OpenAI's Responses", () => {
  const created = { type: 'response.created', response: { id: 'r', created_at: 1, model: 'test' } };
  const step = (name, item) => ({ type: `response.output_item.${name}`, output_index: 0, item });
  const completed = (...output) => {
    const usage = { input_tokens: 1, output_tokens: 1 };
    return { type: 'response.completed', response: { id: 'r', status: 'completed', output, usage } };
  };
  const holding = (item) => [created, step('added', item), step('done', item), completed(item)];
  const says = (id, phase, delta) => {
    const item = { type: 'message', id, role: 'assistant', status: 'completed', phase, content: [] };
    const text = { type: 'response.output_text.delta', item_id: id, output_index: 0, content_index: 0, delta };
    return [step('added', item), text, step('done', item)];
  };
  const request = { type: 'mcp_approval_request', id: 'mcpr_1', server_label: 's', name: 'f', arguments: '{"q":"ls"}' };
  const asked = { type: 'approval', id: 'mcpr_1', name: 'f', input: { q: 'ls' } };

  const direct = ({ openai }) => fromOpenAI(openai.responses.create({ ...params, stream: true }));
  const inAgents = ({ openai }, tools = []) => {
    const agent = new agents.Agent({ name: 'a', model: new agents.OpenAIResponsesModel(openai, 'test'), tools });
    return fromOpenAIAgents(agents.run(agent, 'Hi', { stream: true }));
  };
  const inAiSdk = ({ baseURL }) =>
    fromAiSdk(ai6.streamText({ model: createOpenAI({ baseURL, apiKey: 'test' })('test'), prompt: 'Hi' }));
  const inLangChain = ({ baseURL }) => {
    const llm = new ChatOpenAI({ model: 'test', apiKey: 'test', useResponsesApi: true, configuration: { baseURL } });
    return fromLangChain(llm.stream('Hi'));
  };

  it("asks for an MCP server's tool", async () => {
    expect(approvalsIn(await eventsOf(direct(await provider(holding(request)))))).toEqual([asked]);
  });

  it('asks for it once in the Agents SDK', async () => {
    const hosted = agents.hostedMcpTool({
      serverLabel: 's',
      serverUrl: 'http://127.0.0.1/',
      requireApproval: 'always',
    });
    expect(approvalsIn(await eventsOf(inAgents(await provider(holding(request)), [hosted])))).toEqual([asked]);
  });

  it('tells of a hosted tool that failed', async () => {
    const failed = { type: 'mcp_call', id: 'x', name: 'f', arguments: '{}', error: 'Broken' };
    expect(await lineOf(direct(await provider(holding(failed))))).toBe('<f x>{}</x failed>∎');
  });

  it.for([direct, inAgents, inAiSdk, inLangChain])('marks commentary, read in way %#', async (open) => {
    const last = {
      type: 'message',
      id: 'n',
      role: 'assistant',
      status: 'completed',
      content: [{ type: 'output_text', text: 'b', annotations: [] }],
    };
    const script = [created, ...says('m', 'commentary', 'a'), ...says('n', 'final_answer', 'b'), completed(last)];
    expect(await lineOf(open(await provider(script)))).toBe('a†b¶∎');
  });
});

describe('the OpenAI Agents SDK', () => {
  async function agentWith(fields) {
    const model = new agents.OpenAIChatCompletionsModel((await provider(call, answer)).openai, 'test');
    const f = agents.tool({ name: 'f', description: '', parameters: schema, execute: () => 'Done', ...fields });
    return new agents.Agent({ name: 'a', model, tools: [f] });
  }

  it.each([
    ['approve', '<f x></x>b¶∎'],
    ['reject', '<f x></x failed>b¶∎'],
  ])('asks, and goes on after %s', async (decide, resumed) => {
    const agent = await agentWith({ needsApproval: true });
    const first = await agents.run(agent, 'Hi', { stream: true });
    const approvals = approvalsIn(await eventsOf(fromOpenAIAgents(first)));
    expect(approvals).toEqual([{ type: 'approval', id: 'x', name: 'f', input: { q: 'ls' } }]);

    first.state[decide](first.interruptions.find(({ rawItem }) => rawItem.callId === approvals[0].id));
    expect(await lineOf(fromOpenAIAgents(agents.run(agent, first.state, { stream: true })))).toBe(resumed);
  });

  it('tells of a tool that throws', async () => {
    const running = agents.run(await agentWith({ execute: broken }), 'Hi', { stream: true });
    expect(await lineOf(fromOpenAIAgents(running))).toBe(`${CALLED}∎</x failed>b¶∎`);
  });
});

describe('LangGraph', () => {
  const configurable = { thread_id: 't' };
  async function graphWith(run, options?) {
    const { baseURL } = await provider(call, answer);
    const llm = new ChatOpenAI({ model: 'test', apiKey: 'test', configuration: { baseURL } });
    return new StateGraph(MessagesAnnotation)
      .addNode('agent', async ({ messages }) => ({ messages: [await llm.invoke(messages)] }))
      .addNode('tools', new ToolNode([langChainTool(run, { name: 'f', schema })]))
      .addEdge('__start__', 'agent')
      .addConditionalEdges('agent', toolsCondition)
      .addEdge('tools', 'agent')
      .compile({ checkpointer: new MemorySaver(), ...options });
  }
  const streamMode = ['messages', 'updates', 'tools'];
  const inModes = (graph, input) => fromLangChain(graph.stream(input, { streamMode, configurable }));
  const nested = (graph, input) =>
    fromLangChain(
      graph.stream(input, { streamMode: ['messages', 'updates', 'values'], subgraphs: true, configurable }),
    );
  const asEvents = (graph, input) => fromLangChain(graph.streamEvents(input, { version: 'v2', configurable }));
  const question = { messages: params.messages };

  describe.for([inModes, nested, asEvents])('read in way %#', (open) => {
    it('asks once for an interrupt, which is resumed by its id', async () => {
      const decisions = [];
      const graph = await graphWith(({ q }) => String(decisions.push(interrupt({ run: q }))));
      const approvals = approvalsIn(await eventsOf(open(graph, question)));
      expect(approvals).toEqual([
        { type: 'approval', id: expect.any(String), toolId: 'x', name: 'f', input: { run: 'ls' } },
      ]);

      expect(await lineOf(open(graph, new Command({ resume: { [approvals[0].id]: 'yes' } })))).toMatch(
        /^(<f x><\/x>)?b¶∎$/,
      );
      expect(decisions).toEqual(['yes']);
    });

    it('tells of a tool that throws', async () => {
      expect(await lineOf(open(await graphWith(broken), question))).toMatch(/<\/x failed>∎?b¶∎$/);
    });
  });

  it('asks where a graph stops before a node', async () => {
    const graph = await graphWith(broken, { interruptBefore: ['tools'] });
    expect(approvalsIn(await eventsOf(inModes(graph, question)))).toMatchObject([{ name: 'f', input: { q: 'ls' } }]);
  });

  it("reads what a tool yields, in the mode 'tools'", async () => {
    const graph = await graphWith(async function* () {
      yield { message: 'half' };
      return 'hidden';
    });
    expect(await lineOf(inModes(graph, question))).toMatch(/<x: half>.*<\/x>∎?b¶∎$/);
  });
});

it("asks for each of an AG-UI run's interrupts", async () => {
  const ids = { threadId: 't', runId: 'r' };
  const interrupts = [
    { id: 'i', reason: 'tool_call', toolCallId: 'x' },
    { id: 'j', reason: 'confirmation', message: 'Sure?' },
  ];
  const { baseURL: url } = await provider([
    { type: 'RUN_STARTED', ...ids },
    { type: 'TOOL_CALL_START', toolCallId: 'x', toolCallName: 'f' },
    { type: 'TOOL_CALL_ARGS', toolCallId: 'x', delta: '[1]' },
    { type: 'TOOL_CALL_END', toolCallId: 'x' },
    { type: 'RUN_FINISHED', ...ids, outcome: { type: 'interrupt', interrupts } },
  ]);
  const running = new HttpAgent({ url }).run({ ...ids, messages: [], tools: [], context: [] });
  expect(approvalsIn(await eventsOf(fromAgUi(running)))).toEqual([
    { type: 'approval', id: 'i', toolId: 'x', name: 'f', input: [1] },
    { type: 'approval', id: 'j', name: 'confirmation', input: 'Sure?' },
  ]);
});

describe('a tool that failed', () => {
  it("is told by Anthropic's result", async () => {
    const content = { type: 'web_search_tool_result_error', error_code: 'unavailable' };
    const { anthropic } = await provider([
      claude.start,
      ...claude.block(0, { type: 'server_tool_use', id: 'x', name: 'f' }),
      ...claude.block(1, { type: 'web_search_tool_result', tool_use_id: 'x', content }),
      ...claude.stop('end_turn'),
    ]);
    expect(await lineOf(fromAnthropic(anthropic.messages.create({ ...params, stream: true })))).toBe(
      '<f x></x failed>∎',
    );
  });

  it("is told by the outcome of Gemini's code", async () => {
    const parts = [{ executableCode: { id: 'x' } }, { codeExecutionResult: { id: 'x', outcome: 'OUTCOME_FAILED' } }];
    const { google } = await provider([gemini(parts, 'STOP')]);
    const stream = google.models.generateContentStream({ model: 'test', contents: 'Hi' });
    expect(await lineOf(fromGoogle(stream))).toContain('</x failed>');
  });

  it("is told by a delta of Gemini's Interactions", async () => {
    const events = streamOf(
      { event_type: 'step.start', index: 0, step: { type: 'code_execution_call', id: 'x' } },
      { event_type: 'step.start', index: 1, step: { type: 'code_execution_result', call_id: 'x' } },
      { event_type: 'step.delta', index: 1, delta: { type: 'code_execution_result', is_error: true } },
      { event_type: 'step.stop', index: 1 },
      { event_type: 'interaction.completed', interaction: { status: 'completed' } },
    );
    expect(await lineOf(fromGoogle(events))).toBe('<code_execution x></x failed>∎');
  });

  it('is told by the Claude Agent SDK, as is the progress of a task', async () => {
    const messages = streamOf(
      { type: 'system', subtype: 'init' },
      { type: 'assistant', message: { id: '1', content: [{ type: 'tool_use', id: 'x', name: 'f' }] } },
      { type: 'system', subtype: 'task_progress', tool_use_id: 'x', description: 'Reading' },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'x', is_error: true }] } },
      { type: 'result', subtype: 'success' },
    );
    expect(await lineOf(fromClaudeAgent(messages))).toBe('<f x><x: Reading></x failed>∎');
  });
});
