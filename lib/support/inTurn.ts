import { concatMap, defer, EMPTY, materialize, queueScheduler, subscribeOn, throwError } from 'rxjs';
import type { Observable, ObservableNotification, OperatorFunction } from 'rxjs';

/** Like `concatMap`, except that a source error waits its turn behind the values that came before it. */
export function inTurn<In, Out>(project: (value: In, index: number) => Observable<Out>): OperatorFunction<In, Out> {
  const act = (notification: ObservableNotification<In>, index: number): Observable<Out> => {
    if (notification.kind === 'N') return project(notification.value, index);
    return notification.kind === 'E' ? throwError(() => notification.error) : EMPTY;
  };
  return (source) =>
    source.pipe(
      materialize(),
      // `concatMap` recurses through a backlog of synchronous turns, and would overflow the stack without the queue.
      concatMap((notification, index) => defer(() => act(notification, index)).pipe(subscribeOn(queueScheduler))),
    );
}
