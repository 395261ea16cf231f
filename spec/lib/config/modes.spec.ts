import { describe, expect, it } from 'vitest';
import { defineChannel, discord, markdown, parseConfig, planReply, slack, telegram, whatsapp } from '../../../index.js';
import { keysOf, planFor } from './fixtures.js';

const STREAM_MODES = [undefined, 'off', 'partial', 'block', 'progress'];
const COLUMNS = ['off', 'on'].flatMap((byDefault) => [undefined, false, true].map((flag) => ({ byDefault, flag })));

// D is a draft and B is blocks. The others are final: o notes that the default is off, and n that the channel is not on.
const OUTCOMES = {
  D: ['draft', ['draft-active']],
  B: ['blocks', []],
  o: ['final', ['block-default-off']],
  n: ['final', ['channel-not-enabled']],
};
// Each word is a stream mode, in the order above. Its letters are the default off and then on, each with the channel's
// flag absent, false and true.
const TABLE = [
  [telegram, 'private', 'DDDDDD ooBBnB DDDDDD DDDDDD DDDDDD'],
  [telegram, 'group', 'ooBBnB ooBBnB ooBBnB ooBBnB ooBBnB'],
  [discord, 'private', 'ooBnnB ooBnnB DDDDDD DDDDDD DDDDDD'],
  [discord, 'group', 'ooBnnB ooBnnB DDDDDD DDDDDD DDDDDD'],
  [slack, 'private', 'ooBnnB ooBnnB DDDDDD DDDDDD DDDDDD'],
  [slack, 'group', 'ooBnnB ooBnnB DDDDDD DDDDDD DDDDDD'],
  [whatsapp, 'private', 'ooBnnB ooBnnB ooBnnB ooBnnB ooBnnB'],
  [whatsapp, 'group', 'ooBnnB ooBnnB ooBnnB ooBnnB ooBnnB'],
];
const CASES = TABLE.flatMap(([channel, chat, row]) =>
  STREAM_MODES.flatMap((streamMode, word) =>
    COLUMNS.map((column, letter) => ({ channel, chat, streamMode, ...column, outcome: row.split(' ')[word][letter] })),
  ),
);
const FIVE = ['block-default-off', 'channel-not-enabled', 'draft-active', 'coalesced', 'no-flush-point'];

it.each(CASES)(
  '$channel.id, $chat chat, default $byDefault, flag $flag, streamMode $streamMode',
  ({ channel, chat, streamMode, byDefault, flag, outcome }) => {
    const defaults = { blockStreamingDefault: byDefault };
    const plan = planFor(channel, { streamMode, blockStreaming: flag }, { defaults, chat });
    const codes = plan.notes.map(({ code }) => code).filter((code) => FIVE.includes(code));
    expect([plan.mode, codes]).toEqual(OUTCOMES[outcome]);
    expect(plan.draft.mode).toBe(outcome === 'D' ? (streamMode ?? 'partial') : 'partial');
  },
);

it.each([
  [telegram, {}, 'off', 'draft-active', 'channels.telegram.streamMode'],
  [slack, { streaming: true }, 'off', 'draft-active', 'channels.slack.streaming'],
  [telegram, { streamMode: 'off' }, 'off', 'block-default-off', 'agents.defaults.blockStreamingDefault'],
  [discord, {}, 'off', 'block-default-off', 'channels.discord.blockStreaming'],
  [discord, {}, 'on', 'channel-not-enabled', 'channels.discord.blockStreaming'],
  [discord, { streaming: 'off' }, 'on', 'channel-not-enabled', 'channels.discord.streaming.block.enabled'],
  [whatsapp, { streamMode: 'partial' }, 'off', 'no-preview', 'channels.whatsapp.streamMode'],
])('names the key that would change things, case %#', (channel, keys, blockStreamingDefault, code, key) => {
  expect(keysOf(planFor(channel, keys, { defaults: { blockStreamingDefault } }), code)).toEqual([key]);
});

it.each([
  [{}, 'on', true],
  [{ blockStreaming: false }, 'on', false],
  [{}, 'off', false],
])('says where current OpenClaw would send blocks: %j, default %s', (keys, blockStreamingDefault, differs) => {
  const [note] = planFor(discord, keys, { defaults: { blockStreamingDefault } }).notes;
  expect(note.message.includes('Current OpenClaw would send blocks')).toBe(differs);
});

describe('the nested spellings', () => {
  it.each([
    [true, 'draft'],
    [false, 'final'],
    ['partial', 'draft'],
    [{ mode: 'off' }, 'final'],
    [{ mode: 'partial', block: { enabled: true } }, 'blocks'],
    [{ mode: 'partial', block: { enabled: false } }, 'draft'],
  ])('streaming: %j gives %s, in a Telegram group too', (streaming, mode) => {
    expect(['private', 'group'].map((chat) => planFor(telegram, { streaming }, { chat }).mode)).toEqual([mode, mode]);
  });

  it('win over the flat keys, whichever comes first', () => {
    const streaming = { mode: 'block', chunkMode: 'newline', preview: { chunk: { minChars: 9 } } };
    const flat = { streamMode: 'off', chunkMode: 'length', draftChunk: { minChars: 1, maxChars: 99 } };
    const expected = {
      draft: { mode: 'block', blocks: { minChars: 9, maxChars: 99 } },
      chunk: { chunkMode: 'newline' },
    };
    expect(planFor(discord, { streaming, ...flat })).toMatchObject(expected);
    expect(planFor(discord, { ...flat, streaming })).toMatchObject(expected);
  });
});

it('gives a Telegram group a draft through inGroups.streamMode', () => {
  expect(planFor(telegram, { inGroups: { streamMode: 'partial' } }, { chat: 'group' }).mode).toBe('draft');
});

it("shows the status in progress mode, also under Slack's older name", () => {
  expect(planFor(slack, { streamMode: 'status_final' }).draft).toMatchObject({ mode: 'progress', status: true });
});

it('finds a custom channel by its id', () => {
  const irc = defineChannel({ id: 'irc', textChunkLimit: 400 });
  expect(planFor(irc, { blockStreaming: true })).toMatchObject({ mode: 'blocks', blocks: { maxChars: 400 } });
});

it('falls back to blocks on a transport that can only send', () => {
  const config = parseConfig({ channels: { markdown: { streamMode: 'partial', blockStreaming: true } } });
  const transport = { channel: markdown, chat: 'private', send: () => [] };
  expect(planReply(config, transport).mode).toBe('blocks');
  expect(planReply(config, { ...transport, editing: {} }).mode).toBe('draft');
});
