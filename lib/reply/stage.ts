import { pipe, type OperatorFunction } from 'rxjs';
import type { Channel } from '../model/index.js';
import type { Backlog, Gate } from '../support/gate.js';

/** Each stage takes what the one before it gives, which the type of a list cannot say. */
// oxlint-disable-next-line typescript/no-explicit-any
export type AnyOperator = OperatorFunction<any, any>;

export const pipeAll = (operators: readonly AnyOperator[]): AnyOperator => pipe(...(operators as [AnyOperator]));

/** One operator of a reply's pipe, with what it was made from, so that the pipe can be shown as well as run. */
export interface Stage {
  /** The name under which the package exports the operator, or `filter` for the user's own. */
  readonly name: string;
  readonly operator: AnyOperator;
  readonly channel?: Channel;
  /** Its sizes and modes. Functions and signals are left out. */
  readonly options?: object;
}

/** What `streamReply` needs to know of a stage besides. */
export interface InnerStage extends Stage {
  /** Whether it runs a user's `filter` or `transform`, and so is to blame for what that throws or removes. */
  readonly isUsers?: true;
  /** Whether it must get each token as it comes, so that tokens can be collected only after it. */
  readonly needsEachToken?: boolean;
  /** The same operator, for when tokens are collected in front of it. Only a stage that ends the reply needs one. */
  readonly afterGate?: (gate: Backlog) => AnyOperator;
  /** The operators of which it is a pipe, so that plain text can go around each of them. */
  readonly parts?: readonly AnyOperator[];
  /**
   * The same operator, with what `enclose` makes of the user's own in place of that, so that a token passes nothing else.
   * With a `gate`, tokens are collected in there.
   */
  readonly around?: (enclose: (own: AnyOperator) => AnyOperator, gate?: Backlog) => AnyOperator;
  /** The same operator, but one that tells a gate when it has no use for more tokens yet. */
  readonly behind?: (gate: Gate) => AnyOperator;
}
