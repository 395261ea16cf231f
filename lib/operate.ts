import { find, Observable } from 'rxjs';
import type { OperatorFunction, SchedulerLike, Subscription } from 'rxjs';

/** The state of one subscription to an operator, and what it does with each notification. */
export interface Machine<In> {
  next(value: In): void;
  /** The source has ended: hand on what is held. `failed` tells an error from completion. */
  flush(failed: boolean): void;
}

/** One timer. Setting it again replaces the time set before. */
export interface Alarm {
  set(delay: number): void;
  clear(): void;
}

export interface Outlet<Out> {
  readonly emit: (value: Out) => void;
  readonly alarm: (scheduler: SchedulerLike, ring: () => void) => Alarm;
}

/**
 * Makes an operator of a machine, and keeps the promises that all of ours share. Values leave only once the step that
 * made them is over, and in order, so a subscriber that feeds the source finds the state complete. An error, whether
 * from the source or thrown by a step, follows what `flush` hands on. Unsubscribing stops the source and every alarm.
 */
export function operate<In, Out>(create: (outlet: Outlet<Out>) => Machine<In>): OperatorFunction<In, Out> {
  return (source) =>
    new Observable((subscriber) => {
      const outbox: Out[] = [];
      let sending = false;
      let ending: (() => void) | undefined;

      const send = (): void => {
        if (sending) return;
        sending = true;
        for (const value of outbox) subscriber.next(value);
        outbox.length = 0;
        sending = false;
        ending?.();
      };

      const end = (failed: boolean, notify: () => void): void => {
        if (ending || subscriber.closed) return;
        ending = notify;
        try {
          machine.flush(failed);
        } catch (error) {
          if (!failed) ending = () => subscriber.error(error);
        }
        send();
      };
      const fail = (error: unknown): void => end(true, () => subscriber.error(error));

      const alarm = (scheduler: SchedulerLike, ring: () => void): Alarm => {
        let timer: Subscription | undefined;
        const clear = (): void => timer?.unsubscribe();
        const fire = (): void => {
          try {
            ring();
          } catch (error) {
            fail(error);
          }
          send();
        };
        subscriber.add(clear);
        return {
          clear,
          set(delay) {
            clear();
            if (!subscriber.closed) timer = scheduler.schedule(fire, delay);
          },
        };
      };

      const machine = create({ emit: (value) => outbox.push(value), alarm });

      const stepUntilClosed = (value: In): boolean => {
        machine.next(value);
        if (outbox.length > 0) send();
        return subscriber.closed;
      };
      // `find` can stop a synchronous source, whose subscription is not returned until it has run to its end.
      return source
        .pipe(find(stepUntilClosed))
        .subscribe({ error: fail, complete: () => end(false, () => subscriber.complete()) });
    });
}
