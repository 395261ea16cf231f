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

  describe('when the SDK retracts a message', () => {
    const first = whole('1', text('a'), { uuid: 'u' });
    const second = whole('2', text('b'), { uuid: 'v', supersedes: ['u'] });
    const notice = { type: 'system', subtype: 'model_refusal_fallback', retracted_message_uuids: ['u'] };
    const streamed = (message, reason) => {
      const { id, content } = message.message;
      const events = partial(id, ...claude.text(0, content[0].text), ...claude.stop(reason));
      return events.toSpliced(3, 0, message);
    };

    it.each([
      ['whole blocks', [first, second, notice]],
      ['a notice alone', [first, notice, whole('2', text('b'))]],
      ['a streamed refusal', [...streamed(first, 'refusal'), ...streamed(second, 'end_turn'), notice]],
      ['a dropped response', [...streamed(first, 'tool_use'), ...streamed(second, 'end_turn')]],
      ['a stream and then a block', [...streamed(first, 'end_turn'), second]],
    ])('resets it: %s', async (_, messages) => {
      expect(await read(...messages, result())).toEqual({ events: 'a⌫b¶∎' });
    });

    it('keeps a message that is not named', async () => {
      const other = { ...second, supersedes: ['other'] };
      expect(await read(first, other, result())).toEqual({ events: 'a¶∎b¶∎' });
      const streams = [...streamed(first, 'max_tokens'), ...streamed(other, 'end_turn')];
      expect(await read(...streams, result())).toEqual({ events: 'a¶∎lengthb¶∎' });
    });

    it('fails on a refusal that no model takes over', async () => {
      const refused = await read(...streamed(first, 'refusal'), result());
      expect(refused).toMatchObject({ events: 'a¶∎refusal', error: { reason: 'blocked' } });
    });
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
