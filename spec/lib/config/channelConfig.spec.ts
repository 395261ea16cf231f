import { describe, expect, it } from 'vitest';
import { defineChannel, parseConfig, planReply, sendReply } from '../../../index.js';
import { memoryTransport } from '../../../testing/index.js';

const config = { name: 'acme-chat', previews: true, otherDefaults: { replyToMode: 'all', textChunkLimit: 100 } };
const acme = defineChannel({ id: 'acme', textChunkLimit: 4000, config });
const planFor = (channels: object) => planReply(parseConfig({ channels }), { channel: acme, chat: 'group' });

describe("a channel's own place in a configuration", () => {
  it('has a preview by default, and advises under its name', () => {
    expect(planFor({})).toMatchObject({ mode: 'draft', notes: [{ key: 'channels.acme-chat.streamMode' }] });
  });

  it('is read under its name', () => {
    expect(planFor({ 'acme-chat': { streaming: { mode: 'off' } } }).mode).toBe('final');
  });

  it('is not read under its id, and says so', () => {
    const { mode, notes } = planFor({ acme: { streaming: { mode: 'off' } } });
    expect(mode).toBe('draft');
    expect(notes.at(-1)?.message).toBe('channels.acme does not apply. Did you mean channels.acme-chat?');
  });

  it('tells of the other defaults that are not set', () => {
    expect(planFor({ 'acme-chat': { textChunkLimit: 500 } }).notes.at(-1)?.message).toBe(
      'OpenClaw has other defaults. To match it, set replyToMode: "all" in channels.acme-chat.',
    );
  });
});

it.for([
  [undefined, 'in the blocks option.'],
  [{}, 'in agents.defaults.blockStreamingChunk.'],
  [{ 'blocks.maxChars': 'some.section.maxChars' }, 'in some.section.'],
] as const)('names in a note what its reader set, given the keys %j', async ([keys, place]) => {
  const messages: string[] = [];
  await sendReply('Hi', memoryTransport(acme), { mode: 'blocks', keys, onNote: (note) => messages.push(note.message) });
  expect(messages).toEqual([expect.stringContaining(place)]);
});
