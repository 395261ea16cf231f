import type { ReplyEvent } from './events.js';

type TextEnd = Extract<ReplyEvent, { type: 'text_end' }>;

// To a user each of these is a plain `text_end`. Our operators tell them apart by identity.

/** Ends a text part that a stop or an error broke off, perhaps in the middle of a tag or of markup. */
export const BROKEN_OFF: TextEnd = { type: 'text_end' };
/** The same, where the model ran out of tokens. */
export const OUT_OF_TOKENS: TextEnd = { type: 'text_end' };

export const isCutShort = (event: ReplyEvent): boolean => event === BROKEN_OFF || event === OUT_OF_TOKENS;

/** The last line of an answer that ran out of tokens. */
export const OMISSION = '[…]';
