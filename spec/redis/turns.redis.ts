import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { redisTurns, type RedisClient, type RedisTurnsOptions } from '../../lib/delivery/redis/index.js';
import { CLIENT_NAMES } from './clients.js';
import { newReply, PATIENT, settle } from './member.js';
import { startRedis } from './server.js';

const PASSWORD = 'correct-horse';

/** Gives a function that joins a chat, on a connection of its own. */
function turnsOn({ client }: { client: RedisClient }, options: RedisTurnsOptions = PATIENT) {
  const turns = redisTurns(client, options);
  return ({ interrupts = false, chat = 'chat' } = {}) => {
    const reply = { ...newReply(), interrupts };
    const news: string[] = [];
    const place = turns.join(chat, reply).subscribe((word) => news.push(word));
    const leave = () => place.unsubscribe();
    onTestFinished(leave);
    return { news, notes: reply.notes, leave, hears: (...words: string[]) => expect.poll(() => news).toEqual(words) };
  };
}

describe.for(CLIENT_NAMES)('turns through %s', (name) => {
  it('come in order, past a reply that has left the queue, and leave no key behind', async () => {
    const redis = await startRedis();
    const join = turnsOn(await redis.connect(name));
    const [first, second, third, fourth] = [join(), join(), join(), join()];
    await first.hears('first');
    second.leave();
    await settle();
    expect(third.news).toEqual([]);
    first.leave();
    await third.hears('first');
    expect(fourth.news).toEqual([]);
    third.leave();
    fourth.leave();
    const { client: admin } = await redis.connect('ioredis');
    await expect.poll(() => admin.keys('*'), { timeout: 2000 }).toEqual([]);
  });

  it('interrupt all that came before, and none that came after, in another chat or under another prefix', async () => {
    const connection = await (await startRedis()).connect(name);
    const join = turnsOn(connection);
    const others = [join({ chat: 'other' }), turnsOn(connection, { ...PATIENT, keyPrefix: 'other' })()];
    const [open, queued, newer, after] = [join(), join(), join({ interrupts: true }), join()];
    await open.hears('first', 'interrupted');
    await queued.hears('interrupted');
    expect(newer.news).toEqual([]);
    open.leave();
    queued.leave();
    await newer.hears('first');
    expect([after, ...others].map(({ news }) => news)).toEqual([[], ['first'], ['first']]);
  });

  it("keep one process's order when its replies reach Redis the other way round", async () => {
    const redis = await startRedis();
    const [slow, fast] = [await redis.connect(name), await redis.connect(name)];
    const send = slow.client.eval.bind(slow.client);
    vi.spyOn(slow.client, 'eval').mockImplementationOnce((...args) => settle().then(() => send(...args)));
    const [earlier, later] = [turnsOn(slow)(), turnsOn(fast)()];
    // The later reply waits for the earlier one within the process, so that one must not wait for it in Redis.
    await later.hears('first');
    await earlier.hears('first');
  });

  it('are shared again after an outage, whose old commands interrupt nobody', async () => {
    const redis = await startRedis(PASSWORD);
    const join = turnsOn(await redis.connect(name), { timeoutMs: 500 });
    const open = turnsOn(await redis.connect(name))();
    await open.hears('first');
    redis.freeze();
    const alone = join({ interrupts: true });
    await alone.hears('first');
    expect(alone.notes).toEqual([{ code: 'turns-local', message: expect.not.stringContaining(PASSWORD) }]);
    alone.leave();
    redis.thaw();

    await vi.waitFor(async () => {
      const next = join();
      await settle();
      next.leave();
      expect([next.news, next.notes]).toEqual([[], []]);
    }, 30_000);
    expect(open.news).toEqual(['first']);
  });

  it('give a note to a reply whose turn another has taken, as after a restart of Redis', async () => {
    const redis = await startRedis();
    const open = turnsOn(await redis.connect(name))();
    await open.hears('first');
    const { client: admin } = await redis.connect('ioredis');
    const key = 'rxjs-reply:turns:{chat}';
    await admin
      .multi()
      .flushall()
      .rpush(`${key}:queue`, 'other:1')
      .hset(`${key}:leases`, 'other:1', Date.now() + 60_000)
      .exec();
    await expect
      .poll(() => open.notes)
      .toEqual([{ code: 'turns-local', message: expect.stringContaining('lost its turn') }]);
  });

  it('go on when Redis refuses to write, or the client has been closed', async () => {
    const redis = await startRedis();
    const connection = await redis.connect(name);
    await (await redis.connect('ioredis')).client.config('SET', 'maxmemory', '1');
    const refused = turnsOn(connection)();
    await refused.hears('first');
    expect(refused.notes).toMatchObject([{ message: expect.stringContaining('with OOM') }]);
    connection.close();
    const closed = turnsOn(connection)();
    await closed.hears('first');
    expect(closed.notes).toMatchObject([{ code: 'turns-local' }]);
  });
});

it('redisTurns refuses an address, and does not show it', () => {
  expect(() => redisTurns('redis://bot:hunter2@redis.invalid' as any)).toThrow(/^client must be a client(?!.*hunter2)/);
});
