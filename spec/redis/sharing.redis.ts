import { setTimeout } from 'node:timers/promises';
import { VirtualTimeScheduler } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { redisBudget } from '../../lib/delivery/redis/index.js';
import { CLIENT_NAMES } from './clients.js';
import { hourly, member, newReply, PATIENT, settle } from './member.js';
import { startRedis } from './server.js';

const times = <T>(n: number, make: (index: number) => T) => Array.from({ length: n }, (_, index) => make(index));
/** Redis and Node each round their clock. */
const ROUNDING_MS = 5;

describe.for(CLIENT_NAMES)('budgets that share Redis through %s', (name) => {
  async function pair() {
    const redis = await startRedis();
    const [a, b] = [member(await redis.connect(name)), member(await redis.connect(name))];
    const { client: admin } = await redis.connect('ioredis');
    return { redis, a, b, admin };
  }

  it('allow no burst across the edge of a window', async () => {
    const { a, b } = await pair();
    const rate = { key: 'bot', calls: 5, perMs: 1000 };
    const first = await a.call([rate]);
    await setTimeout(700);
    const rest = await Promise.all([...times(4, () => a.call([rate])), ...times(5, () => b.call([rate]))]);
    const starts = [first, ...rest].toSorted((x, y) => x - y);
    const spans = starts.slice(5).map((at, index) => at - starts[index]!);
    expect(Math.min(...spans)).toBeGreaterThanOrEqual(1000 - ROUNDING_MS);
    expect([...a.notes, ...b.notes]).toEqual([]);
  });

  it('share a burst, and then get one call for each refill', async () => {
    const { a, b } = await pair();
    const rate = { key: 'bot', calls: 1, perMs: 300, burst: 3 };
    const before = Date.now();
    const starts = await Promise.all([a, b].flatMap((process) => times(3, () => process.call([rate]))));
    for (const [index, at] of starts.toSorted((x, y) => x - y).entries()) {
      expect(at - before).toBeGreaterThanOrEqual((index - 2) * 300 - ROUNDING_MS);
    }
    expect([...a.notes, ...b.notes]).toEqual([]);
  });

  it('keep all but one call of a small burst from previews', async () => {
    const { a, b } = await pair();
    const rates = [{ ...hourly(1), burst: 3 }];
    await a.call(rates, false);
    const preview = b.open(rates, false);
    await settle();
    await b.call(rates);
    await b.call(rates);
    const fourth = a.open(rates);
    await settle();
    expect([preview.started, fourth.started]).toEqual([false, false]);
  });

  it('count a slow call until a whole window after its end', async () => {
    const { a, b } = await pair();
    const rate = { key: 'bot', calls: 1, perMs: 2000 };
    const slow = a.open([rate]);
    await expect.poll(() => slow.started).toBe(true);
    const next = b.call([rate]);
    await setTimeout(2600);
    const endedAt = Date.now();
    slow.end();
    expect((await next) - endedAt).toBeGreaterThanOrEqual(2000 - ROUNDING_MS);
  });

  it('keep the slot of a process that stalls in a call', async () => {
    const { a, b } = await pair();
    const rate = { key: 'bot', calls: 1, perMs: 1000 };
    // Its timers never fire.
    const stalled = a.open([rate], true, { ...newReply(), scheduler: new VirtualTimeScheduler() });
    await expect.poll(() => stalled.started).toBe(true);
    const next = b.call([rate]);
    await setTimeout(1200);
    const endedAt = Date.now();
    stalled.end();
    expect((await next) - endedAt).toBeGreaterThanOrEqual(1000 - ROUNDING_MS);
  });

  it('end the lease of a slot that a call left while taking it', async () => {
    const { redis, admin } = await pair();
    const connection = await redis.connect(name);
    const command = name === 'ioredis' ? 'rlflxIncr' : 'eval';
    const process = member(connection);
    const send = connection.client[command].bind(connection.client);
    vi.spyOn(connection.client, command).mockImplementation((...args) => (call.end(), send(...args)));
    const call = process.open([hourly(1)]);
    await expect.poll(() => admin.pttl('rxjs-reply:slot:bot:0')).toBeGreaterThan(0);
    await settle();
    // A lease would have 5 s more.
    expect(await admin.pttl('rxjs-reply:slot:bot:0')).toBeLessThanOrEqual(3_600_000);
  });

  it('get back the slot of a process that dies in a call', async () => {
    const { redis, b } = await pair();
    const rate = { key: 'bot', calls: 1, perMs: 1000 };
    const connection = await redis.connect(name);
    const abandoned = member(connection).open([rate]);
    await expect.poll(() => abandoned.started).toBe(true);
    connection.close();
    const next = b.open([rate]);
    await expect.poll(() => next.started).toBe(true);
  });

  it('keep a third of a rate from previews, and let a message pass one that waits', async () => {
    const { a, b } = await pair();
    const rates = [hourly(6)];
    for (const process of [a, a, b]) await process.call(rates, false);
    await a.call(rates);
    const preview = b.open(rates, false);
    await settle();
    await b.call(rates);
    await b.call(rates);
    const seventh = a.open(rates);
    await settle();
    expect([preview.started, seventh.started]).toEqual([false, false]);
  });

  it('start waiting messages in turn, ahead of an older preview', async () => {
    const { a, b } = await pair();
    const rate = { key: 'bot', calls: 6, perMs: 1000 };
    const others = times(6, () => a.open([rate]));
    await expect.poll(() => others.every(({ started }) => started)).toBe(true);
    const order: unknown[] = [];
    const preview = b.call([rate], false).then(() => order.push('preview'));
    const messages = times(9, (index) => b.call([rate]).then(() => order.push(index)));
    await settle();
    for (const call of others) call.end();
    await Promise.all([preview, ...messages]);
    expect(order.filter((entry) => entry !== 'preview')).toEqual(times(9, (index) => index));
    expect(order.indexOf('preview')).toBeGreaterThanOrEqual(5);
  });

  it('let other chats pass one that is full', async () => {
    const { a, b } = await pair();
    await a.call([hourly(3), hourly(1, 'full')]);
    const held = b.open([hourly(3), hourly(1, 'full')]);
    await b.call([hourly(3), hourly(1, 'second')]);
    await b.call([hourly(3), hourly(1, 'third')]);
    expect(held.started).toBe(false);
  });

  it('wait out a pause that another was told of, on its keys only', async () => {
    const { a, b, admin } = await pair();
    const pausedAt = Date.now();
    a.pause('bot', 1500);
    a.pause('chat', 3_600_000);
    await expect.poll(() => admin.dbsize()).toBe(2);
    const held = b.open([hourly(9, 'chat')]);
    expect((await b.call([hourly(9)])) - pausedAt).toBeGreaterThanOrEqual(1500);
    expect(held.started).toBe(false);
  });

  it('do not cut a long pause short with a later one', async () => {
    const { a, b, admin } = await pair();
    a.pause('bot', 3_600_000);
    await expect.poll(() => admin.dbsize()).toBe(1);
    b.pause('bot', 100);
    await settle();
    expect(await admin.pttl('rxjs-reply:pause:bot')).toBeGreaterThan(3_000_000);
  });

  it('keep the longer of two pauses that are set at the same moment', async () => {
    const { a, admin } = await pair();
    a.pause('bot', 3_600_000);
    a.pause('bot', 60_000);
    await expect.poll(() => admin.dbsize()).toBe(1);
    await settle();
    expect(await admin.pttl('rxjs-reply:pause:bot')).toBeGreaterThan(3_000_000);
  });

  it('apply a pause to a call that was already waiting for another key', async () => {
    const { a, b } = await pair();
    const bot = { key: 'bot', calls: 2, perMs: 1000 };
    const others = times(2, () => a.open([bot]));
    await expect.poll(() => others.every(({ started }) => started)).toBe(true);
    const held = b.open([hourly(1, 'chat'), bot]);
    await settle();
    b.pause('chat', 3_600_000);
    for (const call of others) call.end();
    await b.call([bot]);
    expect(held.started).toBe(false);
  });

  it('share nothing with another prefix, and leave no key behind', async () => {
    const { redis, a, admin } = await pair();
    const rate = { key: 'bot', calls: 1, perMs: 1000 };
    const first = a.open([rate]);
    await expect.poll(() => first.started).toBe(true);
    await member(await redis.connect(name), { ...PATIENT, keyPrefix: 'other' }).call([rate]);
    first.end();
    await expect.poll(() => admin.keys('*')).toEqual([]);
  });
});

describe('redisBudget', () => {
  it.for([undefined, {}, Promise.resolve(), 'redis://bot:hunter2@redis.invalid'])('refuses the client %s', (client) => {
    expect(() => redisBudget(client as any)).toThrow(/^client must be a client of node-redis or ioredis(?!.*hunter2)/);
  });

  it('names a bad option', async () => {
    const { client } = await (await startRedis()).connect('ioredis');
    expect(() => redisBudget(client, { keyPrefix: '' })).toThrow('keyPrefix must be');
    for (const timeoutMs of [0, -1, NaN, Infinity]) {
      expect(() => redisBudget(client, { timeoutMs })).toThrow('timeoutMs must be');
    }
  });
});
