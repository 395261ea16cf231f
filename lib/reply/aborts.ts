import { defer, fromEvent, NEVER, of, type Observable } from 'rxjs';
import { refuse } from '../support/options.js';

/** Emits when the `signal` option aborts, or at once if it has. */
export function aborts(signal: AbortSignal | undefined): Observable<unknown> {
  if (signal === undefined) return NEVER;
  if (typeof signal?.aborted !== 'boolean') refuse('signal', 'an AbortSignal', signal);
  return defer(() => (signal.aborted ? of(signal.reason) : fromEvent(signal, 'abort')));
}
