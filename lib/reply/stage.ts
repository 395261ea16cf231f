import { identity, type MonoTypeOperatorFunction, type OperatorFunction } from 'rxjs';
import { joinFilters, type CreateFilter } from '../filters/filterReply.js';
import type { Channel } from '../model/index.js';

/** One operator of a reply's pipe, with what it was made from, so that the pipe can be shown as well as run. */
export interface Stage {
  readonly name: string;
  readonly channel?: Channel;
  readonly options?: object;
  readonly operator: OperatorFunction<never, unknown>;
}

/** A filter of a reply's pipe. One that is also a public operator has its name. */
export interface FilterStage {
  readonly name?: string;
  readonly create: CreateFilter;
}

/** Filters as one stage, to run: each subscription that a token passes costs time. */
export const joined = (filters: readonly FilterStage[]): Stage[] =>
  filters.length === 0
    ? []
    : [{ name: filters[0]?.name ?? 'filter', operator: joinFilters(filters.map(({ create }) => create)) }];

/** The filters that have names as a stage each, to show. */
export const separate = (filters: readonly FilterStage[]): Stage[] =>
  filters.flatMap(({ name, create }) => (name ? [{ name, operator: joinFilters([create]) }] : []));

/** Pipes the stages in order. `after` may put an operator behind each, to watch what it gives. */
export function pipeStages<In, Out>(
  stages: readonly Stage[],
  after: (name: string) => MonoTypeOperatorFunction<unknown> = () => identity,
): OperatorFunction<In, Out> {
  const operators = stages.flatMap(({ name, operator }) => [operator, after(name)]);
  // Each stage takes what the one before gives, which a list cannot say in types.
  return (source) => source.pipe(...(operators as [OperatorFunction<In, Out>]));
}
