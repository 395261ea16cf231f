import { runScript, type RedisClient } from './client.js';

/** How long a reply keeps its place after its process was last heard from. */
const LEASE_MS = 5000;

/** Where a reply stands. `first` is 0, which is also what `Link` answers without Redis. */
export const STANDING = { first: 0, behind: 1, interrupted: 2 } as const;

/** One reply in one conversation's queue. */
export interface Place {
  readonly conversation: string;
  /** The id of its process, a colon, and a number that grows with each reply of that process. */
  readonly id: string;
}

/** `queue` lists the replies, oldest first. `leases` has the time at which each one's lease ends, and who must stop. */
const NAMES = `local queue, leases, me = KEYS[1], KEYS[2], ARGV[1]
local function remove(id)
  redis.call('lrem', queue, 1, id)
  redis.call('hdel', leases, id, 'stop:' .. id)
end
`;

/**
 * A process also keeps its own replies in order. If two of them reach Redis the other way round, by two connections,
 * each would wait for the other for ever. So a reply joins in front of any later one of its process.
 */
const RENEW = `${NAMES}
local function join()
  local process, number = me:match('(.+):(%d+)')
  for _, id in ipairs(redis.call('lrange', queue, 0, -1)) do
    local itsProcess, itsNumber = id:match('(.+):(%d+)')
    if itsProcess == process and tonumber(itsNumber) > tonumber(number) then
      return redis.call('linsert', queue, 'before', id, me)
    end
  end
  redis.call('rpush', queue, me)
end

local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if redis.call('hset', leases, me, now + ${LEASE_MS}) == 1 then join() end
redis.call('pexpire', queue, ${LEASE_MS})
redis.call('pexpire', leases, ${LEASE_MS})
if redis.call('hexists', leases, 'stop:' .. me) == 1 then return ${STANDING.interrupted} end

while true do
  local first = redis.call('lindex', queue, 0)
  if not first or first == me then return ${STANDING.first} end
  if tonumber(redis.call('hget', leases, first) or 0) > now then return ${STANDING.behind} end
  remove(first)
end`;

const INTERRUPT = `${NAMES}
if redis.call('hexists', leases, me) == 0 then return end
for _, id in ipairs(redis.call('lrange', queue, 0, -1)) do
  if id == me then return end
  redis.call('hset', leases, 'stop:' .. id, 1)
end`;

const LEAVE = `${NAMES}remove(me)`;
const PROBE = `redis.call('set', KEYS[1], 1, 'px', 1000)`;

/** The open replies of each conversation, in Redis. Only Redis's clock is read, and the keys expire by themselves. */
export class Queues {
  constructor(
    private readonly client: RedisClient,
    private readonly keyPrefix: string,
  ) {}

  /** Joins the queue or renews the lease, drops dead replies from the front, and gives the reply's `STANDING`. */
  renew(place: Place): Promise<number> {
    return this.run(RENEW, place);
  }

  /** Tells the replies in front of this one to stop. */
  async interrupt(place: Place): Promise<void> {
    await this.run(INTERRUPT, place);
  }

  async leave(place: Place): Promise<void> {
    await this.run(LEAVE, place);
  }

  /** Writes by script, as `renew` does, so that a server that refuses either is not taken to be working. */
  async probe(): Promise<void> {
    await runScript(this.client, PROBE, [`${this.keyPrefix}:turns:probe`], []);
  }

  private run(script: string, { conversation, id }: Place): Promise<number> {
    // The braces keep both keys on one node of a cluster.
    const key = `${this.keyPrefix}:turns:{${conversation}}`;
    return runScript(this.client, script, [`${key}:queue`, `${key}:leases`], [id]);
  }
}
