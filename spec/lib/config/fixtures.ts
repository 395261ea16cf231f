import { parseConfig, planReply } from '../../../index.js';

const coalesce = { minChars: 300, maxChars: 1500, idleMs: 500, maxWaitMs: 4000 };

/** Sets every key. */
export const FULL = {
  gateway: { token: 'hunter2' },
  agents: {
    defaults: {
      blockStreamingDefault: 'on',
      blockStreamingBreak: 'text_end',
      blockStreamingChunk: { minChars: 200, maxChars: 900, breakPreference: 'sentence' },
      blockStreamingCoalesce: coalesce,
      humanDelay: { mode: 'custom', minMs: 100, maxMs: 300 },
    },
  },
  channels: {
    discord: {
      token: 'hunter2',
      blockStreaming: true,
      blockStreamingCoalesce: { idleMs: 250 },
      textChunkLimit: 1800,
      chunkMode: 'length',
      maxLinesPerMessage: 30,
      markdown: { tables: 'bullets' },
      replyToMode: 'off',
      inGroups: { textChunkLimit: 1700 },
      defaultAccount: 'home',
      accounts: { work: { streaming: { chunkMode: 'newline', block: { enabled: true, coalesce } } } },
    },
    telegram: { streamMode: 'block', draftChunk: { minChars: 50, maxChars: 300, breakPreference: 'newline' } },
    slack: { streaming: { mode: 'progress', preview: { chunk: { minChars: 20 } } } },
  },
};

/** The plan for a file with these keys under `agents.defaults` and under the channel. */
export const planFor = (channel, keys = {}, { defaults = {}, chat = 'private', account } = {}) =>
  planReply(parseConfig({ agents: { defaults }, channels: { [channel.id]: keys } }), { channel, chat, account });

export const keysOf = (plan, code) => plan.notes.filter((note) => note.code === code).map(({ key }) => key);
