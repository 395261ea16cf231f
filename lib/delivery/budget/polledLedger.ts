import { Observable, Subscription } from 'rxjs';
import type { Rate } from '../../model/index.js';
import { ABANDONED_AFTER_MS, POLL_EVERY_MS } from '../../support/runtime.js';
import type { Clock } from './clock.js';
import { Ledger } from './ledger.js';

/**
 * A ledger for a runtime that keeps requests apart. Only records are shared: the ledger has no timers, and a call
 * learns of its turn by a timer of its own, so it goes on in the request that made it.
 */
export class PolledLedger {
  private readonly alarms = new Set<{ readonly at: number; readonly work: () => void }>();
  /** Each call's entry in the ledger, and when it last polled. */
  private readonly entries = new Map<Subscription, number>();
  private readonly ledger: Ledger;
  private updatedAt = -Infinity;

  constructor(private readonly clock: Clock) {
    this.ledger = new Ledger({
      now: () => clock.now(),
      schedule: (work, delayMs) => {
        const alarm = { at: clock.now() + delayMs, work };
        this.alarms.add(alarm);
        return new Subscription(() => this.alarms.delete(alarm));
      },
    });
  }

  get hasQueue(): boolean {
    return this.ledger.hasQueue;
  }

  acquire(rates: readonly Rate[], urgent: boolean): Observable<void> {
    return new Observable((subscriber) => {
      if (subscriber.closed) return;
      let entry = Subscription.EMPTY;
      let timer = Subscription.EMPTY;
      let state: 'waiting' | 'granted' | 'started' = 'waiting';

      const poll = (): void => {
        // The call joins the ledger at its first poll, and again if a late poll got it removed as abandoned.
        if (entry.closed && state !== 'started') {
          state = 'waiting';
          entry = this.ledger.acquire(rates, urgent).subscribe(() => (state = 'granted'));
        }
        this.entries.set(entry, this.clock.now());
        this.update();
        timer = this.clock.schedule(poll, POLL_EVERY_MS);
        if (state !== 'granted') return;
        state = 'started';
        subscriber.next();
      };
      subscriber.add(() => {
        timer.unsubscribe();
        this.remove(entry);
      });
      poll();
    });
  }

  pause(keys: readonly string[], ms: number): void {
    this.ledger.pause(keys, ms);
  }

  private update(): void {
    const now = this.clock.now();
    if (now === this.updatedAt) return;
    this.updatedAt = now;
    for (const [entry, polledAt] of this.entries) if (now - polledAt > ABANDONED_AFTER_MS) this.remove(entry);
    for (const alarm of this.alarms) if (alarm.at <= now && this.alarms.delete(alarm)) alarm.work();
  }

  private remove(entry: Subscription): void {
    this.entries.delete(entry);
    entry.unsubscribe();
  }
}
