import type { Rate } from '../../lib/transport/index.js';

export type Pace = Pick<Rate, 'calls' | 'perMs'>;

/**
 * The rate of one route, as Discord's `X-RateLimit` headers announce it. The object is updated in place, so that calls
 * which are already waiting for the budget follow the new rate too. Until the first answer, calls go one at a time.
 */
export class Bucket implements Rate {
  calls = 1;
  perMs = 0;
  /** Discord's name for it. Routes of one channel that have the same name are counted together. */
  name: string | null = null;

  private remaining = 0;
  private resetAt = 0;
  private inFlight = 0;

  constructor(
    readonly key: string,
    /** The pace to keep when no headers come, as behind some proxies. */
    private readonly usual: Pace,
  ) {}

  /** How long until the route takes a call again. The budget cannot know this, since the bot's own calls count too. */
  get waitMs(): number {
    return this.remaining > this.inFlight ? 0 : Math.max(0, this.resetAt - Date.now());
  }

  start(): void {
    this.inFlight += 1;
  }

  end(): void {
    this.inFlight -= 1;
  }

  learn(headers: Pick<Headers, 'get'>): void {
    const read = (name: string): number => Number(headers.get(`x-ratelimit-${name}`) ?? NaN);
    const [limit, remaining, resetMs] = [read('limit'), read('remaining'), Math.ceil(1000 * read('reset-after'))];
    if (!(limit >= 1 && remaining >= 0 && resetMs >= 0 && resetMs < Infinity)) {
      if (this.perMs === 0) Object.assign(this, this.usual);
      return;
    }
    // Only what is left of the window is announced, so the longest time seen is nearest to its length.
    this.perMs = Math.max(resetMs, limit === this.calls && this.resetAt > 0 ? this.perMs : 0);
    this.calls = limit;
    this.remaining = remaining;
    this.resetAt = Date.now() + resetMs;
    this.name = headers.get('x-ratelimit-bucket');
  }
}

const FORGET_AFTER_MS = 10 * 60_000;

interface Routes {
  readonly buckets: Map<string, Bucket>;
  readonly usedAt: number;
}

/** By client, and then by channel or interaction, least recently used first. */
const known = new WeakMap<object, Map<string, Routes>>();

/** The bucket of a route, which all of a client's transports for one channel or interaction share. */
export function bucketOf(client: object, resource: string, route: string, usual: Pace): Bucket {
  const resources = known.get(client) ?? new Map<string, Routes>();
  const buckets = resources.get(resource)?.buckets ?? new Map<string, Bucket>();
  const now = Date.now();
  resources.delete(resource);
  for (const [idle, { usedAt }] of resources) {
    if (now - usedAt < FORGET_AFTER_MS) break;
    resources.delete(idle);
  }
  known.set(client, resources.set(resource, { buckets, usedAt: now }));

  const own = buckets.get(route) ?? new Bucket(`${resource}:${route}`, usual);
  buckets.set(route, own);
  return [...buckets.values()].find(({ name }) => name !== null && name === own.name) ?? own;
}
