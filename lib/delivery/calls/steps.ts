import * as E from 'fp-ts/lib/Either.js';
import { defer, Observable, Subscription, type ObservableInput, type SchedulerLike } from 'rxjs';
import { subscribeWithin } from '../../support/subscribeWithin.js';
import { CUT_OFF, timedOut, type Outcome } from './outcome.js';

// Every draft takes these two steps. As pipes of operators they would make a dozen subscribers each time.

/** Holds a turn for as long as `run` takes. Until the turn has come, `giveUp` completes it without a value. */
export const duringTurn = <Turn, T>(
  turn: Observable<Turn>,
  giveUp: Observable<unknown>,
  run: (turn: Turn) => Observable<T>,
): Observable<T> =>
  new Observable((subscriber) => {
    const waiting = giveUp.subscribe(() => subscriber.complete());
    subscriber.add(waiting);
    subscribeWithin(subscriber, turn, {
      next(value) {
        if (waiting.closed) return;
        waiting.unsubscribe();
        run(value).subscribe(subscriber);
      },
      error: (error: unknown) => subscriber.error(error),
      complete: () => waiting.closed || subscriber.complete(),
    });
  });

/** Makes a call and emits once: its first value or its end, unless `limitMs` or `cutOff` comes first. Its error passes. */
export const firstAnswer = <T>(
  call: () => ObservableInput<T>,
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
      error: (error) => subscriber.error(error),
    });
    if (!subscriber.closed) waiting.add(scheduler.schedule(() => settle(timedOut(limitMs)), limitMs));
  });
