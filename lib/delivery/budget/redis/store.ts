import { RateLimiterRedis, RateLimiterRes } from 'rate-limiter-flexible';

/** A client of node-redis or ioredis. */
export interface RedisClient {
  readonly eval: (...args: never[]) => unknown;
  readonly multi: (...args: never[]) => unknown;
}

/** The limiter counts in whole seconds. Rounding up errs on the side of waiting. */
const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** Names in Redis that are taken for a time, and free themselves. */
export class Store {
  private readonly limiter: RateLimiterRedis;

  constructor(client: RedisClient, keyPrefix: string) {
    this.limiter = new RateLimiterRedis({
      storeClient: client,
      useRedisPackage: !('defineCommand' in client),
      keyPrefix,
      points: 1,
      duration: 1,
      // Redis is not asked again about a name until it is due to be free.
      inMemoryBlockOnConsumed: 1,
    });
  }

  /** Takes a free name and gives 0, or gives the milliseconds for which it is still taken. */
  async take(name: string, ms: number): Promise<number> {
    try {
      await this.limiter.consume(name, 1, { customDuration: seconds(ms) });
      return 0;
    } catch (refusal) {
      if (refusal instanceof RateLimiterRes) return Math.max(1, refusal.msBeforeNext);
      throw refusal;
    }
  }

  /** Keeps a name taken for `ms` from now. */
  async keep(name: string, ms: number): Promise<void> {
    await this.limiter.set(name, 1, seconds(ms));
  }

  /** The milliseconds for which a name is still taken. */
  async timeLeft(name: string): Promise<number> {
    return Math.max(0, (await this.limiter.get(name))?.msBeforeNext ?? 0);
  }

  /** Writes by script, as `take` does, so that a server that refuses either does not pass for well. */
  async probe(): Promise<void> {
    await this.limiter.penalty('probe');
  }
}
