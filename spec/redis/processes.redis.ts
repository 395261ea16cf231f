import { fork } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { wasThrottled } from '../fakes/fake.js';
import { subject } from '../fakes/telegram.js';
import type { Job } from './bot.js';
import { CLIENT_NAMES } from './clients.js';
import { PATIENT } from './member.js';
import { startRedis } from './server.js';

const PROCESSES = 4;
const CHATS = Array.from({ length: 80 }, (_, chat) => chat);
const each = (value: unknown) => Array.from({ length: PROCESSES }, () => value);
const messagesOf = (chat: number) => ['First', 'Second', 'Third'].map((word) => `${word} for chat ${chat}`);

/** Four processes, two on each client, that send 240 messages to a Telegram that takes 30 a second. */
async function startBot(redis?: { port: number; timeoutMs?: number }) {
  const telegram = subject.create();
  const wire = await telegram.fake.listen();
  onTestFinished(() => wire.close());

  const children = Array.from({ length: PROCESSES }, (_, index) => {
    const job: Job = {
      url: wire.url,
      replies: CHATS.filter((chat) => chat % PROCESSES === index).map((chat) => [chat, messagesOf(chat).join('\n\n')]),
      redis: redis && { ...redis, client: CLIENT_NAMES[index % CLIENT_NAMES.length]! },
    };
    const child = fork(new URL('bot.ts', import.meta.url), [JSON.stringify(job)], { execArgv: ['--import', 'tsx'] });
    onTestFinished(() => void child.kill());
    return child;
  });
  const greetings = children.map((child) => Promise.race([once(child, 'message'), once(child, 'exit')]));
  expect((await Promise.all(greetings)).map(([word]) => word)).toEqual(each('ready'));

  const ends = children.map(async (child) => {
    let notes: unknown;
    child.on('message', (message) => (notes = message)).send('go');
    const [[exitCode]] = await Promise.all([once(child, 'exit'), once(child, 'disconnect')]);
    return { exitCode, notes };
  });
  return {
    fake: telegram.fake,
    ends: Promise.all(ends),
    shown: () => CHATS.map((chat) => telegram.read('private', chat).map(({ content }) => content.text)),
  };
}

describe('four processes of one bot', () => {
  it('draw 429s when each has a budget of its own', async () => {
    const { fake, ends } = await startBot();
    await ends;
    expect(fake.calls.filter(wasThrottled).length).toBeGreaterThan(0);
  });

  it('stay inside the bot-wide limit when they share Redis', async () => {
    const { port } = await startRedis();
    const { fake, ends, shown } = await startBot({ port, ...PATIENT });
    expect(await ends).toEqual(each({ exitCode: 0, notes: [] }));
    expect(fake.calls.filter(wasThrottled)).toEqual([]);
    expect(shown()).toEqual(CHATS.map(messagesOf));
  });

  it.for(['kill', 'freeze'] as const)('lose and repeat no message after a %s of Redis mid-run', async (stop) => {
    const redis = await startRedis();
    const { fake, ends, shown } = await startBot({ port: redis.port });
    await expect.poll(() => fake.calls.length).toBeGreaterThan(35);
    await redis[stop]();
    expect(await ends).toEqual(each({ exitCode: 0, notes: expect.arrayContaining(['budget-local']) }));
    expect(shown()).toEqual(CHATS.map(messagesOf));
  });
});
