import { Observable, type Subscription } from 'rxjs';

/** What a budget needs of a scheduler. */
export interface Clock {
  now(): number;
  schedule(work: () => void, delayMs: number): Subscription;
}

/** A timer can fire this much before the system's clock agrees. */
const TIMER_SLACK_MS = 2;

/** Time that never runs backwards, though the system's clock may be set back. */
export class SteadyClock implements Clock {
  private latest = -Infinity;
  private lostMs = 0;

  constructor(private readonly source: Clock) {}

  /** Whether the source has been set back since it was last read. */
  get wasSetBack(): boolean {
    return this.source.now() + this.lostMs < this.latest;
  }

  now(): number {
    const now = this.source.now() + this.lostMs;
    if (now >= this.latest) return (this.latest = now);
    this.lostMs += this.latest - now;
    return this.latest;
  }

  /** Timers ignore the system's clock. So when one fires, at least its delay has passed, whatever that clock says. */
  schedule(work: () => void, delayMs: number): Subscription {
    const dueAt = this.now() + delayMs;
    return this.source.schedule(() => {
      if (this.now() < dueAt - TIMER_SLACK_MS) this.latest = dueAt;
      work();
    }, delayMs);
  }

  /** Emits once, after a time. */
  after(ms: number): Observable<void> {
    return new Observable((subscriber) =>
      this.schedule(() => {
        subscriber.next();
        subscriber.complete();
      }, ms),
    );
  }
}
