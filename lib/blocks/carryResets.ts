import { defer, filter, map, type MonoTypeOperatorFunction } from 'rxjs';
import type { Reset } from '../model/index.js';

const isReset = (value: unknown): value is Reset => Object(value).type === 'reset';

/** Moves the `voids` of a `Reset` to the next message, for a subscriber that sends every value that it gets. */
export function carryResets<T>(): MonoTypeOperatorFunction<T> {
  return (source) =>
    defer(() => {
      let pending: number | undefined;
      return source.pipe(
        filter((value) => {
          // Of two in a row, only the first can have messages that left.
          if (isReset(value)) pending ??= value.voids;
          return !isReset(value);
        }),
        map((value) => {
          const voids = pending;
          pending = undefined;
          return voids === undefined ? value : { ...value, voids };
        }),
      );
    });
}
