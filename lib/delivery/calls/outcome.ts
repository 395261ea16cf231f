import type * as E from 'fp-ts/lib/Either.js';
import type { CallName, Failure, Transport } from '../../model/index.js';
import { messageOf, redact, withoutSecrets } from '../../support/redact.js';

/** A failure as a reply sees it. After a time-out, the call may yet take effect at any moment. */
export type Setback = Failure & { readonly reason: string; readonly timedOut?: true; readonly cause?: unknown };
export type Outcome<T> = E.Either<Setback, T>;

/** What an error means. One that the transport cannot explain is fatal. */
export function setbackOf(error: unknown, transport: Transport, call: CallName): Setback {
  let failure: Failure | undefined;
  try {
    failure = transport.classify?.(error, call);
  } catch (mistake) {
    return { kind: 'fatal', reason: `${messageOf(error)} (and classify threw: ${messageOf(mistake)})` };
  }
  if (!failure) return { kind: 'fatal', reason: messageOf(error), cause: withoutSecrets(error) };
  return { ...failure, reason: failure.reason === undefined ? messageOf(error) : redact(failure.reason) };
}
