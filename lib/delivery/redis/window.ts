import {
  concatMap,
  finalize,
  ignoreElements,
  interval,
  map,
  min,
  NEVER,
  of,
  range,
  startWith,
  takeWhile,
  tap,
} from 'rxjs';
import type { Observable } from 'rxjs';
import type { Rate } from '../../model/index.js';
import { allowance, refillMs } from '../budget/bucket.js';
import type { BudgetUser } from '../budget/budget.js';
import type { Link } from './link.js';
import type { Store } from './store.js';

/** How long a call must wait. If that is 0, it also has the slot that was taken, or the debt of its burst. */
export interface Claim {
  readonly waitMs: number;
  readonly slot?: string;
  readonly debtMs?: number;
}

/** How long a process can stall in a call without losing its slot. */
const STALL_MS = 4000;
const RENEW_EVERY_MS = 1000;

/** A call in flight may reach the platform at any time until its next renewal, however late that comes. */
const leaseOf = ({ perMs }: Rate): number => RENEW_EVERY_MS + STALL_MS + perMs;
const pauseOf = (key: string): string => `pause:${key}`;
const debtOf = (key: string): string => `debt:${key}`;

/**
 * The rates of all processes. The limiter's own windows are fixed, and let twice the rate through at an edge. So a rate
 * is `calls` slots, each with a limit of one and taken until `perMs` after its call ends, which makes the window slide.
 * A rate with a burst is one debt instead: the time until all of the burst is back.
 */
export class SharedWindow {
  constructor(private readonly link: Link<Store>) {}

  /** Tries once for a slot. */
  claim(rate: Rate, urgent: boolean, user: BudgetUser): Observable<Claim> {
    const hasSlots = rate.calls < Infinity && rate.perMs > 0;
    const take = rate.burst ? this.borrow(rate, urgent, user) : this.firstFree(rate, urgent, user);
    return this.link
      .ask((store) => store.timeLeft(pauseOf(rate.key)), user)
      .pipe(concatMap((waitMs) => (waitMs === 0 && hasSlots ? take : of({ waitMs }))));
  }

  /**
   * Emits once, and keeps a slot until `perMs` after unsubscription. It is renewed, not taken for long, so that the
   * slots of a process that dies soon come back.
   */
  hold({ slot, debtMs }: Claim, rate: Rate, { scheduler }: BudgetUser): Observable<void> {
    if (debtMs) {
      // The platform may have seen the call as late as its end.
      const countFromEnd = (): void => this.link.tell((store) => store.oweAtLeast(debtOf(rate.key), debtMs));
      return NEVER.pipe(startWith(undefined), finalize(countFromEnd));
    }
    if (!slot) return of(undefined);
    const keepFor = (ms: number) => (): void => this.link.tell((store) => store.keep(slot, ms));
    return interval(RENEW_EVERY_MS, scheduler).pipe(
      tap(keepFor(leaseOf(rate))),
      ignoreElements(),
      startWith(undefined),
      finalize(keepFor(rate.perMs)),
    );
  }

  /** Never cuts a longer pause short, even one that another process sets at the same moment. */
  pause(key: string, ms: number, { scheduler }: BudgetUser): void {
    const until = scheduler.now() + ms;
    this.link.tell(async (store) => {
      const pausedMs = await store.timeLeft(pauseOf(key));
      // The answer may have been long in coming.
      const wantedMs = until - scheduler.now();
      if (wantedMs > pausedMs) await store.oweAtLeast(pauseOf(key), Math.ceil(wantedMs));
    });
  }

  private borrow(rate: Rate, urgent: boolean, user: BudgetUser): Observable<Claim> {
    const limitMs = allowance(rate, urgent) * refillMs(rate);
    return this.link
      .ask((store) => store.borrow(debtOf(rate.key), refillMs(rate), limitMs), user)
      .pipe(map((debtMs) => ({ debtMs, waitMs: Math.max(0, debtMs - limitMs) })));
  }

  /** Every call tries the slots in the same order, so the last ones, which only messages reach, are the last to go. */
  private firstFree(rate: Rate, urgent: boolean, user: BudgetUser): Observable<Claim> {
    return range(0, allowance(rate, urgent)).pipe(
      map((index) => `slot:${rate.key}:${index}`),
      concatMap((slot) => this.take(slot, rate, user)),
      takeWhile(({ waitMs }) => waitMs > 0, true),
      min((a, b) => a.waitMs - b.waitMs),
    );
  }

  private take(slot: string, rate: Rate, user: BudgetUser): Observable<Claim> {
    let isWanted = true;
    const question = async (store: Store): Promise<number> => {
      const waitMs = await store.take(slot, leaseOf(rate), rate.perMs);
      // Nobody is left to end the lease.
      if (waitMs === 0 && !isWanted) await store.keep(slot, rate.perMs);
      return waitMs;
    };
    return this.link.ask(question, user).pipe(
      map((waitMs) => ({ slot, waitMs })),
      finalize(() => (isWanted = false)),
    );
  }
}
