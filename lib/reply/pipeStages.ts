import { pipe, type SchedulerLike } from 'rxjs';
import type { Backlog, Gate } from '../support/gate.js';
import { bypassed } from './bypass.js';
import { collectTokens } from './collectTokens.js';
import { pipeAll, type AnyOperator, type InnerStage } from './stage.js';

/**
 * Pipes the stages in order, for one subscription, with two shortcuts that change no result. Tokens are collected as far
 * in front of a stage that cuts text as the stages between allow, and plain text goes around the stages in front of a
 * user's `filter`.
 */
export function pipeStages(stages: readonly InnerStage[], scheduler: SchedulerLike): AnyOperator {
  const cutting = stages.findIndex(({ behind }) => behind);
  const behind = stages[cutting]?.behind;
  if (!behind) return pipeAll(operatorsOf(stages));

  const before = stages.slice(0, cutting);
  const gateAt = before.findLastIndex(({ needsEachToken }) => needsEachToken) + 1;
  const gated = (collect: AnyOperator, gate: Gate): AnyOperator =>
    pipe(
      upToGate(before.slice(0, gateAt), collect, gate, scheduler),
      pipeAll([...operatorsOf(before.slice(gateAt), gate), behind(gate)]),
    );
  return pipe(collectTokens(gated, scheduler), pipeStages(stages.slice(cutting + 1), scheduler));
}

/** The stages in front of the gate, and then `collect`. */
function upToGate(
  stages: readonly InnerStage[],
  collect: AnyOperator,
  gate: Gate,
  scheduler: SchedulerLike,
): AnyOperator {
  const at = stages.findIndex(({ around }) => around);
  const around = stages[at]?.around;
  if (!around) return pipe(pipeAll(operatorsOf(stages)), collect);

  const [filters, rejoin] = bypassed((backlog) => operatorsOf(stages.slice(0, at), backlog), scheduler);
  const rest = operatorsOf(stages.slice(at + 1));
  if (rest.length === 0)
    return pipe(
      filters,
      around((own) => pipe(rejoin, own, collect), gate),
    );
  return pipe(
    filters,
    around((own) => pipe(rejoin, own)),
    pipeAll(rest),
    collect,
  );
}

const operatorsOf = (stages: readonly InnerStage[], backlog?: Backlog): AnyOperator[] =>
  stages.flatMap(({ operator, parts, afterGate }) => (backlog && afterGate?.(backlog)) ?? parts ?? operator);
