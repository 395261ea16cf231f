import { concatMap, finalize, ignoreElements, interval, map, min, of, range, startWith, takeWhile, tap } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Rate } from '../../../model/index.js';
import { allowance } from '../bucket.js';
import type { BudgetUser } from '../budget.js';
import type { Link } from './link.js';

/** Leave to go, with the slot that was taken if the rate has any, or a time to wait. */
export interface Claim {
  readonly waitMs: number;
  readonly slot?: string;
}

const pauseOf = (key: string): string => `pause:${key}`;

/**
 * The rates of all processes. The limiter's own windows are fixed, and let twice the rate through at an edge. So a rate
 * is `calls` slots, each with a limit of one and taken until `perMs` after its call ends, which makes the window slide.
 */
export class SharedWindow {
  constructor(private readonly link: Link) {}

  /** Tries once for a slot. */
  claim(rate: Rate, urgent: boolean, user: BudgetUser): Observable<Claim> {
    const hasSlots = rate.calls < Infinity && rate.perMs > 0;
    return this.link
      .ask((store) => store.timeLeft(pauseOf(rate.key)), user)
      .pipe(concatMap((waitMs) => (waitMs === 0 && hasSlots ? this.firstFree(rate, urgent, user) : of({ waitMs }))));
  }

  /**
   * Emits once, and keeps a slot until `perMs` after unsubscription. It is renewed, not taken for long, so that the
   * slots of a process that dies soon come back.
   */
  hold(slot: string, { perMs }: Rate, { scheduler }: BudgetUser): Observable<void> {
    const renew = (): void => this.link.tell((store) => store.keep(slot, perMs));
    return interval(perMs / 2, scheduler).pipe(tap(renew), ignoreElements(), startWith(undefined), finalize(renew));
  }

  /** Never cuts a longer pause short. */
  pause(key: string, ms: number, { scheduler }: BudgetUser): void {
    const until = scheduler.now() + ms;
    this.link.tell(async (store) => {
      const pausedMs = await store.timeLeft(pauseOf(key));
      // The answer may have been long in coming.
      const wantedMs = until - scheduler.now();
      if (wantedMs > pausedMs) await store.keep(pauseOf(key), wantedMs);
    });
  }

  /** Every call tries the slots in the same order, so the last ones, which only messages reach, are the last to go. */
  private firstFree(rate: Rate, urgent: boolean, user: BudgetUser): Observable<Claim> {
    return range(0, allowance(rate, urgent)).pipe(
      map((index) => `slot:${rate.key}:${index}`),
      concatMap((slot) =>
        this.link.ask((store) => store.take(slot, rate.perMs), user).pipe(map((waitMs) => ({ slot, waitMs }))),
      ),
      takeWhile(({ waitMs }) => waitMs > 0, true),
      min((a, b) => a.waitMs - b.waitMs),
    );
  }
}
