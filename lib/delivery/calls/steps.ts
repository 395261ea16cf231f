import * as E from 'fp-ts/lib/Either.js';
import { defer, Observable, Subscription, type ObservableInput, type SchedulerLike } from 'rxjs';
import { subscribeWithin } from '../../support/subscribeWithin.js';
import { CUT_OFF, timedOut, type Outcome } from './outcome.js';

// Every draft takes these two steps. As pipes of operators they would make a dozen subscribers each time.

/** Waits for a slot in the budget, and holds it while `run` lasts. If `giveUp` emits first, it completes without a value. */
export const withSlot = <Slot, T>(
  slot: Observable<Slot>,
  giveUp: Observable<unknown>,
  run: (slot: Slot) => Observable<T>,
): Observable<T> =>
  new Observable((subscriber) => {
    const waiting = giveUp.subscribe(() => subscriber.complete());
    subscriber.add(waiting);
    subscribeWithin(subscriber, slot, {
      next(value) {
        if (waiting.closed) return;
        waiting.unsubscribe();
        run(value).subscribe(subscriber);
      },
      error: (error: unknown) => subscriber.error(error),
      complete: () => waiting.closed || subscriber.complete(),
    });
  });

/** Makes a call, and emits one outcome: its first value, completion or error, or a failure if `limitMs` or `cutOff` comes first. */
export const firstAnswer = <T>(
  call: () => ObservableInput<T>,
  ofError: (error: unknown) => Outcome<undefined>,
  limitMs: number,
  scheduler: SchedulerLike,
  cutOff: Observable<unknown>,
): Observable<Outcome<T | undefined>> =>
  new Observable((subscriber) => {
    const waiting = new Subscription();
    const settle = (outcome: Outcome<T | undefined>): void => {
      waiting.unsubscribe();
      subscriber.next(outcome);
      subscriber.complete();
    };
    const answer = (value?: T): void => settle(E.right(value));
    subscriber.add(waiting);
    waiting.add(cutOff.subscribe(() => settle(CUT_OFF)));
    subscribeWithin(waiting, defer(call), {
      next: answer,
      complete: answer,
      error: (error) => settle(ofError(error)),
    });
    if (!subscriber.closed) waiting.add(scheduler.schedule(() => settle(timedOut(limitMs)), limitMs));
  });
