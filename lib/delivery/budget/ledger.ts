import { Observable } from 'rxjs';
import type { Rate } from '../../model/index.js';
import { Bucket, unlimited } from './bucket.js';
import type { Clock } from './clock.js';

const SWEEP_EVERY_MS = 1000;

interface Waiter {
  readonly rates: readonly Rate[];
  readonly urgent: boolean;
  readonly start: (buckets: Bucket<Waiter>[]) => void;
  heldBy?: Bucket<Waiter> | undefined;
}

/** Every key's use on one clock. A call waits in the queue of a key that is holding it up, and only those have timers. */
export class Ledger {
  private readonly buckets = new Map<string, Bucket<Waiter>>();
  private sweptAt = -Infinity;

  constructor(private readonly clock: Clock) {}

  /** How many keys are remembered. */
  get size(): number {
    return this.buckets.size;
  }

  get hasQueue(): boolean {
    return [...this.buckets.values()].some(({ messages, optionals }) => messages.size + optionals.size > 0);
  }

  acquire(rates: readonly Rate[], urgent: boolean): Observable<void> {
    return new Observable((subscriber) => {
      // A subscriber that has already left would never give its slot back.
      if (subscriber.closed) return;
      let used: Bucket<Waiter>[] = [];
      const start = (buckets: Bucket<Waiter>[]): void => {
        used = buckets;
        subscriber.next();
      };
      const waiter: Waiter = { rates, urgent, start };
      subscriber.add(() => this.leave(waiter, used));
      this.sweep();
      this.place(waiter);
    });
  }

  /** A wait whose end depends on a call in flight does not count, since nobody would say when it is over. */
  optionalWaitMs(rates: readonly Rate[]): number {
    const now = this.clock.now();
    const times = rates.map(({ key }) => this.buckets.get(key)?.readyAt(now, false) ?? now);
    return Math.max(now, ...times.filter((time) => time < Infinity)) - now;
  }

  pause(keys: readonly string[], ms: number): void {
    for (const key of keys) {
      const bucket = this.buckets.get(key) ?? this.bucketOf(unlimited(key));
      bucket.pausedUntil = Math.max(bucket.pausedUntil, this.clock.now() + ms);
      this.arm(bucket);
    }
  }

  /** Starts a call, or queues it. `passed` is a key in whose queue it has just had its turn. */
  private place(waiter: Waiter, passed?: Bucket<Waiter>): void {
    const { urgent } = waiter;
    const now = this.clock.now();
    // A key with no limit has nothing to count, and needs a bucket only once it has been paused.
    const counted = waiter.rates.filter(
      ({ key, calls, burst }) => (burst ?? calls) < Infinity || this.buckets.has(key),
    );
    const buckets = counted.map((rate) => this.bucketOf(rate));
    const isQueued = ({ messages, optionals }: Bucket<Waiter>): boolean =>
      messages.size > 0 || (!urgent && optionals.size > 0);
    const heldBy = buckets.find(
      (bucket) => bucket.readyAt(now, urgent) > now || (bucket !== passed && isQueued(bucket)),
    );
    waiter.heldBy = heldBy;
    if (heldBy) {
      (urgent ? heldBy.messages : heldBy.optionals).add(waiter);
      return this.arm(heldBy);
    }
    for (const bucket of buckets) bucket.start(now, urgent);
    waiter.start(buckets);
  }

  private leave(waiter: Waiter, used: readonly Bucket<Waiter>[]): void {
    const { heldBy, urgent } = waiter;
    if (heldBy) {
      (urgent ? heldBy.messages : heldBy.optionals).delete(waiter);
      this.arm(heldBy);
    }
    for (const bucket of used) {
      bucket.end(this.clock.now(), urgent);
      this.arm(bucket);
    }
  }

  /** Sets a key's timer for the first call in its queue. */
  private arm(bucket: Bucket<Waiter>): void {
    bucket.timer?.unsubscribe();
    bucket.timer = undefined;
    if (bucket.messages.size + bucket.optionals.size === 0) return;
    const now = this.clock.now();
    const readyAt = bucket.readyAt(now, bucket.messages.size > 0);
    if (readyAt < Infinity) bucket.timer = this.clock.schedule(() => this.wake(bucket), readyAt - now);
  }

  private wake(bucket: Bucket<Waiter>): void {
    for (;;) {
      const queue = bucket.messages.size > 0 ? bucket.messages : bucket.optionals;
      const [waiter] = queue;
      const now = this.clock.now();
      if (!waiter || bucket.readyAt(now, waiter.urgent) > now) return this.arm(bucket);
      queue.delete(waiter);
      this.place(waiter, bucket);
    }
  }

  private bucketOf(rate: Rate): Bucket<Waiter> {
    let bucket = this.buckets.get(rate.key);
    if (!bucket) this.buckets.set(rate.key, (bucket = new Bucket(rate)));
    bucket.rate = rate;
    return bucket;
  }

  /** Forgets idle keys during other work, since a timer for it would keep the process alive. */
  private sweep(): void {
    const now = this.clock.now();
    if (now - this.sweptAt < SWEEP_EVERY_MS) return;
    this.sweptAt = now;
    for (const [key, bucket] of this.buckets) if (bucket.isIdle(now)) this.buckets.delete(key);
  }
}
