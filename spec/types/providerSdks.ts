// Compiled, never run.
import type { HttpAgent, RunAgentInput } from '@ag-ui/client';
import type Anthropic from '@anthropic-ai/sdk';
import type { GoogleGenAI } from '@google/genai';
import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import type { ChatOpenAI } from '@langchain/openai';
import { Agent, run } from '@openai/agents';
import { generateText, jsonSchema, streamText, tool, ToolLoopAgent } from 'ai';
import type { Ollama } from 'ollama';
import type OpenAI from 'openai';
import { fromAgUi, fromLangChain, fromOllama, fromOpenAIAgents } from '../../index.js';
import { fromAiSdk } from '../../lib/sources/fromAiSdk.js';
import { fromAnthropic } from '../../lib/sources/fromAnthropic.js';
import { fromGoogle } from '../../lib/sources/fromGoogle.js';
import { fromOpenAI } from '../../lib/sources/fromOpenAI.js';
import { fromStream } from '../../lib/sources/fromStream.js';

declare const openai: OpenAI;
declare const anthropic: Anthropic;
declare const google: GoogleGenAI;
const model = 'model';
const chat = { model, messages: [], max_tokens: 100 };

fromOpenAI((signal) => openai.chat.completions.create({ ...chat, stream: true }, { signal }));
fromOpenAI(openai.chat.completions.create({ ...chat, stream: true }));
fromOpenAI(await openai.chat.completions.create({ ...chat, stream: true }));
fromOpenAI(openai.chat.completions.stream(chat));
fromOpenAI(openai.chat.completions.runTools({ ...chat, tools: [], stream: true }));
fromOpenAI((signal) => openai.responses.create({ model, input: '', stream: true }, { signal }));
fromOpenAI(openai.responses.stream({ model, input: '' }));

fromAnthropic((signal) => anthropic.messages.create({ ...chat, stream: true }, { signal }));
fromAnthropic(anthropic.messages.stream(chat));
fromAnthropic(anthropic.beta.messages.create({ ...chat, stream: true }));
fromAnthropic(async function* (signal) {
  const runner = anthropic.beta.messages.toolRunner({ ...chat, tools: [], stream: true }, { signal });
  for await (const response of runner) yield* response;
});

fromGoogle((abortSignal) => google.models.generateContentStream({ model, contents: '', config: { abortSignal } }));
fromGoogle(await google.chats.create({ model }).sendMessageStream({ message: '' }));

const tools = { add: tool({ inputSchema: jsonSchema<{ a: number }>({}), execute: ({ a }) => a + 1 }) };
fromAiSdk((abortSignal) => streamText({ model, prompt: '', tools, abortSignal }));
fromAiSdk(streamText({ model, prompt: '' }).fullStream);
fromAiSdk((abortSignal) => new ToolLoopAgent({ model, tools }).stream({ prompt: '', abortSignal }));
fromAiSdk(streamText({ model, prompt: '', tools }).toUIMessageStream());
fromGoogle((signal) => google.interactions.create({ model, input: '', stream: true }, { signal }));

fromOpenAIAgents((signal) => run(new Agent({ name: '' }), '', { stream: true, signal }));

declare const chatModel: ChatOpenAI;
const graph = new StateGraph(MessagesAnnotation).compile();
fromLangChain((signal) => chatModel.stream('', { signal }));
fromLangChain((signal) => graph.stream({ messages: [] }, { streamMode: 'messages', signal }));
fromLangChain(graph.stream({ messages: [] }, { streamMode: ['messages', 'updates'], subgraphs: true }));
fromLangChain(graph.streamEvents({ messages: [] }, { version: 'v2' }));

declare const ollama: Ollama;
fromOllama(() => ollama.chat({ model, messages: [], stream: true }));
fromOllama(ollama.generate({ model, prompt: '', stream: true }));

declare const agent: HttpAgent;
declare const input: RunAgentInput;
fromAgUi(() => agent.run(input));

fromStream(
  (signal) => openai.completions.create({ model, prompt: '', stream: true }, { signal }),
  (chunk) => chunk.choices[0]?.text,
);
fromStream(new ReadableStream<string>(), (text) => [text, { type: 'text_end' }]);

// @ts-expect-error A whole response.
fromOpenAI(openai.chat.completions.create(chat));
// @ts-expect-error A whole response.
fromAiSdk(generateText({ model, prompt: '' }));
// @ts-expect-error Text in place of parts.
fromAiSdk(streamText({ model, prompt: '' }).textStream);
// @ts-expect-error Another SDK's stream.
fromAnthropic(openai.chat.completions.stream(chat));
// @ts-expect-error Another SDK's stream.
fromGoogle(anthropic.messages.stream(chat));
