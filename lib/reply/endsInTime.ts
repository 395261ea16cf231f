import { Observable, tap } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import type { Backlog } from '../support/gate.js';
import { StallError } from './stallError.js';

/**
 * Fails a user's operator that stays silent for `stallMs` after its source has ended. Before then it may be holding text
 * on purpose, as `finalAnswerOnly` does. With a `gate`, the tokens that it gives are collected there.
 */
export function endsInTime<In, Out>(
  operator: OperatorFunction<In, Out>,
  name: string,
  stallMs: number,
  scheduler: SchedulerLike,
  gate?: Backlog,
): OperatorFunction<In, Out> {
  if (stallMs === Infinity) return operator;
  const reason = `The ${name} gave no answer for ${stallMs} ms. If it needs longer, raise stallMs.`;
  return (source) =>
    new Observable((subscriber) => {
      let heardAt = -Infinity;
      const check = (): void => {
        gate?.release();
        heardAt = Math.min(heardAt, scheduler.now());
        const leftMs = heardAt + stallMs - scheduler.now();
        if (leftMs > 0) subscriber.add(scheduler.schedule(check, leftMs));
        else subscriber.error(new StallError(reason));
      };
      const start = (): void => subscriber.add(scheduler.schedule(check, stallMs));
      source
        .pipe(
          tap({ error: start, complete: start }),
          operator,
          tap(() => (heardAt = gate?.lastInputAt ?? scheduler.now())),
        )
        .subscribe(subscriber);
    });
}
