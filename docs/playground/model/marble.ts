import type { Block, DeliveryEvent, Receipt, ReplyInput, Update } from 'rxjs-reply';

export type Value = ReplyInput | Block | Update | Receipt;

export interface Marble {
  readonly at: number;
  readonly kind:
    'token' | 'reasoning' | 'event' | 'block' | 'draft' | 'status' | 'message' | 'call' | 'failure' | 'wait';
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
