import { identity, pipe, type SchedulerLike } from 'rxjs';
import type { Gate } from '../support/gate.js';
import { isJoinable, join, joinable } from '../support/join.js';
import { collectTokens } from './collectTokens.js';
import type { AnyOperator, InnerStage } from './stage.js';

/**
 * Pipes the stages in order, for one subscription, with two shortcuts that change no result. Tokens are collected as far in
 * front of a stage that cuts text as the stages between allow, and neighbours that can be joined share one subscription.
 */
export function pipeStages(stages: readonly InnerStage[], scheduler: SchedulerLike): AnyOperator {
  const cutting = stages.findIndex(({ behind }) => behind);
  const behind = stages[cutting]?.behind;
  if (!behind) return pipeJoined(stages.map(({ operator }) => operator));

  const before = stages.slice(0, cutting);
  const gateAt = before.findLastIndex(({ needsEachToken }) => needsEachToken) + 1;
  const gated = (gate: Gate): AnyOperator =>
    pipeJoined([...before.slice(gateAt).map(({ operator, afterGate }) => afterGate?.(gate) ?? operator), behind(gate)]);
  return pipe(
    pipeJoined(before.slice(0, gateAt).map(({ operator }) => operator)),
    collectTokens(gated, scheduler),
    pipeStages(stages.slice(cutting + 1), scheduler),
  );
}

function pipeJoined(operators: readonly AnyOperator[]): AnyOperator {
  const runs: AnyOperator[] = [];
  for (const operator of operators.toReversed()) {
    const [following] = runs;
    if (following && isJoinable(operator) && isJoinable(following)) {
      runs[0] = joinable(join(operator.create, following.create));
    } else if (operator !== identity) runs.unshift(operator);
  }
  return pipe(...(runs as [AnyOperator]));
}
