import type { MonoTypeOperatorFunction } from 'rxjs';
import type { Draft, Reset } from '../model/index.js';
import { operate } from '../support/operate.js';

const isReset = (value: unknown): value is Reset => Object(value).type === 'reset';

/**
 * Moves the `voids` of a `Reset` to the next message, for a subscriber that sends every value that it gets. If no message
 * follows, the status `…` has it, as in `draft` mode.
 */
export function carryResets<T>(): MonoTypeOperatorFunction<T> {
  return operate(({ emit }) => {
    let voids: number | undefined;
    return {
      next(value) {
        // Of two in a row, only the first can have messages that left.
        if (isReset(value)) return void (voids ??= value.voids);
        emit(voids === undefined ? value : { ...value, voids });
        voids = undefined;
      },
      flush() {
        if (voids !== undefined) emit({ type: 'draft', text: '…', status: true, voids } satisfies Draft as T);
      },
    };
  });
}
