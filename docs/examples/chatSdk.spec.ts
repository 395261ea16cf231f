// The Chat SDK's real GitHub adapter, against a small imitation of GitHub's comments on loopback.
import { createGitHubAdapter } from '@chat-adapter/github';
import { createMemoryState } from '@chat-adapter/state-memory';
import { Chat, RateLimitError, type Adapter } from 'chat';
import { of } from 'rxjs';
import { createBudget, sendReply, type ReplyInput } from 'rxjs-reply';
import { checkChannel, streamTokens } from 'rxjs-reply/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createFake } from '../../spec/fakes/fake.js';
import { chatSdkTransport, githubComment } from './chatSdk.js';

const TOKEN = 'ghp_secret';

async function setUp() {
  const comments = new Map<number, string>();
  let lastId = 0;
  const fake = createFake({
    handle({ method, path, body }) {
      const id = path === '/repos/o/r/issues/1/comments' ? ++lastId : Number(/comments\/(\d+)$/.exec(path)?.[1]);
      if (method !== 'POST' && !comments.has(id)) return { status: 404, body: { message: 'Not Found' } };
      if (method === 'DELETE') comments.delete(id);
      else comments.set(id, body.body);
      return { body: { id, body: body.body } };
    },
    // GitHub's secondary limit is a 403.
    throttle: (_request, ms) => ({ status: 403, headers: { 'retry-after': String(ms / 1000) }, body: {} }),
  });
  const wire = await fake.listen();
  onTestFinished(() => wire.close());

  const github = createGitHubAdapter({ token: TOKEN, webhookSecret: 'unused', botUserId: 1, apiUrl: wire.url });
  const bot = new Chat({
    userName: 'bot',
    adapters: { github: github as Adapter },
    state: createMemoryState(),
    logger: 'silent',
  });
  const thread = bot.thread('github:o/r:1');
  const chat = chatSdkTransport(thread, { channel: githubComment, edits: true });
  const reply = (source: Parameters<typeof sendReply>[0], more: Parameters<typeof sendReply>[2] = {}) =>
    sendReply(source, chat, { budget: createBudget(), ...more });
  return { fake, thread, chat, reply, texts: () => [...comments.values()] };
}

it('has a channel that conforms', () => {
  expect(checkChannel(githubComment, { pings: /\B@\w/ })).toEqual([]);
});

it('grows one comment, in the markup that the channel wrote', async () => {
  const { fake, reply, texts } = await setUp();
  const source = streamTokens('A first sentence that is long enough to show. **So** 4*5*6, @ada.', {
    tokensPerSecond: 20,
  });
  await reply(source, { draft: { throttleMs: 100 } });
  expect(texts()).toEqual(['A first sentence that is long enough to show. **So** 4\\*5\\*6, @\u200bada.']);
  expect(fake.callsTo(/^PATCH/)).not.toEqual([]);
});

it('waits when it is throttled, whichever way the adapter says so', async () => {
  const { fake, chat, reply, texts } = await setUp();
  fake.inject(/^POST/, { kind: 'throttle', ms: 200 });
  const notes: string[] = [];
  await reply(of('Hi'), { mode: 'final', onNote: ({ code }) => notes.push(code) });
  expect([texts(), notes]).toEqual([['Hi'], ['rate-limited']]);
  expect(chat.classify?.(new RateLimitError('Slow down', 700), 'send')).toEqual({ kind: 'wait', ms: 700 });
});

it('sends anew in place of a comment that was deleted, and stops at a refusal', async () => {
  const { fake, reply, texts } = await setUp();
  await reply(of('Hi'), { mode: 'final', replace: ['7'] });
  expect(texts()).toEqual(['Hi']);
  fake.inject(/^POST/, { kind: 'answer', response: { status: 401, body: { message: `Bad ${TOKEN}` } } });
  await expect(reply(of('Hi'), { mode: 'final' })).rejects.toThrow('github: The adapter failed with 401. Messages');
});

describe('what is lost', () => {
  const file = { name: 'a.csv', mediaType: 'text/csv', data: Buffer.from('a,b') };

  it('a file, which the adapter would drop while it reports success', async () => {
    const { thread, reply, fake, texts } = await setUp();
    await thread.adapter.postMessage(thread.id, {
      raw: 'With a file',
      files: [{ filename: file.name, data: file.data }],
    });
    expect(fake.calls.map(({ body }) => body)).toEqual([{ body: 'With a file' }]);
    const { receipts } = await reply(of<ReplyInput[]>({ type: 'file', file }));
    expect([texts()[1], receipts[0]?.fileNotSent]).toEqual(['a.csv', true]);
  });

  it('an emoji placeholder, even in code', async () => {
    const { reply, texts } = await setUp();
    await reply(of('`{{emoji:fire}}`'), { mode: 'final' });
    expect(texts()).toEqual(['`🔥`']);
  });

  it('a safe retry, since there is no nonce', async () => {
    const { fake, reply, texts } = await setUp();
    fake.inject(/^POST/, { kind: 'dropAfter' });
    const { receipts } = await reply(of('Hi'), { mode: 'final' });
    expect([texts(), receipts[0]?.maybeRepeated]).toEqual([['Hi', 'Hi'], true]);
  });
});
