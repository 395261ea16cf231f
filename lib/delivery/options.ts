import type { CallName, Note, Rate, Transport } from '../model/index.js';
import { choice, duration, listener, refuse, type Options } from '../support/options.js';
import { defaultBudget, type Budget } from './budget/budget.js';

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
  if (transport.timeoutMs !== undefined) duration('transport.timeoutMs', transport.timeoutMs);
  const { budget = defaultBudget } = options;
  if (typeof budget?.acquire !== 'function') refuse('budget', 'a budget, such as one from createBudget', budget);
  return {
    replyToMode: choice('replyToMode', options.replyToMode, REPLY_TO_MODES),
    typing: choice('typing', options.typing, [true, false]),
    budget,
    onNote: listener('onNote', options.onNote),
  };
}

export function checkRate({ key, calls, perMs }: Rate): void {
  if (typeof key === 'string' && calls >= 1 && perMs >= 0 && perMs < Infinity) return;
  throw new RangeError("A transport's rates must each be { key, calls, perMs }, with calls 1 or more.");
}

export function checkCall<T>(name: CallName, result: T): T {
  const { then, subscribe }: Record<string, unknown> = Object(result);
  if (then || subscribe || Symbol.iterator in Object(result) || Symbol.asyncIterator in Object(result)) return result;
  throw new TypeError(`A transport's ${name} call must return a promise or an observable. Make it async.`);
}
