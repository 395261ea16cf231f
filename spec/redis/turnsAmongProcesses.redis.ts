import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { seededRandom } from '../fakes/fake.js';
import type { Ending, Question } from './answerer.js';
import type { ClientName } from './clients.js';
import { startRedis } from './server.js';

const MESSAGES = 5;
const whole = (name: string, length = MESSAGES) => Array.from({ length }, (_, index) => `${name} ${index + 1}`);
const FINISHED = { notes: [] };

/** Two processes of one bot, one on each client, and the chats that they answer in. */
async function startBot() {
  const redis = await startRedis();
  const chats = new Map<string, string[]>();
  const shown = (chat = 'chat') => chats.get(chat) ?? [];

  async function start(client: ClientName) {
    const args = [String(redis.port), client];
    const child = fork(new URL('answerer.ts', import.meta.url), args, { execArgv: ['--import', 'tsx'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    expect((await Promise.race([once(child, 'message'), once(child, 'exit')]))[0]).toBe('ready');
    const endings = new Map<string, (ending: Ending) => void>();
    child.on('message', ({ chat, text, name, ending }: any) => {
      if (ending) return endings.get(name)!(ending);
      chats.set(chat, [...shown(chat), text]);
      // A killed process takes no answer.
      child.send(text, () => {});
    });
    return {
      child,
      ask: (name: string, overlap: Question['overlap'], more: Partial<Question> = {}) =>
        new Promise<Ending>((resolve) => {
          endings.set(name, resolve);
          child.send({ chat: 'chat', name, overlap, messages: MESSAGES, ...more } satisfies Question);
        }),
    };
  }
  const [a, b] = await Promise.all([start('node-redis'), start('ioredis')]);
  return { redis, a, b, shown };
}

/** Both processes answer in one chat, at the same moment or up to 300 ms apart. 20 such rounds run at a time. */
async function race(rounds: number, overlap: Question['overlap'], withoutTurns = false) {
  const { redis, a, b, shown } = await startBot();
  const joined = new Map<string, string[]>();
  const monitor = await (await redis.connect('ioredis')).client.monitor();
  onTestFinished(() => monitor.disconnect());
  monitor.on('monitor', (_time, [command, key, id]) => {
    const chat = /{(.*)}/.exec(key)?.[1];
    if (chat && command === 'rpush') joined.set(chat, [...(joined.get(chat) ?? []), id.split(':')[0]]);
  });
  await a.ask('hello', 'wait', { chat: 'hello', messages: 1 });
  await expect.poll(() => joined.has('hello')).toBe(true);
  const [idOfA] = joined.get('hello')!;

  const random = seededRandom(1);
  const delay = () => setTimeout(random() < 0.6 ? 0 : random() * 300);
  async function round(chat: string) {
    const [endOfA, endOfB] = await Promise.all(
      Object.entries({ a, b }).map(async ([who, { ask }]) => {
        await delay();
        return { name: `${chat}${who}`, ...(await ask(`${chat}${who}`, overlap, { chat, withoutTurns })) };
      }),
    );
    // The newer reply is the one that Redis heard of last, by Redis's own account.
    const [older, newer] = joined.get(chat)?.[0] === idOfA ? [endOfA!, endOfB!] : [endOfB!, endOfA!];
    return { older, newer, shown: shown(chat) };
  }
  const results: Awaited<ReturnType<typeof round>>[] = [];
  let started = 0;
  await Promise.all(
    Array.from({ length: 20 }, async () => {
      while (started < rounds) results.push(await round(`round${started++}`));
    }),
  );
  expect(results).toHaveLength(rounds);
  return results;
}

describe('two processes that race to answer in one chat', () => {
  it('interleave without turns', async () => {
    const results = await race(20, 'wait', true);
    const isMixed = ({ shown }: (typeof results)[0]) => !shown[MESSAGES - 1]!.endsWith(` ${MESSAGES}`);
    expect(results.filter(isMixed).length).toBeGreaterThan(10);
  });

  it('never interleave under wait, in 200 rounds', async () => {
    const results = await race(200, 'wait');
    for (const { older, newer, shown } of results) {
      expect(shown).toEqual([...whole(older.name), ...whole(newer.name)]);
      expect([older, newer]).toMatchObject([FINISHED, FINISHED]);
    }
    expect(new Set(results.map(({ newer }) => newer.name.at(-1)))).toEqual(new Set('ab'));
  });

  it('always finish the newer reply under interrupt, in 200 rounds', async () => {
    const results = await race(200, 'interrupt');
    for (const { older, newer, shown } of results) {
      expect(shown).toEqual([...whole(older.name, shown.length - MESSAGES), ...whole(newer.name)]);
      expect(newer).toEqual({ name: newer.name, ...FINISHED });
      if (shown.length < 2 * MESSAGES) expect(older.stoppedBy).toBe('interrupt');
    }
    // In the other rounds, the older reply had ended before it heard.
    expect(results.filter(({ older }) => older.stoppedBy === 'interrupt').length).toBeGreaterThan(100);
  });
});

describe('a turn', () => {
  it('outlasts its lease while its process lives, and ends when that is killed', async () => {
    const { a, b, shown } = await startBot();
    void a.ask('held', 'allow', { messages: 1, hangs: true });
    await expect.poll(shown).toEqual(['held 1']);
    const next = b.ask('next', 'wait');
    await setTimeout(6000);
    expect(shown()).toEqual(['held 1']);
    a.child.kill('SIGKILL');
    await expect.poll(shown, { timeout: 8000 }).toContain('next 1');
    expect(await next).toEqual(FINISHED);
  });

  it.for(['kill', 'freeze'] as const)('is taken within each process after a %s of Redis', async (stop) => {
    const { redis, a, b, shown } = await startBot();
    const held = a.ask('held', 'wait', { messages: 1, hangs: true });
    await expect.poll(shown).toEqual(['held 1']);
    const waiting = [b.ask('first', 'wait'), b.ask('second', 'wait')];
    await setTimeout(500);
    await redis[stop]();

    const local = { notes: ['turns-local'] };
    expect(await Promise.all(waiting)).toEqual([local, local]);
    expect(await a.ask('third', 'interrupt')).toEqual(local);
    expect(await held).toEqual({ ...local, stoppedBy: 'interrupt' });
    expect(shown()).toEqual(['held 1', ...whole('first'), ...whole('second'), ...whole('third')]);

    const exits = [a, b].map(({ child }) => (child.disconnect(), once(child, 'exit')));
    expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0]);
  });
});
