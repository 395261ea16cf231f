import fc from 'fast-check';
import { of } from 'rxjs';
import { describe, expect, it } from 'vitest';
import {
  deliver,
  discord,
  parseConfig,
  planReply,
  sendReply,
  slack,
  streamReply,
  telegram,
  whatsapp,
} from '../../../index.js';
import { fitReply } from '../../../lib/reply/fitReply.js';
import { FULL, keysOf, planFor } from './fixtures.js';

const blocksOn = { blockStreaming: true };

it('turns every key into its option, and says which key set it', () => {
  expect(planReply(parseConfig(FULL), discord)).toMatchObject({
    mode: 'blocks',
    blocks: { minChars: 200, maxChars: 900, breakPreference: 'sentence', breakOn: 'text_end' },
    coalesce: { minChars: 300, maxChars: 1500, idleMs: 250, maxWaitMs: 4000 },
    humanDelay: { mode: 'custom', minMs: 100, maxMs: 300 },
    chunk: { textChunkLimit: 1800, chunkMode: 'length', maxLinesPerMessage: 30, tables: 'bullets' },
    replyToMode: 'off',
    keys: {
      mode: 'channels.discord.blockStreaming',
      'coalesce.idleMs': 'channels.discord.blockStreamingCoalesce.idleMs',
    },
    notes: [],
  });
});

it.each([telegram, discord, slack, whatsapp])("leaves unset sizes to streamReply's defaults on $id", (channel) => {
  const { blocks, coalesce, chunk } = fitReply({ channel, chat: 'group' });
  expect(planFor(channel, {}, { chat: 'group' })).toMatchObject({ blocks, coalesce, chunk, humanDelay: undefined });
});

it('pauses between blocks only', () => {
  const defaults = { humanDelay: 'natural' };
  expect(planFor(discord, blocksOn, { defaults }).humanDelay).toEqual({ mode: 'natural' });
  expect(planFor(discord, {}, { defaults }).humanDelay).toBeUndefined();
});

it('asks for a parsed configuration and a channel', () => {
  expect(() => planReply(FULL, discord)).toThrow('config must be the result of parseConfig.');
  expect(() => planReply(parseConfig(FULL), 'discord')).toThrow('channel must be a channel');
});

describe('overrides', () => {
  const keys = {
    textChunkLimit: 1,
    inGroups: { textChunkLimit: 2 },
    accounts: {
      work: { textChunkLimit: 3 },
      ops: { inGroups: { textChunkLimit: 4 } },
      default: { textChunkLimit: 5 },
    },
  };

  it.each([
    ['private', 'other', 1],
    ['group', 'other', 2],
    ['private', 'work', 3],
    ['group', 'work', 2],
    ['private', 'ops', 1],
    ['group', 'ops', 4],
    ['private', undefined, 5],
  ])('a %s chat of account %s gets the limit %i', (chat, account, limit) => {
    expect(planFor(slack, keys, { chat, account }).chunk.textChunkLimit).toBe(limit);
  });

  it('follow defaultAccount when no account is named', () => {
    expect(planFor(slack, { ...keys, defaultAccount: 'work' }).chunk.textChunkLimit).toBe(3);
  });

  it('point out a channel or account that is spelled nearly right', () => {
    expect(keysOf(planReply(parseConfig({ channels: { Slack: keys } }), slack), 'near-name')).toEqual([
      'channels.Slack',
    ]);
    expect(keysOf(planFor(slack, keys, { account: 'wrok' }), 'near-name')).toEqual(['channels.slack.accounts.work']);
    expect(keysOf(planFor(slack, keys, { account: 'work' }), 'near-name')).toEqual([]);
  });
});

describe('values that clash', () => {
  it.each([
    [{ textChunkLimit: 4000 }, {}, { chunk: { textChunkLimit: 2000 } }, 'channels.discord.textChunkLimit'],
    [
      {},
      { blockStreamingChunk: { maxChars: 3000 } },
      { blocks: { maxChars: 2000 } },
      'agents.defaults.blockStreamingChunk.maxChars',
    ],
    [
      { blockStreamingCoalesce: { maxChars: 500 } },
      { blockStreamingCoalesce: { minChars: 900 } },
      { coalesce: { minChars: 500, maxChars: 500 } },
      'agents.defaults.blockStreamingCoalesce.minChars',
    ],
    [
      { blockStreamingCoalesce: { minChars: 900 } },
      { blockStreamingCoalesce: { maxChars: 500 } },
      { coalesce: { minChars: 900, maxChars: 2000 } },
      'agents.defaults.blockStreamingCoalesce.maxChars',
    ],
    [
      {},
      { humanDelay: { mode: 'natural', minMs: 5 } },
      { humanDelay: { mode: 'natural' } },
      'agents.defaults.humanDelay.minMs',
    ],
  ])('are settled with a note, case %#', (keys, defaults, expected, key) => {
    const plan = planFor(discord, { ...blocksOn, ...keys }, { defaults });
    expect(plan).toMatchObject(expected);
    expect(keysOf(plan, 'adjusted')).toEqual([key]);
  });

  it('never make an operator throw', () => {
    const some = (keys) => fc.record(keys, { requiredKeys: [] });
    const size = fc.constantFrom(1, 2, 200, 800, 1200, 2001, 4097, 20_000, 2 ** 31 - 1);
    const range = (min, max, more = {}) =>
      some({ [min]: fc.oneof(size, fc.constant(0)), [max]: size, ...more }).filter((ends) => !(ends[min] > ends[max]));
    const sizes = range('minChars', 'maxChars');
    const coalesce = range('minChars', 'maxChars', { idleMs: size, maxWaitMs: size });
    const level = {
      blockStreaming: fc.boolean(),
      streamMode: fc.constantFrom('off', 'partial', 'block', 'progress'),
      textChunkLimit: size,
      draftChunk: sizes,
      blockStreamingCoalesce: coalesce,
      streaming: some({ block: some({ coalesce }), preview: some({ chunk: sizes }) }),
    };
    const humanDelay = range('minMs', 'maxMs', { mode: fc.constantFrom('off', 'natural', 'custom', 'typing') });
    const situation = fc.record({
      channel: fc.constantFrom(telegram, discord, slack, whatsapp),
      chat: fc.constantFrom('private', 'group'),
      keys: some({ ...level, inGroups: some(level), accounts: some({ default: some(level) }) }),
      defaults: some({ blockStreamingChunk: sizes, blockStreamingCoalesce: coalesce, humanDelay }),
    });
    fc.assert(
      fc.property(situation, ({ channel, chat, keys, defaults }) => {
        const plan = planFor(channel, keys, { defaults, chat });
        const transport = { channel, chat, send: () => of({ id: '1' }) };
        expect(() => [streamReply(transport, plan), deliver(transport, plan)]).not.toThrow();
      }),
      { numRuns: 1000 },
    );
  });
});

describe('advice', () => {
  const small = { blockStreamingChunk: { minChars: 50 } };
  const atEnd = { blockStreamingBreak: 'message_end' };

  it.each([
    ['group-flood', blocksOn, { defaults: small, chat: 'group' }, ['agents.defaults.blockStreamingChunk.minChars']],
    ['group-flood', blocksOn, { defaults: small }, []],
    ['group-flood', blocksOn, { chat: 'group' }, []],
    [
      'group-flood',
      { ...blocksOn, inGroups: { blockStreamingCoalesce: { minChars: 400 } } },
      { defaults: small, chat: 'group' },
      [],
    ],
    ['replies-scatter', { ...blocksOn, replyToMode: 'all' }, {}, ['channels.whatsapp.replyToMode']],
    ['replies-scatter', { chunkMode: 'newline', replyToMode: 'all' }, {}, ['channels.whatsapp.replyToMode']],
    ['replies-scatter', { replyToMode: 'all' }, {}, []],
    ['held-to-end', blocksOn, { defaults: atEnd }, ['agents.defaults.blockStreamingBreak']],
    ['held-to-end', {}, { defaults: atEnd }, []],
    ['other-defaults', {}, {}, ['channels.whatsapp']],
    ['other-defaults', { replyToMode: 'first', markdown: { tables: 'code' } }, {}, []],
  ])('%s for %j with %j names %j', (code, keys, situation, expected) => {
    expect(keysOf(planFor(whatsapp, keys, situation), code)).toEqual(expected);
  });
});

describe('a plan in sendReply', () => {
  const paragraphs = ['The first one.\n\n', 'The second one.\n\n', 'The third one.'];
  const apart = { minChars: 0, maxChars: 20 };

  it.each([
    ['blocks that leave one by one', paragraphs, apart, 3, []],
    ['blocks that are merged', paragraphs, {}, 1, ['coalesced']],
    ['a text that is one block', ['Just ', 'this.'], apart, 1, ['no-flush-point']],
    ['a text that comes all at once', [paragraphs.join('')], apart, 3, ['no-flush-point']],
  ])('sends and notes %s', async (_situation, tokens, blockStreamingCoalesce, messages, expected) => {
    const defaults = { blockStreamingChunk: { minChars: 5 }, blockStreamingCoalesce };
    const plan = planFor(whatsapp, { ...blocksOn, replyToMode: 'all' }, { defaults });
    const quoting = [];
    const send = (_content, { reply }) => of({ id: String(quoting.push(reply)) });
    const codes = [];
    await sendReply(
      tokens,
      { channel: whatsapp, chat: 'private', send },
      { ...plan, onNote: ({ code }) => codes.push(code) },
    );
    expect(quoting).toEqual(Array(messages).fill(true));
    expect(codes).toEqual(expected);
  });
});
