import { identity, type MonoTypeOperatorFunction, type OperatorFunction } from 'rxjs';
import type { Channel } from '../model/index.js';

/** One operator of a reply's pipe, with what it was made from, so that the pipe can be shown as well as run. */
export interface Stage {
  readonly name: string;
  readonly channel?: Channel;
  readonly options?: object;
  readonly operator: OperatorFunction<never, unknown>;
}

/** Pipes the stages in order. `after` may put an operator behind each, to watch what it gives. */
export function pipeStages<In, Out>(
  stages: readonly Stage[],
  after: (name: string) => MonoTypeOperatorFunction<unknown> = () => identity,
): OperatorFunction<In, Out> {
  const operators = stages.flatMap(({ name, operator }) => [operator, after(name)]);
  // Each stage takes what the one before gives, which a list cannot say in types.
  return (source) => source.pipe(...(operators as [OperatorFunction<In, Out>]));
}
