import { describe, expect, it, vi } from 'vitest';
import { CLIENT_NAMES } from './clients.js';
import { hourly, member, newReply, settle } from './member.js';
import { startRedis } from './server.js';

const PASSWORD = 'correct-horse';
const LOCAL = { code: 'budget-local', message: expect.stringContaining('within this process only') };

/** The notes of a new reply that makes one call. */
async function notesOfNext(process: ReturnType<typeof member>) {
  const reply = newReply();
  await process.call([hourly(1, crypto.randomUUID())], true, reply);
  return reply.notes;
}

describe.for(CLIENT_NAMES)('a budget on %s', (name) => {
  describe.for([
    { trouble: 'is killed', stop: 'kill', resume: 'start' },
    { trouble: 'hangs', stop: 'freeze', resume: 'thaw' },
  ] as const)('when Redis $trouble', ({ stop, resume }) => {
    async function outage() {
      const redis = await startRedis(PASSWORD);
      const connection = await redis.connect(name);
      const process = member(connection, {});
      await redis[stop]();
      return { redis, process, client: connection.client };
    }

    it('keeps the local limits and pauses, with one note for each reply', async () => {
      const { process } = await outage();
      await process.call([hourly(2)]);
      await process.call([hourly(2)]);
      process.pause('chat', 3_600_000);
      const held = [process.open([hourly(2)]), process.open([hourly(9, 'chat')])];
      await settle();
      expect(held.map(({ started }) => started)).toEqual([false, false]);
      expect(process.notes).toEqual([LOCAL]);
      expect(process.notes[0]!.message).not.toContain(PASSWORD);
      expect(await notesOfNext(process)).toEqual([LOCAL]);
    });

    it('stops sending commands that calls would wait for', async () => {
      const { process, client } = await outage();
      await notesOfNext(process);
      const transactions = vi.spyOn(client, 'multi');
      for (let call = 0; call < 20; call++) await notesOfNext(process);
      expect(transactions).not.toHaveBeenCalled();
    });

    it('shares again once Redis is back', async () => {
      const { redis, process } = await outage();
      expect(await notesOfNext(process)).toEqual([LOCAL]);
      await redis[resume]();
      await expect.poll(() => notesOfNext(process)).toEqual([]);
      await member(await redis.connect(name)).call([hourly(1)]);
      const held = process.open([hourly(1)]);
      await settle();
      expect(held.started).toBe(false);
    });
  });

  it('names a refusal, and recovers when it ends', async () => {
    const redis = await startRedis();
    const process = member(await redis.connect(name));
    const { client: admin } = await redis.connect('ioredis');
    await admin.config('SET', 'maxmemory', '1');
    expect(await notesOfNext(process)).toMatchObject([{ message: expect.stringContaining('with OOM') }]);
    await admin.config('SET', 'maxmemory', '0');
    await expect.poll(() => notesOfNext(process)).toEqual([]);
  });

  it('goes on when the client has been closed', async () => {
    const connection = await (await startRedis()).connect(name);
    const process = member(connection);
    connection.close();
    process.pause('chat', 1000);
    expect(await notesOfNext(process)).toEqual([LOCAL]);
  });
});
