import { defer, type OperatorFunction } from 'rxjs';

/**
 * An operator that is made afresh for each subscription. The first is made now, since making it is what checks its
 * options, and a bad option should throw where it was written.
 */
export function eachSubscription<In, Out>(make: () => OperatorFunction<In, Out>): OperatorFunction<In, Out> {
  const unused = [make()];
  return (source) => defer(() => source.pipe(unused.pop() ?? make()));
}
