import { HttpAgent } from '@ag-ui/client';
import { describe, expect, it } from 'vitest';
import { fromAgUi } from '../../../index.js';
import { provider, SILENCE } from './provider.js';
import { leaveInSilence, transcript } from './transcript.js';

const ids = { threadId: 't', runId: 'r' };
const input = { ...ids, messages: [], tools: [], context: [] };
const open = ({ baseURL: url }) =>
  fromAgUi((signal) => new HttpAgent({ url, fetch: (to, init) => fetch(to, { ...init, signal }) }).run(input));
const read = async (...events) => transcript(open(await provider([{ type: 'RUN_STARTED', ...ids }, ...events])));
const chunk = (delta, fields?) => ({ type: 'TEXT_MESSAGE_CHUNK', delta, ...fields });
const a = chunk('a', { messageId: 'm' });
const finished = (outcome?) => ({ type: 'RUN_FINISHED', ...ids, outcome });

describe('fromAgUi', () => {
  it('shows only what the agent itself says', async () => {
    const result = await read(
      { type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'r' },
      a,
      { type: 'TOOL_CALL_START', toolCallId: 'x', toolCallName: 'f' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'x', delta: '[1]' },
      { type: 'TOOL_CALL_END', toolCallId: 'x' },
      chunk('hidden', { messageId: 's', subagentRunId: 's' }),
      chunk('hidden'),
      { type: 'TOOL_CALL_RESULT', messageId: 'o', toolCallId: 'x', content: 'hidden' },
      chunk('hidden', { messageId: 'u', role: 'user' }),
      { type: 'TEXT_MESSAGE_START', messageId: 'n', role: 'assistant' },
      { type: 'TEXT_MESSAGE_CONTENT', messageId: 'n', delta: 'b' },
      { type: 'TEXT_MESSAGE_END', messageId: 'n' },
      finished({ type: 'interrupt', interrupts: [{ id: 'i', reason: 'confirmation', message: 'Sure?' }] }),
    );
    expect(result).toEqual({ events: '(r)a¶<f x>[1]</x>∎b¶?confirmation i "Sure?"?∎' });
  });

  it.each([
    [[], 'interrupted'],
    [[finished({ type: 'cancelled' })], 'interrupted'],
    [[{ type: 'RUN_ERROR', message: 'Busy' }], 'failed'],
  ])('fails after the text on %j', async (ending, reason) => {
    expect(await read(a, ...ending)).toMatchObject({ events: 'a', error: { reason } });
  });

  it('hangs up while the agent is silent', async () => {
    const server = await provider([a, SILENCE]);
    await leaveInSilence(open(server));
    expect(await server.hungUp).toBe(true);
  });
});
