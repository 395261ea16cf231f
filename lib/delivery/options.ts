import type { Button, Transport } from '../model/index.js';
import { checkStop, type Stop } from '../support/aborts.js';
import type { OptionNames } from '../support/knownOptions.js';
import { choice, count, duration, refuse, timeLimit, type Options } from '../support/options.js';
import type { ListenerOptions } from '../support/replyListeners.js';
import { defaultBudget, type Budget } from './budget/budget.js';
import { checkButtons } from './checkButtons.js';
import { checkTurns, type Turns } from './sharedTurns.js';

export const REPLY_TO_MODES = ['first', 'all', 'off'] as const;
const OVERLAPS = ['allow', 'wait', 'interrupt'] as const;
export const DEFAULT_STALL_MS = 600_000;

export interface DeliverSettings {
  /** Which messages quote the one that is being answered. */
  readonly replyToMode: (typeof REPLY_TO_MODES)[number];
  /** Whether to show "typing" while there is nothing else to see. */
  readonly typing: boolean;
  /** Shares the platform's rate limits. By default, all the replies in a process share one. */
  readonly budget: Budget;
  /** Stops the source, and lets nothing more appear. */
  readonly cancel: Stop | undefined;
  /** The stop that `streamReply` obeys. Delivery reports it in `settled`, and ends a reply that still waits its turn. */
  readonly signal: Stop | undefined;
  /** What to do about earlier replies that are still open in the same conversation. */
  readonly overlap: (typeof OVERLAPS)[number];
  /** Makes `overlap` count the replies of other processes too. */
  readonly turns: Turns | undefined;
  /** The ids of earlier messages that this reply takes the place of. */
  readonly replace: readonly string[];
  /** How long the source may be silent before it counts as stalled. */
  readonly stallMs: number;
  /** Gives those for the reply's last message, once the source has completed. Missing if there will be none. */
  readonly buttons: (() => readonly Button[]) | undefined;
  /** The most messages that the reply may have. The rest goes as a file. The transport's own cap holds too. */
  readonly maxMessages: number;
}

export type DeliverOptions = Options<Omit<DeliverSettings, 'buttons'>> &
  Options<{
    /** They go under the reply's last message. */
    buttons: readonly Button[];
  }> &
  ListenerOptions;

export const DELIVER_OPTIONS: OptionNames<DeliverOptions> = {
  replyToMode: true,
  typing: true,
  budget: true,
  onNote: true,
  onEvent: true,
  replyId: true,
  cancel: true,
  signal: true,
  overlap: true,
  turns: true,
  replace: true,
  stallMs: true,
  buttons: true,
  maxMessages: true,
};

export function checkDelivery(transport: Transport, options: DeliverOptions): DeliverSettings {
  if (typeof transport?.send !== 'function' || typeof transport.channel?.id !== 'string') {
    refuse('transport', 'an object with channel, chat and send, such as one from telegramTransport', transport);
  }
  if (transport.timeoutMs !== undefined) duration('transport.timeoutMs', transport.timeoutMs);
  if (transport.maxMessages !== undefined) count('transport.maxMessages', transport.maxMessages);
  const { budget = defaultBudget, replace = [], stallMs = DEFAULT_STALL_MS } = options;
  if (typeof budget?.acquire !== 'function') refuse('budget', 'a budget, such as one from createBudget', budget);
  if (!Array.isArray(replace) || replace.some((id) => typeof id !== 'string')) {
    refuse('replace', 'an array of message ids, as strings', replace);
  }
  const overlap = choice('overlap', options.overlap, OVERLAPS);
  if (overlap !== 'allow' && transport.conversation === undefined) {
    refuse('overlap', '"allow" for a transport that has no conversation key', overlap);
  }
  if (typeof options.buttons === 'function') {
    refuse(
      'buttons',
      'an array in deliver. Only sendTo and sendReply know how a reply ended, and take a function',
      options.buttons,
    );
  }
  const buttons = checkButtons(transport, options.buttons ?? []);
  return {
    replyToMode: choice('replyToMode', options.replyToMode, REPLY_TO_MODES),
    typing: choice('typing', options.typing, [true, false]),
    budget,
    cancel: checkStop('cancel', options.cancel),
    signal: checkStop('signal', options.signal),
    overlap,
    turns: checkTurns(options.turns),
    // The receipts of an album may all have one id.
    replace: [...new Set(replace)],
    stallMs: timeLimit('stallMs', stallMs),
    buttons: buttons.length > 0 ? () => buttons : undefined,
    maxMessages: count('maxMessages', options.maxMessages ?? Infinity),
  };
}
