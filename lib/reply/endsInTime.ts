import { Observable, tap } from 'rxjs';
import type { OperatorFunction, SchedulerLike, Subscription } from 'rxjs';
import { StallError } from './stallError.js';

/**
 * Fails a user's operator that stays silent for `stallMs` after its source has ended. Before then it may be holding text
 * on purpose, as `finalAnswerOnly` does.
 */
export function endsInTime<In, Out>(
  operator: OperatorFunction<In, Out>,
  name: string,
  stallMs: number,
  scheduler: SchedulerLike,
): OperatorFunction<In, Out> {
  if (stallMs === Infinity) return operator;
  const reason = `The ${name} gave no answer for ${stallMs} ms. If it needs longer, raise stallMs.`;
  return (source) =>
    new Observable((subscriber) => {
      let timer: Subscription | undefined;
      const restart = (): void => {
        timer?.unsubscribe();
        timer = scheduler.schedule(() => subscriber.error(new StallError(reason)), stallMs);
        subscriber.add(timer);
      };
      source
        .pipe(
          tap({ error: restart, complete: restart }),
          operator,
          tap(() => timer && restart()),
        )
        .subscribe(subscriber);
    });
}
