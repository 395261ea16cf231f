import { describe, expect, it } from 'vitest';
import { fromAnthropic } from '../../../lib/sources/fromAnthropic.js';
import { claude, params, provider } from './provider.js';
import { streamOf, transcript } from './transcript.js';

const { start, block, text, stop } = claude;
const message = (blocks, ending = stop('end_turn')) => [start, ...blocks.flat(), ...ending];
const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
const fallback = { type: 'fallback', from: { model: 'one' }, to: { model: 'two' } };
const search = (index) => block(index, { type: 'server_tool_use', id: 's', name: 'web_search', input: {} });
const found = (index) => block(index, { type: 'web_search_tool_result', tool_use_id: 's', content: [] });

describe.each([
  ['create', (anthropic) => anthropic.messages.create({ ...params, stream: true })],
  ['stream', (anthropic) => anthropic.messages.stream(params)],
])('fromAnthropic with messages.%s', (_, open) => {
  const read = async (script) => transcript(fromAnthropic(open((await provider(script)).anthropic)));
  const thinking = block(
    0,
    { type: 'thinking', thinking: '' },
    { type: 'thinking_delta', thinking: 'r' },
    { type: 'signature_delta', signature: 'x' },
  );
  const compaction = block(0, { type: 'compaction' }, { type: 'compaction_delta', content: 'Summary' });

  it.each([
    ['adjacent text blocks as one part', [text(0, 'It is '), text(1, 'blue'), text(2, '.')], 'It is blue.¶∎'],
    ['thinking', [thinking, text(1, 'a')], '(r)a¶∎'],
    ['past a compaction block', [compaction, text(1, 'a')], 'a¶∎'],
    ['one text across a fallback', [text(0, 'a'), block(1, fallback), text(2, 'b')], 'ab¶∎'],
    [
      'one text across a fallback that thinks',
      [text(0, 'a'), block(1, fallback), block(2, { type: 'thinking', thinking: 'r' }), text(3, 'b')],
      'a(r)b¶∎',
    ],
    ['a server tool', [text(0, 'a'), search(1), found(2), text(3, 'b')], 'a¶<web_search s>{}</s>b¶∎'],
  ])('reads %s', async (_, blocks, events) => {
    expect(await read(message(blocks))).toEqual({ events });
  });

  it.each([
    [[text(0, 'a')], 'a¶∎refusal'],
    [[], '∎refusal'],
  ])('fails on a refusal, and puts its explanation in the error alone', async (blocks, events) => {
    const refusal = stop('refusal', { type: 'refusal', explanation: 'Use a fallback.' });
    expect(await read(message(blocks, refusal))).toMatchObject({
      events,
      error: { reason: 'blocked', message: 'The provider blocked the reply (refusal): Use a fallback.' },
    });
  });

  it('fails after the text on a pause', async () => {
    const [code, reason] = ['pause_turn', 'interrupted'];
    expect(await read(message([text(0, 'a')], stop(code)))).toMatchObject({ events: 'a¶∎', error: { reason, code } });
  });

  it('completes at the token limit', async () => {
    expect(await read(message([text(0, 'a')], stop('max_tokens')))).toEqual({ events: 'a¶∎length' });
  });

  it('fails on an error event', async () => {
    const { events, error } = await read(message([text(0, 'a')], [overloaded]));
    expect([events, error.message]).toEqual(['a', 'The provider reported an error (overloaded_error): Overloaded']);
  });

  it('fails without message_stop', async () => {
    expect(await read(message([text(0, 'a')], []))).toEqual({ events: 'a', error: expect.any(Error) });
  });
});

describe('fromAnthropic', () => {
  it("follows the SDK's tool runner", async () => {
    const asks = message([block(0, { type: 'tool_use', id: 'x', name: 'f', input: {} })], stop('tool_use'));
    const { anthropic } = await provider(asks, message([text(0, 'a')]));
    const tools = [{ name: 'f', input_schema: { type: 'object' }, parse: (input) => input, run: () => 'done' }];
    const source = fromAnthropic(async function* (signal) {
      const runner = anthropic.beta.messages.toolRunner({ ...params, tools, stream: true }, { signal });
      for await (const response of runner) yield* response;
    });
    expect(await transcript(source)).toEqual({ events: '<f x>{}∎</x>a¶∎' });
  });

  it('keeps a server tool running across a pause', async () => {
    const stream = streamOf(...message([search(0)], stop('pause_turn')), ...message([text(0, 'a'), found(1)]));
    expect(await transcript(fromAnthropic(stream))).toEqual({ events: '<web_search s>{}∎a¶</s>∎' });
  });

  it('fails on an error event that no SDK has seen', async () => {
    expect((await transcript(fromAnthropic(streamOf(overloaded)))).error.code).toBe('overloaded_error');
  });
});
