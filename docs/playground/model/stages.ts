import type { OperatorFunction, SchedulerLike } from 'rxjs';
import {
  bufferBlocks,
  chunkForChannel,
  coalesceBlocks,
  deliver,
  dropSilentReply,
  hideReasoning,
  humanDelay,
  toDraftUpdates,
} from 'rxjs-reply';
import type { Block, Plan, Receipt, ReplyInput, Transport, Update } from 'rxjs-reply';

export type Value = ReplyInput | Block | Update | Receipt;

/** One operator, both to run and to print. */
export interface Stage {
  readonly name: string;
  /** As printed: a string is an identifier, and an object is options. */
  readonly args: readonly (string | object)[];
  readonly operator: OperatorFunction<never, Value>;
}

/** What `streamReply` and `deliver` do with a plan, taken apart so that each operator can be watched. */
export function stagesOf(plan: Plan, chat: Transport, clock: SchedulerLike): Stage[] {
  const { channel } = chat;
  const { blocks: steps, ...drafting } = plan.draft;
  const draft = { ...drafting, ...(drafting.mode === 'block' && { blocks: steps }), ...plan.chunk };
  const whole = { minChars: Infinity, breakOn: 'message_end' } as const;
  const pauses = plan.humanDelay;

  const toMessages: Stage[] = [
    { name: 'chunkForChannel', args: [channel.id, plan.chunk], operator: chunkForChannel(channel, plan.chunk) },
    ...(pauses ? [{ name: 'humanDelay', args: [pauses], operator: humanDelay<Update>(pauses, clock) }] : []),
  ];
  const ofMode: Record<Plan['mode'], Stage[]> = {
    draft: [{ name: 'toDraftUpdates', args: [channel.id, draft], operator: toDraftUpdates(channel, draft, clock) }],
    blocks: [
      { name: 'bufferBlocks', args: [plan.blocks], operator: bufferBlocks(plan.blocks) },
      { name: 'coalesceBlocks', args: [plan.coalesce], operator: coalesceBlocks(plan.coalesce, clock) },
      ...toMessages,
    ],
    final: [{ name: 'bufferBlocks', args: [whole], operator: bufferBlocks(whole) }, ...toMessages],
  };
  return [
    { name: 'hideReasoning', args: [], operator: hideReasoning() },
    { name: 'dropSilentReply', args: [], operator: dropSilentReply() },
    ...ofMode[plan.mode],
    { name: 'deliver', args: ['chat'], operator: deliver(chat, {}, clock) },
  ];
}
