import type { CallName, Rate } from '../../model/index.js';

// These check what a transport returns during a reply. Its other fields are checked before the reply starts.

export function checkRate({ key, calls, perMs, burst = 1 }: Rate): void {
  if (typeof key === 'string' && calls >= 1 && burst >= 1 && burst < Infinity && perMs >= 0 && perMs < Infinity) return;
  throw new RangeError(
    "A transport's rates must each be { key, calls, perMs }, with calls 1 or more. A burst, if given, must be finite and 1 or more.",
  );
}

export function checkCall<T>(name: CallName, result: T): T {
  const { then, subscribe }: Record<string, unknown> = Object(result);
  if (then || subscribe || Symbol.iterator in Object(result) || Symbol.asyncIterator in Object(result)) return result;
  throw new TypeError(`A transport's ${name} call must return a promise or an observable. Make it async.`);
}
