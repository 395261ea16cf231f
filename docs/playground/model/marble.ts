import type { Block, DeliveryEvent, Receipt, ReplyInput, Update } from 'rxjs-reply';

export type Value = ReplyInput | Block | Update | Receipt;

/** Every kind of mark on the timeline, with its words in the legend. */
export const MARKS = {
  token: 'token',
  reasoning: 'reasoning',
  event: 'other event',
  removed: 'text removed',
  block: 'block',
  draft: 'draft',
  status: 'status',
  message: 'message',
  call: 'call',
  failure: 'failed call',
  wait: 'wait',
  stop: 'Stop pressed',
  click: 'button pressed',
};

export interface Marble {
  readonly at: number;
  readonly kind: keyof typeof MARKS;
  readonly text: string;
  /** How long a wait lasts. */
  readonly ms?: number;
}

export interface Row {
  readonly name: string;
  readonly marbles: readonly Marble[];
}

/** Calls and waits. The other events repeat what the rows of the operators show. */
export function eventMarbles(event: DeliveryEvent, at: number): Marble[] {
  if (event.type === 'wait') return [{ at, kind: 'wait', ms: event.ms, text: `${event.cause}, ${event.ms} ms` }];
  if (event.type !== 'call') return [];
  const { call, attempt, outcome } = event;
  return [{ at, kind: outcome === 'ok' ? 'call' : 'failure', text: `${call}, try ${attempt}: ${outcome}` }];
}

/** How many characters the operator of this name says that it removed. Filters say so on a `message_end`. */
export function removedBy(operator: string, value: Value): number {
  const reports = typeof value === 'object' && 'filtered' in value ? value.filtered : undefined;
  return reports?.find(({ by }) => by === operator)?.chars ?? 0;
}

export function toMarble(value: Value, at: number): Marble {
  if (typeof value === 'string') return { at, kind: 'token', text: value };
  if ('message' in value) return toMarble(value.message, at);
  switch (value.type) {
    case undefined:
      return { at, kind: 'block', text: value.text };
    case 'draft':
      return { at, kind: value.status ? 'status' : 'draft', text: value.text };
    case 'message':
      return { at, kind: value.type, text: value.text };
    case 'text_delta':
      return { at, kind: 'token', text: value.text };
    case 'reasoning_delta':
      return { at, kind: 'reasoning', text: value.text };
    default:
      return { at, kind: 'event', text: value.type };
  }
}
