import { tap, timer, type Observable, type SchedulerLike } from 'rxjs';

/** One reply's time. Setting the system's clock back neither turns it back nor makes a wait longer. */
export class Clock {
  private latest = -Infinity;
  private skew = 0;

  constructor(readonly scheduler: SchedulerLike) {}

  now(): number {
    return this.reach(this.latest);
  }

  /** Emits after a time. Timers are steady, so that time has then passed whatever the scheduler's clock says. */
  after(ms: number): Observable<unknown> {
    const dueAt = this.now() + ms;
    return timer(ms, this.scheduler).pipe(tap(() => this.reach(dueAt)));
  }

  private reach(least: number): number {
    const told = this.scheduler.now();
    this.skew = Math.max(this.skew, least - told);
    return (this.latest = told + this.skew);
  }
}
