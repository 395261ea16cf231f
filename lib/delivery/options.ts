import { callback, choice, refuse } from '../options.js';
import type { Options } from '../options.js';
import type { Note } from '../types.js';
import { defaultBudget } from './budget.js';
import type { Budget } from './budget.js';
import type { Transport } from './transport.js';

export const REPLY_TO_MODES = ['first', 'all', 'off'] as const;

export interface DeliverSettings {
  /** Which messages quote the one that is being answered. */
  readonly replyToMode: (typeof REPLY_TO_MODES)[number];
  /** Whether to show "typing" while there is nothing else to see. */
  readonly typing: boolean;
  /** Shares the platform's rate limits. By default, all the replies in a process share one. */
  readonly budget: Budget;
  /** Told of each failure that was absorbed. */
  readonly onNote: (note: Note) => void;
}

export type DeliverOptions = Options<DeliverSettings>;

export function checkDelivery(transport: Transport, options: DeliverOptions): DeliverSettings {
  if (typeof transport?.send !== 'function' || typeof transport.channel?.id !== 'string') {
    refuse('transport', 'an object with channel, chat and send, such as one from telegramTransport', transport);
  }
  const { budget = defaultBudget } = options;
  if (typeof budget?.acquire !== 'function') refuse('budget', 'a budget, such as one from createBudget', budget);
  return {
    replyToMode: choice('replyToMode', options.replyToMode, REPLY_TO_MODES),
    typing: choice('typing', options.typing, [true, false]),
    budget,
    onNote: callback('onNote', options.onNote ?? (() => {})),
  };
}
