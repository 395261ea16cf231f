import type { Block, Receipt, ReplyInput, Update } from 'rxjs-reply';

export type Value = ReplyInput | Block | Update | Receipt;

export interface Marble {
  readonly at: number;
  readonly kind: 'token' | 'reasoning' | 'event' | 'block' | 'draft' | 'message';
  readonly text: string;
}

export function toMarble(value: Value, at: number): Marble {
  if (typeof value === 'string') return { at, kind: 'token', text: value };
  if ('message' in value) return toMarble(value.message, at);
  switch (value.type) {
    case undefined:
      return { at, kind: 'block', text: value.text };
    case 'draft':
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
