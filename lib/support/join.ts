// A shortcut that changes no result: neighbouring operators of ours share one subscription. Without it, an open reply
// takes 3 to 6 kB more, and a token under a user's `filter` about 7% longer.
import { identity, noop, pipe, type OperatorFunction } from 'rxjs';
import { operate, type Machine, type Outlet } from './operate.js';

export type CreateMachine<In, Out> = (outlet: Outlet<Out>) => Machine<In>;

/** An operator whose machine can also share a subscription with its neighbours. */
export type Joinable<In, Out> = OperatorFunction<In, Out> & { readonly create: CreateMachine<In, Out> };

export const joinable = <In, Out>(create: CreateMachine<In, Out>): Joinable<In, Out> =>
  Object.assign(operate(create), { create });

export const isJoinable = <In, Out>(operator: OperatorFunction<In, Out>): operator is Joinable<In, Out> =>
  'create' in operator;

/** A `tap` that can be joined. */
export const observe = <T>(next: (value: T) => void): Joinable<T, T> =>
  joinable(({ emit }) => ({
    next(value) {
      next(value);
      emit(value);
    },
    flush: noop,
    plainRoom: () => Infinity,
  }));

/** `pipe`, in which neighbours that can be joined are. */
export function pipeJoined<T>(operators: readonly OperatorFunction<T, T>[]): OperatorFunction<T, T> {
  const runs: OperatorFunction<T, T>[] = [];
  for (const operator of operators.toReversed()) {
    const [following] = runs;
    if (following && isJoinable(operator) && isJoinable(following)) {
      runs[0] = joinable(join(operator.create, following.create));
    } else if (operator !== identity) runs.unshift(operator);
  }
  return pipe(...(runs as [OperatorFunction<T, T>]));
}

/** One machine that does what two do in a pipe. */
const join =
  <In, Between, Out>(first: CreateMachine<In, Between>, second: CreateMachine<Between, Out>): CreateMachine<In, Out> =>
  (outlet) =>
    new Pair((emit) => first({ emit, alarm: outlet.alarm }), second(outlet));

class Pair<In, Between> implements Machine<In> {
  private readonly first: Machine<In>;
  /** A pipe would have unsubscribed from the first machine, which then hands on nothing more. */
  private secondThrew = false;

  constructor(
    createFirst: (emit: (value: Between) => void) => Machine<In>,
    private readonly second: Machine<Between>,
  ) {
    this.first = createFirst(this.pass.bind(this));
  }

  next(value: In): void {
    this.first.next(value);
  }

  flush(failed: boolean): void {
    try {
      if (!this.secondThrew) this.first.flush(failed);
    } catch (error) {
      this.second.flush(true);
      throw error;
    }
    this.second.flush(failed);
  }

  private pass(value: Between): void {
    try {
      this.second.next(value);
    } catch (error) {
      this.secondThrew = true;
      throw error;
    }
  }
}
