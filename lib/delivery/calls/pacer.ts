import { concatMap, defer, map, Observable, race, Subscription, tap, timer, type SchedulerLike } from 'rxjs';
import type { CallName, Rate, Transport } from '../../model/index.js';
import type { ReplyListeners } from '../../support/replyListeners.js';
import { forMessages, unlimited } from '../budget/bucket.js';
import type { Budget, BudgetUser } from '../budget/budget.js';
import type { SteadyClock } from '../budget/clock.js';
import { checkRate } from './checks.js';
import { newNonce } from './nonce.js';
import type { RetryPolicy } from './retryPolicy.js';

/** A call counts as slow once it has waited this long for its slot. A shorter wait is better than a second message. */
const SLOW_AFTER_MS = 250;

/** Gets one reply's calls their slots in the budget. A slot is held for as long as its subscription lasts. */
export class Pacer {
  /** Stands in for the rates of a transport that has none, so that a pause which the platform asks for still holds. */
  private ownRates: Rate[] | undefined;
  /** The slot for which a slow call was skipped. It is kept for the send that takes that call's place. */
  private reserved: Subscription | undefined;
  /** The call that showed the last draft, and that will likely show the next. */
  private draftCall: CallName | undefined;
  private readonly user: BudgetUser;

  constructor(
    private readonly transport: Transport,
    private readonly budget: Budget,
    private readonly listeners: ReplyListeners,
    private readonly clock: SteadyClock,
    scheduler: SchedulerLike,
  ) {
    this.user = { scheduler, onNote: listeners.onNote };
  }

  /** A slot for an optional call, no sooner than `waitMs`. It also uses the rates of `later`, a call that must follow. */
  optional(name: CallName, later?: CallName, waitMs = 0): Observable<unknown> {
    // The call that begins a preview is followed by another kind, whose rates are not known here.
    if (name !== 'typing')
      this.draftCall = name === 'edit' || name === 'draft' || name === 'appendStream' ? name : undefined;
    const slot = (): Observable<unknown> =>
      this.acquire(name, [...this.ratesOf(name), ...(later ? this.ratesBeyond(later, name) : [])], false);
    return waitMs > 0 ? this.clock.after(waitMs).pipe(concatMap(slot)) : slot();
  }

  /** How long the budget is sure to hold up the next draft. */
  nextDraftMs(): number {
    const { draftCall, budget } = this;
    return (draftCall && budget.optionalWaitMs?.(this.ratesOf(draftCall), this.user)) ?? 0;
  }

  /** A slot for a required call, no sooner than `waitMs`. Emits false if the call is to be skipped as too slow. */
  required(name: CallName, waitMs: number, skipIfSlow: RetryPolicy['skipIfSlow']): Observable<boolean> {
    const { reserved } = this;
    this.draftCall = undefined;
    if (reserved && name === 'send') {
      this.reserved = undefined;
      return new Observable((subscriber) => {
        subscriber.add(reserved);
        subscriber.next(true);
      });
    }
    const slot = defer(() => this.acquire(name, this.ratesOf(name), true)).pipe(map(() => true));
    const own = waitMs > 0 ? this.clock.after(waitMs).pipe(concatMap(() => slot)) : slot;
    // If the call has only the rates of a send, a send would wait just as long.
    if (!skipIfSlow || this.ratesBeyond(name, 'send').length === 0) return own;
    const slow = timer(SLOW_AFTER_MS, this.user.scheduler);
    const skip: Observable<unknown> = skipIfSlow === 'always' ? slow : slow.pipe(concatMap(() => this.reserveSend()));
    return race(own, skip.pipe(map(() => false)));
  }

  /** Pauses some keys for every reply. By default they are all those of the call. */
  pause(name: CallName, ms: number, keys: readonly string[] | undefined): void {
    this.budget.pause(keys ?? this.ratesOf(name).map(({ key }) => key), ms, this.user);
  }

  /** Gives back a slot that was reserved for a send that never came. */
  release(): void {
    this.reserved?.unsubscribe();
  }

  private ratesOf(name: CallName): readonly Rate[] {
    const rates = this.transport.rates?.(name) ?? [];
    rates.forEach(checkRate);
    return rates.length > 0 ? rates : (this.ownRates ??= [unlimited(`reply:${newNonce()}`)]);
  }

  /** The rates that one call has and the other has not. */
  private ratesBeyond(name: CallName, other: CallName): Rate[] {
    const others = this.ratesOf(other);
    return this.ratesOf(name).filter(({ key }) => others.every((rate) => rate.key !== key));
  }

  private acquire(call: CallName, rates: readonly Rate[], urgent: boolean): Observable<unknown> {
    const { onEvent } = this.listeners;
    const slot = this.budget.acquire(urgent ? rates.flatMap(forMessages) : rates, urgent, this.user);
    if (!onEvent) return slot;
    const since = this.clock.now();
    return slot.pipe(
      tap(() => {
        const ms = this.clock.now() - since;
        if (ms > 0) onEvent({ type: 'wait', cause: 'budget', call, ms });
      }),
    );
  }

  /** Emits once a send has a slot. From then on the slot outlives this subscription. */
  private reserveSend(): Observable<void> {
    return new Observable((subscriber) => {
      const slot = new Subscription();
      let isGranted = false;
      const next = (): void => {
        isGranted = true;
        this.reserved = slot;
        subscriber.next();
      };
      const error = (cause: unknown): void => subscriber.error(cause);
      slot.add(this.acquire('send', this.ratesOf('send'), true).subscribe({ next, error }));
      return () => isGranted || slot.unsubscribe();
    });
  }
}
