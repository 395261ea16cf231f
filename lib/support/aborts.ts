import { defer, fromEvent, NEVER, of, share, type Observable } from 'rxjs';
import { refuse } from './options.js';

/** A bot gives every reply the same signal for its shutdown, and Node warns of a leak at the eleventh listener. */
const listeners = /* @__PURE__ */ new WeakMap<AbortSignal, Observable<unknown>>();

/** Emits when the `signal` option aborts, or at once if it has. */
export function aborts(signal: AbortSignal | undefined): Observable<unknown> {
  if (signal === undefined) return NEVER;
  if (typeof signal?.aborted !== 'boolean') refuse('signal', 'an AbortSignal', signal);
  const abort = listeners.get(signal) ?? fromEvent(signal, 'abort').pipe(share());
  listeners.set(signal, abort);
  return defer(() => (signal.aborted ? of(signal.reason) : abort));
}
