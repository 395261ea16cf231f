import {
  concat,
  defer,
  fromEvent,
  isObservable,
  map,
  NEVER,
  of,
  share,
  shareReplay,
  take,
  type Observable,
} from 'rxjs';
import { refuse } from './options.js';

/** What stops a reply: a signal that aborts, or an observable that gives its first value. */
export type Stop = AbortSignal | Observable<unknown>;

/** A bot gives every reply the same signal for its shutdown, and Node warns of a leak at the eleventh listener. */
const listeners = new WeakMap<AbortSignal, Observable<unknown>>();

export function checkStop(optionName: string, stop: Stop | undefined): Stop | undefined {
  const isValid = stop === undefined || isObservable(stop) || typeof stop?.aborted === 'boolean';
  return isValid ? stop : refuse(optionName, 'an AbortSignal or an observable', stop);
}

/**
 * Emits once, with a signal's `reason` or an observable's first value. A signal that has already aborted emits at once.
 * An observable that completes without a value never stops anything, and its error is passed on.
 */
export function aborts(stop: Stop | undefined, optionName = 'signal'): Observable<unknown> {
  checkStop(optionName, stop);
  if (stop === undefined) return NEVER;
  if (isObservable(stop)) return concat(stop, NEVER).pipe(take(1));
  const abort =
    listeners.get(stop) ??
    fromEvent(stop, 'abort').pipe(
      map((): unknown => stop.reason),
      take(1),
      share(),
    );
  listeners.set(stop, abort);
  return defer(() => (stop.aborted ? of(stop.reason) : abort));
}

/**
 * The stop of one reply, for all its operators to listen to. An observable is subscribed to only once, so that a cold one
 * such as `timer(5000)` gives them all one time, and its value is kept for those that subscribe after it has come.
 */
export const sharedStop = (stop: Stop | undefined): Stop | undefined =>
  isObservable(stop) ? aborts(stop).pipe(shareReplay({ bufferSize: 1, refCount: true })) : stop;

/** Whether a signal has aborted, even if its listeners have not all been called yet. An observable cannot be asked. */
export const hasAborted = (stop: Stop | undefined): boolean =>
  stop !== undefined && !isObservable(stop) && stop.aborted;
