import { defer, identity, pipe, tap, type OperatorFunction } from 'rxjs';
import { joinFilters, type CreateFilter } from '../filters/filterReply.js';
import type { Channel } from '../model/index.js';
import { isJoinable, join, joinable, type Gate } from '../support/join.js';
import { operate } from '../support/operate.js';

/** One operator of a reply's pipe, with what it was made from, so that the pipe can be shown as well as run. */
export interface Stage {
  readonly name: string;
  readonly channel?: Channel;
  readonly options?: object;
  /** Whether it runs a user's `filter` or `transform`. */
  readonly isUsers?: true;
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

/** Makes a user's stage tell of an error that began in it, as against one that only passed through. */
export function blaming(stage: Stage, blame: ((error: unknown) => void) | undefined): Stage {
  if (!blame || !stage.isUsers) return stage;
  const operator: Stage['operator'] = (source) =>
    defer(() => {
      const passing = new Set<unknown>();
      return source.pipe(
        tap({ error: (error: unknown) => passing.add(error) }),
        stage.operator,
        tap({ error: (error: unknown) => passing.has(error) || blame(error) }),
      );
    });
  return { ...stage, operator };
}

/** Pipes the operators in order. Neighbours that can be joined share one subscription, and the first of those the `gate`. */
export function pipeJoined<In, Out>(operators: readonly Stage['operator'][], gate?: Gate): OperatorFunction<In, Out> {
  // Each takes what the one before gives, which a list cannot say in types.
  const runs: OperatorFunction<unknown, unknown>[] = [];
  for (const operator of operators.toReversed() as typeof runs) {
    const [following] = runs;
    if (following && isJoinable(operator) && isJoinable(following)) {
      runs[0] = joinable(join(operator.create, following.create));
    } else if (operator !== identity) runs.unshift(operator);
  }
  const [first] = runs;
  if (gate && first && isJoinable(first)) runs[0] = operate((outlet) => first.create(outlet, gate));
  return pipe(...(runs as [OperatorFunction<In, Out>]));
}
