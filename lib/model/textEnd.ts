import type { ReplyEvent, TextEnd } from './events.js';

/** Ends a text part that a stop, an error or the token limit broke off. */
export const CUT_SHORT: TextEnd = { type: 'text_end', cutShort: true };

export const isCutShort = (event: ReplyEvent): boolean => event.type === 'text_end' && event.cutShort === true;

/** Whether it is the event with which `stopLoops` ends a reply. */
export const endsLoop = (event: ReplyEvent): boolean => event.type === 'message_end' && event.finish === 'loop';

/** The last line of an answer that ended early, when the reader did not ask for that. */
export const OMISSION = '[…]';
