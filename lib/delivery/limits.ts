import type { DeliveryFailure } from './failure.js';

// Without these, an endless source and a slow or dead chat would fill the memory, or hold the chat's turn for ever.
const MOST_WAITING_MESSAGES = 5000;
const MOST_WAITING_CHARS = 2_000_000;
/** Longer than the longest wait that a platform may ask for, which is an hour. */
export const LONGEST_WITHOUT_PROGRESS_MS = 2 * 3_600_000;

const stoppedBecause = (code: DeliveryFailure['code'], why: string, remedy: string): DeliveryFailure => ({
  code,
  reason: `${why}, so the reply was stopped. ${remedy}`,
  cause: undefined,
});

/** The failure of a reply that has too much waiting for the chat, if it has. */
export function overBacklog(messages: number, chars: number): DeliveryFailure | undefined {
  if (messages <= MOST_WAITING_MESSAGES && chars <= MOST_WAITING_CHARS) return undefined;
  const limit = messages > MOST_WAITING_MESSAGES ? '5,000 messages' : '2,000,000 characters';
  return stoppedBecause('too-long', `More than ${limit} were waiting for the chat`, "Limit the model's output.");
}

export const withoutProgress = (): DeliveryFailure =>
  stoppedBecause('unavailable', 'The chat took no message for two hours', 'Deliver the rest later.');
