import type { MonoTypeOperatorFunction, Observable, OperatorFunction } from 'rxjs';
import type { ReplyEvent, ReplyInput } from '../model/index.js';

type Hold = OperatorFunction<ReplyInput, ReplyEvent>;

const origins = /* @__PURE__ */ new WeakMap<object, { source: Observable<ReplyInput>; hold: Hold }>();

/** Marks an operator that holds text until its source completes. A stop after it would lose that text. */
export const holding =
  (hold: Hold): Hold =>
  (source) => {
    const held = hold(source);
    origins.set(held, { source, hold });
    return held;
  };

/** Applies `operator`, but ahead of a `holding` operator that comes straight before it. */
export const aheadOfHolding =
  (operator: MonoTypeOperatorFunction<ReplyInput>): MonoTypeOperatorFunction<ReplyInput> =>
  (input) => {
    const origin = origins.get(input);
    return origin ? origin.source.pipe(operator, holding(origin.hold)) : operator(input);
  };
