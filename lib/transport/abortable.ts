import { defer, finalize, type Observable } from 'rxjs';

/** A request that starts on subscription, and is aborted on unsubscription unless it has ended. */
export const abortable = <T>(request: (signal: AbortSignal) => Promise<T>): Observable<T> =>
  defer(() => {
    const controller = new AbortController();
    let settled = false;
    return defer(() => request(controller.signal).finally(() => (settled = true))).pipe(
      finalize(() => settled || controller.abort()),
    );
  });
