import { RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible';
import { isIoredis, runScript, type RedisClient } from './client.js';

/** The limiter counts in whole seconds. Rounding up errs on the side of waiting. */
const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** A key's time to live is its debt. Adds ARGV[1] to it, unless that passes ARGV[2], and gives the sum either way. */
const BORROW = `local debt = math.max(0, redis.call('pttl', KEYS[1])) + ARGV[1]
if debt <= tonumber(ARGV[2]) then redis.call('set', KEYS[1], 1, 'px', debt) end
return debt`;
const OWE_AT_LEAST = `if redis.call('pttl', KEYS[1]) < tonumber(ARGV[1]) then redis.call('set', KEYS[1], 1, 'px', ARGV[1]) end`;

/** Names in Redis that are taken for a time, and free themselves. */
export class Store {
  private readonly limiter: RateLimiterRedis;
  /** Redis is not asked again about a name until it may be free. */
  private readonly knownTaken = new RateLimiterMemory({ points: 1, duration: 1 });

  constructor(
    private readonly client: RedisClient,
    keyPrefix: string,
  ) {
    this.limiter = new RateLimiterRedis({
      storeClient: client,
      useRedisPackage: !isIoredis(client),
      keyPrefix,
      points: 1,
      duration: 1,
    });
  }

  /**
   * Takes a free name for `leaseMs` and gives 0, or gives the milliseconds until it may be free. Its holder can cut a
   * lease down to `shortestMs`.
   */
  async take(name: string, leaseMs: number, shortestMs: number): Promise<number> {
    const knownMs = (await this.knownTaken.get(name))?.msBeforeNext ?? 0;
    if (knownMs > 0) return knownMs;
    const { isFirstInDuration, msBeforeNext } = await this.limiter.penalty(name, 1, {
      customDuration: seconds(leaseMs),
    });
    const takenMs = Math.max(1, Math.min(msBeforeNext, shortestMs));
    await this.knownTaken.set(name, 1, takenMs / 1000);
    return isFirstInDuration ? 0 : takenMs;
  }

  /** Keeps a name taken for `ms` from now. */
  async keep(name: string, ms: number): Promise<void> {
    await this.limiter.set(name, 1, seconds(ms));
  }

  /** The milliseconds for which a name is still taken. */
  async timeLeft(name: string): Promise<number> {
    return Math.max(0, (await this.limiter.get(name))?.msBeforeNext ?? 0);
  }

  /** Adds `ms` to a debt that time pays off, if the sum is within `limitMs`. Gives the sum either way. */
  borrow(name: string, ms: number, limitMs: number): Promise<number> {
    return this.run(BORROW, name, ms, limitMs);
  }

  /** Raises a debt or a pause to `ms` in one step, and leaves a longer one as it is. */
  async oweAtLeast(name: string, ms: number): Promise<void> {
    await this.run(OWE_AT_LEAST, name, ms);
  }

  /** Writes by script, as `take` does, so that a server that refuses either is not taken to be working. */
  async probe(): Promise<void> {
    await this.limiter.penalty('probe');
  }

  private run(script: string, name: string, ...numbers: number[]): Promise<number> {
    return runScript(this.client, script, [this.limiter.getKey(name)], numbers);
  }
}
