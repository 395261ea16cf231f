import * as E from 'fp-ts/lib/Either.js';
import type { CallName, Failure, Transport } from '../../model/index.js';
import { messageOf, redact, withoutSecrets } from '../../support/redact.js';

/** A transport's `Failure`, with what delivery knows about the call. */
export type CallFailure = Failure & {
  readonly reason: string;
  /** Delivery stopped waiting for the answer, so the call may still take effect at any moment. */
  readonly timedOut?: true;
  /** The call was not made, because the reply has halted or the call's rate limit would hold it up. */
  readonly skipped?: true;
  /** How many copies of a message the chat may show, because a send of it or of its preview had no answer. */
  readonly possibleCopies?: number;
  readonly cause?: unknown;
};
export type Outcome<T> = E.Either<CallFailure, T>;

/** Whether a refusal may be due to what came with the message or file, such as buttons or a caption. */
export const mayBeOfExtras = ({ kind }: CallFailure): boolean =>
  kind === 'fatal' || kind === 'badMarkup' || kind === 'tooLong';

const unanswered = (reason: string): Outcome<never> => E.left({ kind: 'unsure', reason, timedOut: true });

export const timedOut = (ms: number): Outcome<never> => unanswered(`The platform did not answer within ${ms} ms.`);
export const CUT_OFF = unanswered('The reply ended before the platform answered.');
export const HALTED: Outcome<never> = E.left({
  kind: 'stopped',
  reason: 'The reply has ended.',
  skipped: true,
});
export const RATE_USED_UP: Outcome<never> = E.left({
  kind: 'retry',
  reason: 'Its rate limit is used up.',
  skipped: true,
});

/** What an error means. One that the transport cannot explain is fatal. */
export function failureOf(error: unknown, transport: Transport, call: CallName): CallFailure {
  let failure: Failure | undefined;
  try {
    failure = transport.classify?.(error, call);
  } catch (mistake) {
    return { kind: 'fatal', reason: `${messageOf(error)} (and classify threw: ${messageOf(mistake)})` };
  }
  if (!failure) return { kind: 'fatal', reason: messageOf(error), cause: withoutSecrets(error) };
  return { ...failure, reason: failure.reason === undefined ? messageOf(error) : redact(failure.reason) };
}

/** What to tell the bot when a message was given up although some tries had no answer. */
export const warnOfCopies = (copies: number): string =>
  `The platform did not confirm a message, so the chat may show ${copies === 1 ? '1 copy' : `up to ${copies} copies`} of it.`;
