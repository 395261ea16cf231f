import { Ollama } from 'ollama';
import { describe, expect, it } from 'vitest';
import { fromOllama } from '../../../index.js';
import { provider } from './provider.js';
import { leaveInSilence, transcript } from './transcript.js';

const lines = (chunks) => chunks.map((chunk) => `${JSON.stringify({ done: false, ...chunk })}\n`).join('');
const open = ({ baseURL: host }, method = 'chat') =>
  fromOllama(() => new Ollama({ host })[method]({ model: 'test', stream: true }));
const read = async (chunks, method?) =>
  transcript(open(await provider((response) => response.end(lines(chunks))), method));
const a = { message: { content: 'a' } };

describe('fromOllama', () => {
  it('reads a chat', async () => {
    const call = { message: { tool_calls: [{ function: { name: 'f', arguments: { q: 1 } } }] }, done: true };
    expect(await read([{ message: { thinking: 'r' } }, a, call])).toEqual({ events: '(r)a¶<f call_1>{"q":1}∎' });
  });

  it('reads generate, up to the token limit', async () => {
    expect(await read([{ response: 'a', done: true, done_reason: 'length' }], 'generate')).toEqual({
      events: 'a¶∎length',
    });
  });

  it.each([
    [[a], { reason: 'interrupted' }],
    [[a, { error: 'Busy' }], { message: 'Busy' }],
  ])('fails after the text of %j', async (chunks, error) => {
    expect(await read(chunks)).toMatchObject({ events: 'a', error });
  });

  it('hangs up while the model is silent', async () => {
    const server = await provider((response) => response.write(lines([a])));
    await leaveInSilence(open(server));
    expect(await server.hungUp).toBe(true);
  });
});
