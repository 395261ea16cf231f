import { describe, expect, it, vi } from 'vitest';
import { fromClaudeAgent } from '../../../index.js';
import { claude } from './provider.js';
import { leaveInSilence, streamOf, transcript } from './transcript.js';

const read = (...messages) => transcript(fromClaudeAgent(streamOf({ type: 'system', subtype: 'init' }, ...messages)));
const partial = (id, ...events) =>
  [{ type: 'message_start', message: { id } }, ...events].map((event) => ({ type: 'stream_event', event }));
const whole = (id, block, fields?) => ({ type: 'assistant', message: { id, content: [block] }, ...fields });
const text = (words) => ({ type: 'text', text: words });
const call = { type: 'tool_use', id: 'x', name: 'f', input: { q: 1 } };
const subAgent = whole('s', text('hidden'), { parent_tool_use_id: 'x' });
const toolResult = {
  type: 'user',
  message: { content: [{ type: 'tool_result', tool_use_id: 'x', content: 'hidden' }] },
};
const result = (fields?) => ({ type: 'result', subtype: 'success', result: 'b', ...fields });
const answer = [...partial('2', ...claude.text(0, 'b'), ...claude.stop('end_turn')), whole('2', text('b')), result()];

describe('fromClaudeAgent', () => {
  it('says streamed text once', async () => {
    const first = partial('1', ...claude.block(0, call), ...claude.stop('tool_use'));
    expect(await read(...first, whole('1', call), subAgent, toolResult, ...answer)).toEqual({
      events: '<f x>{"q":1}∎</x>b¶∎',
    });
  });

  it('reads whole blocks', async () => {
    const messages = [whole('1', text('a')), whole('1', call), subAgent, toolResult, whole('2', text('b'))];
    expect(await read(...messages, result({ stop_reason: 'max_tokens' }))).toEqual({
      events: 'a¶<f x>{"q":1}</x>∎b¶∎length',
    });
  });

  it('voids an attempt that is made again', async () => {
    expect(await read(...partial('1', ...claude.text(0, 'a')), ...answer)).toEqual({ events: 'a⌫b¶∎' });
  });

  it.each([
    [[], { reason: 'interrupted' }],
    [[result({ terminal_reason: 'aborted_streaming' })], { reason: 'interrupted' }],
    [[result({ subtype: 'error_max_turns', errors: [] })], { reason: 'failed', code: 'error_max_turns' }],
    [[whole('e', text('API Error'), { error: 'overloaded' }), result({ is_error: true })], { reason: 'failed' }],
  ])('fails after the text %#', async (ending, error) => {
    expect(await read(whole('1', text('a')), ...ending)).toMatchObject({ events: 'a', error });
  });

  it('closes a silent query', async () => {
    const silent = async function* () {
      yield whole('1', text('a'));
      await new Promise(() => {});
    };
    const query = Object.assign(silent(), { close: vi.fn() });
    await leaveInSilence(fromClaudeAgent(query));
    expect(query.close).toHaveBeenCalledOnce();
  });
});
