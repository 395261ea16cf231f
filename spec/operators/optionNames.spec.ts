import { expect, it } from 'vitest';
import * as lib from '../../index.js';
import { redisBudget, redisTurns } from '../../lib/delivery/redis/index.js';
import { checkChannel, memoryTransport, streamTokens } from '../../testing/index.js';

const { markdown } = lib;
const chat = memoryTransport(markdown);
const group = (name: string) => (options) => lib.streamReply(chat, { [name]: options });

it.for<[string, (options: any) => unknown, string]>([
  ['bufferBlocks', lib.bufferBlocks, 'breakOn'],
  ['coalesceBlocks', lib.coalesceBlocks, 'idleMs'],
  ['humanDelay', lib.humanDelay, 'minMs'],
  ['dropControlTokens', lib.dropControlTokens, 'onNote'],
  ['dropSilentReply', lib.dropSilentReply, 'token'],
  ['retryReply', lib.retryReply, 'count'],
  ['replaceText', (options) => lib.replaceText('a', 'b', options), 'inCode'],
  ['mapText', (options) => lib.mapText(String, options), 'minChars'],
  ['chunkForChannel', (options) => lib.chunkForChannel(markdown, options), 'chunkMode'],
  ['chunkText', (options) => lib.chunkText('', markdown, options), 'tables'],
  ['toDraftUpdates', (options) => lib.toDraftUpdates(markdown, options), 'throttleMs'],
  ['its blocks', (blocks) => lib.toDraftUpdates(markdown, { blocks }), 'maxChars'],
  ['streamReply', (options) => lib.streamReply(chat, options), 'transform'],
  ['blocks', group('blocks'), 'minChars'],
  ['coalesce', group('coalesce'), 'maxWaitMs'],
  ['chunk', group('chunk'), 'math'],
  ['draft', group('draft'), 'status'],
  ['draft.blocks', (blocks) => group('draft')({ blocks }), 'minChars'],
  ['its humanDelay', group('humanDelay'), 'maxMs'],
  ['deliver', (options) => lib.deliver(chat, options), 'replyToMode'],
  ['sendReply', (options) => lib.sendReply('', chat, options), 'signal'],
  ['defineChannel', (options) => lib.defineChannel({ ...markdown, ...options }), 'livePreview'],
  ['streamTokens', (options) => streamTokens('', options), 'tokenChars'],
  ['checkChannel', (options) => checkChannel(markdown, options), 'replies'],
  ['memoryTransport', (options) => memoryTransport(markdown, options), 'latencyMs'],
  ['redisBudget', (options) => redisBudget({} as never, options), 'keyPrefix'],
  ['redisTurns', (options) => redisTurns({} as never, options), 'timeoutMs'],
])('%s refuses an unknown name, and names the nearest', async ([, create, name]) => {
  await expect(async () => create({ [`${name}z`]: 1 })).rejects.toThrow(
    `${name}z is not an option. Did you mean ${name}?`,
  );
});

it('takes a plan, its groups, and one object for both halves', async () => {
  const plan = lib.planReply(lib.parseConfig('{}'), chat);
  const shared = { ...plan, typing: false, signal: new AbortController().signal, onNote() {} };
  expect(() => [
    lib.streamReply(chat, shared),
    lib.deliver(chat, shared),
    lib.bufferBlocks(plan.blocks),
    lib.coalesceBlocks(plan.coalesce),
    lib.chunkForChannel(markdown, plan.chunk),
    lib.toDraftUpdates(markdown, { ...plan.chunk, ...plan.draft }),
  ]).not.toThrow();
  expect((await lib.sendReply('Hi', chat, shared)).markdown).toBe('Hi');
});
