import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import Anthropic from '@anthropic-ai/sdk';
import { jsonSchema, streamText } from 'ai';
import { Ollama } from 'ollama';
import OpenAI from 'openai';
import { fromAiSdk, fromAnthropic, fromOllama, fromOpenAI } from '../../index.js';
import { MODEL as model } from './servers.js';

export interface Question {
  readonly maxTokens: number;
  readonly hasTool: boolean;
}

const prompt = 'Hello';
const messages = [{ role: 'user' as const, content: prompt }];
const parameters = { type: 'object' as const, properties: { city: { type: 'string' } }, required: ['city'] };
const weather = { name: 'weather', description: 'The weather in a city', parameters };
const access = { apiKey: 'unused', maxRetries: 0 };

const openai = (url: string) => new OpenAI({ ...access, baseURL: `${url}/v1` });

const throughAiSdk = (model, { maxTokens, hasTool }: Question) => {
  const tools = hasTool ? { weather: { inputSchema: jsonSchema(parameters) } } : undefined;
  const request = { model, prompt, tools, maxOutputTokens: maxTokens, maxRetries: 0, onError() {} };
  return fromAiSdk((abortSignal) => streamText({ ...request, abortSignal }));
};

/** Each gives the source of one answer, from the server at `url`, through the API's own SDK. */
export const COMMON_APIS = {
  'Chat Completions'(url: string, { maxTokens, hasTool }: Question) {
    const tools = hasTool ? [{ type: 'function' as const, function: weather }] : undefined;
    const request = { model, messages, tools, max_tokens: maxTokens };
    return fromOpenAI((signal) => openai(url).chat.completions.create({ ...request, stream: true }, { signal }));
  },
  Responses(url: string, { maxTokens, hasTool }: Question) {
    const tools = hasTool ? [{ type: 'function' as const, strict: false, ...weather }] : undefined;
    const request = { model, input: prompt, tools, max_output_tokens: maxTokens };
    return fromOpenAI((signal) => openai(url).responses.create({ ...request, stream: true }, { signal }));
  },
  Messages(url: string, { maxTokens, hasTool }: Question) {
    const anthropic = new Anthropic({ ...access, baseURL: url });
    const tools = hasTool ? [{ name: weather.name, input_schema: parameters }] : undefined;
    const request = { model, messages, tools, max_tokens: maxTokens };
    return fromAnthropic((signal) => anthropic.messages.create({ ...request, stream: true }, { signal }));
  },
  'Chat Completions in the AI SDK': (url: string, question: Question) =>
    throughAiSdk(createOpenAICompatible({ name: 'local', baseURL: `${url}/v1` })(model), question),
};

export const OLLAMA_APIS = {
  /** The AI SDK refuses llama.cpp's Responses, whose first event lacks fields that it requires. */
  'Responses in the AI SDK': (url: string, question: Question) =>
    throughAiSdk(createOpenAI({ ...access, baseURL: `${url}/v1` }).responses(model), question),
  chat(host: string, { maxTokens, hasTool }: Question) {
    const tools = hasTool ? [{ type: 'function', function: weather }] : undefined;
    const request = { model, messages, tools, options: { num_predict: maxTokens } };
    return fromOllama(() => new Ollama({ host }).chat({ ...request, stream: true }));
  },
  /** It takes no tools. */
  generate(host: string, { maxTokens }: Question) {
    const request = { model, prompt, options: { num_predict: maxTokens } };
    return fromOllama(() => new Ollama({ host }).generate({ ...request, stream: true }));
  },
};
