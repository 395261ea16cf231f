import { describe, expect, it } from 'vitest';
import { fromGoogle } from '../../../lib/sources/fromGoogle.js';
import { gemini, provider } from './provider.js';
import { transcript } from './transcript.js';

const read = async (scripts, config?) => {
  const { google } = await provider(...scripts);
  return transcript(fromGoogle(google.models.generateContentStream({ model: 'test', contents: 'Hi', config })));
};
const a = { text: 'a' };
const call = (functionCall) => ({ functionCall });

describe('fromGoogle', () => {
  it.each([
    ['thoughts and text', [{ text: 'r', thought: true }, a, { text: 'b' }, { text: '' }], '(r)ab¶∎'],
    ['function calls', [a, call({ name: 'f' }), call({ id: 'x', name: 'f' })], 'a¶<f call_1><f x>∎'],
    ['a streamed call once', [call({ name: 'f', willContinue: true }), call({})], '<f call_1>∎'],
    [
      'code execution',
      [{ executableCode: { code: '1' } }, { codeExecutionResult: { output: '1' } }, a],
      '<code_execution call_1>{"code":"1"}</call_1>a¶∎',
    ],
    [
      'a server tool',
      [{ toolCall: { id: 's', toolType: 'URL_CONTEXT' } }, { toolResponse: { id: 's' } }],
      '<URL_CONTEXT s></s>∎',
    ],
  ])('reads %s', async (_, parts, events) => {
    expect(await read([[...parts.map((part) => gemini([part])), gemini([], 'STOP')]])).toEqual({ events });
  });

  it('reads only the first candidate', async () => {
    const other = { candidates: [{ index: 1, content: { parts: [{ text: 'x' }] }, finishReason: 'SAFETY' }] };
    expect(await read([[other, gemini([a], 'STOP'), { usageMetadata: {} }]])).toEqual({ events: 'a¶∎' });
  });

  it('follows automatic function calling', async () => {
    const tool = {
      tool: async () => ({ functionDeclarations: [{ name: 'f' }] }),
      callTool: async () => [{ functionResponse: { name: 'f', response: {} } }],
    };
    const scripts = [[gemini([call({ name: 'f' }), call({ name: 'f' })], 'STOP')], [gemini([a], 'STOP')]];
    expect(await read(scripts, { tools: [tool] })).toEqual({ events: '<f call_1><f call_2>∎</call_1></call_2>a¶∎' });
  });

  it.each([
    ['SAFETY', 'blocked', 'a¶∎refusal'],
    ['MALFORMED_FUNCTION_CALL', 'failed', 'a¶∎'],
  ])('fails after the text on finishReason %s', async (code, reason, events) => {
    expect(await read([[gemini([a], code)]])).toMatchObject({ events, error: { reason, code } });
  });

  it.each([
    [[{ promptFeedback: { blockReason: 'SAFETY' } }], 'The provider blocked the reply (SAFETY).'],
    [[gemini([a])], 'The stream ended before the reply was complete.'],
    [[gemini([a], 'CONTINUATION')], 'The stream ended before the reply was complete.'],
    [
      [gemini([a]), { error: { code: 503, status: 'UNAVAILABLE', message: 'Busy: /v1?key=abcdefgh12' } }],
      'The provider reported an error (UNAVAILABLE): Busy: /v1?key=[hidden]',
    ],
  ])('fails on %j', async (script, message) => {
    expect((await read([script])).error.message).toBe(message);
  });
});
