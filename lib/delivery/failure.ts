import { ChannelError } from '../model/index.js';
import { messageOf } from '../support/redact.js';
import { sentence } from '../support/text.js';
import { warnOfCopies, type CallFailure } from './calls/outcome.js';
import { DeliveryError, type DeliveryErrorCode } from './deliveryError.js';
import type { DeliveryResult } from './hooks.js';

/** Why a reply's messages can no longer be delivered. */
export interface DeliveryFailure {
  readonly code: DeliveryErrorCode;
  readonly reason: string;
  readonly cause: unknown;
}

const CODES: Partial<Record<CallFailure['kind'], DeliveryErrorCode>> = {
  tooLong: 'too-long',
  badMarkup: 'bad-markup',
  gone: 'gone',
  wait: 'rate-limited',
  retry: 'unavailable',
  unsure: 'unavailable',
};

export function refusedBy(channelId: string, { kind, reason, cause, possibleCopies }: CallFailure): DeliveryFailure {
  const why = possibleCopies ? `${sentence(reason)} ${warnOfCopies(possibleCopies)}` : reason;
  return { code: CODES[kind] ?? 'rejected', reason: `The reply could not be delivered to ${channelId}: ${why}`, cause };
}

export const overCap = (most: number): DeliveryFailure => ({
  code: 'too-long',
  reason: `The reply needs more than the ${most} messages of maxMessages, and the rest cannot go as a file.`,
  cause: undefined,
});

export const badButtons = (cause: unknown): DeliveryFailure => ({
  code: 'buttons',
  reason: `Some buttons were not sent: ${sentence(messageOf(cause))} If an id is too long for a button, store it and put a short key in data.`,
  cause,
});

export const thrown = (cause: unknown): DeliveryFailure => ({
  code: cause instanceof ChannelError ? 'channel' : 'transport',
  reason: `Delivery was broken off: ${messageOf(cause)}`,
  cause,
});

export function errorOf(
  { code, reason, cause }: DeliveryFailure,
  sourceFailure: { readonly error: unknown } | undefined,
  { receipts, undelivered, seen }: DeliveryResult,
): DeliveryError {
  const blame = sourceFailure?.error instanceof ChannelError ? '' : 'Its source also failed: ';
  const also = sourceFailure ? ` ${blame}${messageOf(sourceFailure.error)}` : '';
  return new DeliveryError(reason + also, receipts, undelivered, { code, seen, cause });
}
