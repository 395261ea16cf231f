import OpenAI from 'openai';
import { describe, expect, it } from 'vitest';
import { fromOpenAI } from '../../../lib/sources/fromOpenAI.js';
import { chat, json, params, provider } from './provider.js';
import { streamOf, transcript } from './transcript.js';

/** Reads the responses as one stream, as an agent loop would. */
const readWith =
  (open) =>
  async (...scripts) => {
    const { openai } = await provider(...scripts);
    return transcript(
      fromOpenAI(async function* () {
        for (const _ of scripts) yield* await open(openai);
      }),
    );
  };

describe('fromOpenAI with Chat Completions', () => {
  const read = readWith((openai) => openai.chat.completions.create({ ...params, stream: true }));
  const stop = chat({}, 'stop');
  const call = (index, id, name) => chat({ tool_calls: [{ index, id, function: { name, arguments: '' } }] });

  it.each([
    ['text', [chat({ content: '' }), chat({ content: 'a' }), chat({ content: 'b' }, 'stop')], 'ab¶∎'],
    ['a refusal', [chat({ content: null, refusal: 'No.' }), stop], 'No.¶∎refusal'],
    ['reasoning_content', [chat({ reasoning_content: 'r' }), chat({ content: 'a' }), stop], '(r)a¶∎'],
    ['reasoning', [chat({ reasoning: 'r', content: 'a' }), stop], '(r)a¶∎'],
    ['reasoning under both names', [chat({ reasoning: 'r', reasoning_content: 'r' }), stop], '(r)∎'],
    [
      'content as an array',
      [chat({ content: [{ thinking: [{ text: 'r' }] }, { type: 'text', text: 'a' }, { type: 'image_url' }] }), stop],
      '(r)a¶∎',
    ],
    ['usage chunks', [{ choices: [] }, chat({ content: 'a' }), stop, { usage: {} }, { choices: null }], 'a¶∎'],
    ['a repeated finish_reason', [chat({ content: 'a' }), stop, chat({ content: '' }, 'stop')], 'a¶∎'],
    ['no finish_reason', [chat({ content: 'a' })], 'a¶∎'],
    ["a server's own finish_reason", [chat({ content: 'a' }, 'eos')], 'a¶∎'],
    ['several choices', [chat({ content: 'x' }, 'length', 1), chat({ content: 'a' }), stop], 'a¶∎'],
    ['parallel calls', [chat({ content: 'a' }), call(0, 'x', 'f'), call(0), call(1, 'y', 'g')], 'a¶<f x><g y>∎'],
    ['a repeated id or name', [call(0, 'x', 'f'), call(0, 'x', 'f'), call(0, '', 'f')], '<f x>∎'],
    ['an id before its name', [call(0, 'x'), call(0, undefined, 'f')], '<f x>∎'],
    ['calls without ids', [call(0, null, 'f'), call(1, null, 'f')], '<f call_1><f call_2>∎'],
    ['function_call', [chat({ function_call: { name: 'f' } }, 'function_call')], '<f call_1>∎'],
  ])('reads %s', async (_, script, events) => {
    expect(await read(script)).toEqual({ events });
  });

  it('ends a tool when the next response begins', async () => {
    const asks = [call(0, 'x', 'f'), chat({}, 'tool_calls')];
    expect(await read(asks, asks, [chat({ content: 'a' }), stop])).toEqual({ events: '<f x>∎</x><f x>∎</x>a¶∎' });
  });

  it.each([
    ['content_filter', 'blocked', 'a¶∎refusal'],
    ['error', 'failed', 'a¶∎'],
  ])('fails after the text on finish_reason %s', async (code, reason, events) => {
    const result = await read([chat({ content: 'a' }, code), stop]);
    expect(result).toMatchObject({ events, error: { name: 'ProviderError', reason, code } });
  });

  it('completes at the token limit, unless that left no answer', async () => {
    expect(await read([chat({ content: 'a' }, 'length')])).toEqual({ events: 'a¶∎length' });
    expect((await read([chat({ reasoning_content: 'a' }, 'length')])).error).toMatchObject({ reason: 'length' });
  });

  it('fails on a refusal in mid-answer', async () => {
    const result = await read([chat({ content: 'a' }), chat({ refusal: 'No' }), chat({ refusal: '.' }), stop]);
    expect(result).toMatchObject({ events: 'a¶∎refusal', error: { reason: 'blocked' } });
  });

  it.each([{ service_tier: 'default' }, { obfuscation: 'x' }, { system_fingerprint: 'fp_1' }])(
    'fails without a finish_reason from a server that sends %j',
    async (fields) => {
      const first = { ...chat({ content: 'a' }), ...fields };
      expect(await read([first])).toMatchObject({ events: 'a', error: { reason: 'interrupted' } });
      expect(await read([first, stop])).toEqual({ events: 'a¶∎' });
    },
  );

  it('completes if a loop recovers from a cut', async () => {
    expect(await read([chat({ content: 'a' }, 'content_filter')], [chat({ content: 'b' }), stop])).toEqual({
      events: 'a¶∎refusalb¶∎',
    });
  });

  const body = { code: 502, message: 'Refused sk-abcdefgh1234' };
  it.each([{ error: body }, { object: 'error', ...body }, { choices: [{ error: body }] }])(
    'fails on the error chunk %j, and hides the key',
    async (chunk) => {
      const { events, error } = await read([chat({ content: 'a' }), chunk]);
      expect([events, error.message]).toEqual(['a', 'The provider reported an error (502): Refused [hidden]']);
      expect(JSON.stringify(error)).not.toContain('sk-');
    },
  );

  it('fails on an error chunk that no SDK has seen', async () => {
    const { error } = await transcript(fromOpenAI(streamOf({ error: 'Out of memory' })));
    expect(error.message).toBe('The provider reported an error: Out of memory');
  });

  it("passes on the SDK's error for a refused request", async () => {
    const { error } = await read(json(429, { error: { message: 'Slow down' } }));
    expect(error).toBeInstanceOf(OpenAI.RateLimitError);
  });

  it('fails if the stream is aborted from outside, which the SDK hides', async () => {
    const { openai } = await provider([chat({ content: 'a' })]);
    const stream = await openai.chat.completions.create({ ...params, stream: true });
    stream.controller.abort();
    expect((await transcript(fromOpenAI(stream))).error).toMatchObject({ reason: 'interrupted', code: 'aborted' });
  });

  it('leaves the final result of a helper usable after a cut', async () => {
    const { openai } = await provider([chat({}, 'length'), { id: 'c', choices: [], usage: { total_tokens: 7 } }]);
    const stream = openai.chat.completions.stream(params);
    expect((await transcript(fromOpenAI(stream))).error.reason).toBe('length');
    expect((await stream.finalChatCompletion()).usage).toEqual({ total_tokens: 7 });
  });

  it("fails on a helper's error that came while chunks were queued", async () => {
    const { openai } = await provider([chat({ content: 'a' }), { error: body }]);
    const stream = openai.chat.completions.stream(params);
    const queued = stream[Symbol.asyncIterator]();
    const slow = { next: () => stream.done().then(null, () => queued.next()) };
    stream[Symbol.asyncIterator] = () => slow;
    expect(await transcript(fromOpenAI(stream))).toMatchObject({ events: 'a', error: { code: '502' } });
  });
});

describe('fromOpenAI with Responses', () => {
  const read = readWith((openai) => openai.responses.create({ model: 'test', input: 'Hi', stream: true }));
  const event = (type, fields?) => ({ type: `response.${type}`, ...fields });
  const text = (delta) => event('output_text.delta', { delta });
  const item = (item, ...inside) => [
    event('output_item.added', { item }),
    ...inside,
    event('output_item.done', { item }),
  ];
  const message = (...inside) => item({ type: 'message', id: 'm' }, ...inside);
  const response = (...items) => [event('created'), ...items.flat(), event('completed')];
  const summary = (summary_index, delta) => [
    event('reasoning_summary_part.added', { summary_index }),
    event('reasoning_summary_text.delta', { delta }),
  ];

  it.each([
    ['the parts of a message as one text', [message(text('a'), event('output_text.done'), text('b'))], 'ab¶∎'],
    ['two messages as two', [message(text('a')), message(text('b'))], 'a¶b¶∎'],
    ['a refusal', [message(event('refusal.delta', { delta: 'No.' }))], 'No.¶∎refusal'],
    ['reasoning summaries', [summary(0, 'r'), summary(1, 's')], '(r)(\n\n)(s)∎'],
    ['raw reasoning', [event('reasoning_text.delta', { delta: 'r' })], '(r)∎'],
    ['a hosted tool', [item({ type: 'web_search_call', id: 'w' }), message(text('a'))], '<web_search w></w>a¶∎'],
    ['an MCP tool', [item({ type: 'mcp_call', id: 'w', name: 'find' })], '<find w></w>∎'],
    [
      'a hosted tool with an output item',
      [item({ type: 'shell_call', call_id: 's' }), item({ type: 'shell_call_output', call_id: 's' })],
      '<shell s></s>∎',
    ],
  ])('reads %s', async (_, items, events) => {
    expect(await read(response(...items))).toEqual({ events });
  });

  it('ends a function call when the next response begins', async () => {
    const asks = response(item({ type: 'function_call', id: 'fc', call_id: 'x', name: 'f' }));
    expect(await read(asks, response(message(text('a'))))).toEqual({ events: '<f x>∎</x>a¶∎' });
  });

  const incomplete = (reason) => event('incomplete', { response: { incomplete_details: { reason } } });
  it.each([
    [[{ type: 'error', code: 'busy', message: 'Later' }], 'failed', 'busy'],
    [[{ type: 'error', error: { code: 'quota', message: 'Pay' } }], 'failed', 'quota'],
    [[event('failed', { response: { error: { code: 'server_error' } } })], 'failed', 'server_error'],
    [[incomplete('content_filter')], 'blocked', 'content_filter'],
    [[incomplete('new')], 'interrupted', 'new'],
    [[], 'interrupted', undefined],
  ])('fails after the text on the ending %j', async (ending, reason, code) => {
    const result = await read([event('created'), text('a'), ...ending]);
    expect(result).toMatchObject({ events: expect.stringMatching(/^a/), error: { reason, code } });
  });
});
