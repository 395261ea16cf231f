import { knownOptions } from '../../support/knownOptions.js';
import { count, duration, refuse, type Options } from '../../support/options.js';

/** A client of node-redis or ioredis. */
export interface RedisClient {
  readonly eval: (...args: never[]) => unknown;
  readonly multi: (...args: never[]) => unknown;
}

export interface RedisSettings {
  /** Starts the name of every key in Redis. */
  keyPrefix: string;
  /** How long to wait for an answer from Redis before going on without it. */
  timeoutMs: number;
}

export function checkRedis(
  client: RedisClient,
  options: Options<RedisSettings>,
  usualTimeoutMs: number,
): RedisSettings {
  const { keyPrefix = 'rxjs-reply', timeoutMs = usualTimeoutMs } = knownOptions(options, {
    keyPrefix: true,
    timeoutMs: true,
  });
  if (typeof client?.eval !== 'function' || typeof client.multi !== 'function') {
    // Not `refuse`, which would show a connection string and its password.
    throw new RangeError('client must be a client of node-redis or ioredis, not an address or a promise of a client.');
  }
  if (typeof keyPrefix !== 'string' || keyPrefix === '') refuse('keyPrefix', 'a string that is not empty', keyPrefix);
  count('timeoutMs', duration('timeoutMs', timeoutMs));
  return { keyPrefix, timeoutMs };
}

export const isIoredis = (client: RedisClient): boolean => 'defineCommand' in client;

/** Runs a Lua script, and gives the number that it returns. */
export async function runScript(
  client: RedisClient,
  script: string,
  keys: readonly string[],
  args: readonly (string | number)[],
): Promise<number> {
  const values = args.map(String);
  const rest = isIoredis(client) ? [keys.length, ...keys, ...values] : [{ keys, arguments: values }];
  return Number(await client.eval(...([script, ...rest] as never[])));
}
