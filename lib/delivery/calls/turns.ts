import { concatMap, defer, map, Observable, race, Subscription, tap, timer } from 'rxjs';
import type { CallName, Rate } from '../../model/index.js';
import { forMessages, unlimited } from '../budget/bucket.js';
import type { Caller } from './caller.js';
import { checkRate } from './checks.js';
import { newNonce } from './nonce.js';
import type { Persistence } from './persistence.js';

/** About as long as a call takes: a wait that short is better than a second message. */
const PATIENCE_MS = 250;

/** One reply's use of the budget. A turn lasts as long as its subscription. */
export class Turns {
  /** Stands in for the rates of a transport that has none, so that a wait still holds up this reply. */
  private ownRates: Rate[] | undefined;
  /** The turn that a call gave way to, kept for the send that follows. */
  private reserved: Subscription | undefined;

  constructor(private readonly caller: Caller) {}

  ratesOf(name: CallName): readonly Rate[] {
    const rates = this.caller.transport.rates?.(name) ?? [];
    rates.forEach(checkRate);
    return rates.length > 0 ? rates : (this.ownRates ??= [unlimited(`reply:${newNonce()}`)]);
  }

  /** The turn of a call that can be spared. `later` is a call that it commits the reply to, and draws on too. */
  spare(name: CallName, later?: CallName, waitMs = 0): Observable<unknown> {
    const turn = (): Observable<unknown> =>
      this.acquire(name, [...this.ratesOf(name), ...(later ? this.ratesBeyond(later, name) : [])], false);
    return waitMs > 0 ? this.caller.clock.after(waitMs).pipe(concatMap(turn)) : turn();
  }

  /** The turn of a call that matters, no sooner than `waitMs`. Emits false if the call is to give way. */
  urgent(name: CallName, waitMs: number, givesWay: Persistence['givesWay']): Observable<boolean> {
    const { reserved, caller } = this;
    if (reserved && name === 'send') {
      this.reserved = undefined;
      return new Observable((subscriber) => {
        subscriber.add(reserved);
        subscriber.next(true);
      });
    }
    const turn = defer(() => this.acquire(name, this.ratesOf(name), true)).pipe(map(() => true));
    const own = waitMs > 0 ? caller.clock.after(waitMs).pipe(concatMap(() => turn)) : turn;
    // What holds up a call with no rate of its own holds up a send too.
    if (!givesWay || this.ratesBeyond(name, 'send').length === 0) return own;
    const late = timer(PATIENCE_MS, caller.scheduler);
    const rival: Observable<unknown> = givesWay === 'toSend' ? late.pipe(concatMap(() => this.reserve())) : late;
    return race(own, rival.pipe(map(() => false)));
  }

  release(): void {
    this.reserved?.unsubscribe();
  }

  private ratesBeyond(name: CallName, other: CallName): Rate[] {
    const others = this.ratesOf(other);
    return this.ratesOf(name).filter(({ key }) => others.every((rate) => rate.key !== key));
  }

  private acquire(call: CallName, rates: readonly Rate[], urgent: boolean): Observable<unknown> {
    const { caller } = this;
    const { budget } = caller.settings;
    const { onEvent } = caller.listeners;
    const turn = budget.acquire(urgent ? rates.flatMap(forMessages) : rates, urgent, caller);
    if (!onEvent) return turn;
    const since = caller.clock.now();
    return turn.pipe(
      tap(() => {
        const ms = caller.clock.now() - since;
        if (ms > 0) onEvent({ type: 'wait', cause: 'budget', call, ms });
      }),
    );
  }

  private reserve(): Observable<void> {
    return new Observable((subscriber) => {
      const turn = new Subscription();
      let isGranted = false;
      const next = (): void => {
        isGranted = true;
        this.reserved = turn;
        subscriber.next();
      };
      const error = (cause: unknown): void => subscriber.error(cause);
      turn.add(this.acquire('send', this.ratesOf('send'), true).subscribe({ next, error }));
      return () => isGranted || turn.unsubscribe();
    });
  }
}
