import { once } from 'node:events';
import { createServer } from 'node:http';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { onTestFinished } from 'vitest';

/** Ends a script: the model says no more, and the connection stays open. */
export const SILENCE = Symbol('silence');

/**
 * Starts a loopback server and points the real SDKs at it. The nth request gets the nth script: an array of events,
 * or a function that writes the response itself.
 */
export async function provider(...scripts) {
  const server = createServer((request, response) => {
    request.resume();
    const script = scripts.shift();
    if (typeof script === 'function') return script(response);
    response.setHeader('content-type', 'text/event-stream');
    for (const event of script) {
      if (event === SILENCE) return;
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });

  const requested = once(server, 'request').then(([, response]) => response);
  const baseURL = `http://127.0.0.1:${server.address().port}`;
  const options = { baseURL, apiKey: 'test', maxRetries: 0 };
  return {
    baseURL,
    requested,
    /** Resolves when the first response closes, to whether the client hung up. */
    hungUp: requested.then((response) => once(response, 'close').then(() => !response.writableEnded)),
    openai: new OpenAI(options),
    anthropic: new Anthropic(options),
    google: new GoogleGenAI({ apiKey: 'test', vertexai: false, httpOptions: { baseUrl: baseURL } }),
    model: createOpenAICompatible({ name: 'test', baseURL })('test'),
    openaiModel: createOpenAI(options).chat('test'),
  };
}

export const json = (status, body) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

export const params = { model: 'test', max_tokens: 100, messages: [{ role: 'user', content: 'Hi' }] };

export const chat = (delta, finish_reason = null, index = 0) => ({
  choices: [{ index, delta: { role: 'assistant', ...delta }, finish_reason }],
});

export const gemini = (parts, finishReason?) => ({ candidates: [{ content: { role: 'model', parts }, finishReason }] });

export const claude = {
  start: { type: 'message_start', message: { role: 'assistant', content: [], usage: {} } },
  block: (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ],
  text: (index, text) => claude.block(index, { type: 'text', text: '' }, { type: 'text_delta', text }),
  stop: (stop_reason, stop_details?) => [
    { type: 'message_delta', delta: { stop_reason, stop_details }, usage: {} },
    { type: 'message_stop' },
  ],
};
