import type { Failure } from '../model/index.js';
import { KnownFailure } from './knownFailure.js';
import { leavesDoubt, networkFailure } from './networkFailure.js';
import { HttpError, type JsonAnswer } from './requestJson.js';

/** What one kind of refusal means. `pattern` is tried on its status, code and message, as in `404 NOT_FOUND No such room`. */
export type Refusal = readonly [pattern: RegExp, kind: Exclude<Failure['kind'], 'wait'>, advice: string];

/** How a platform's HTTP errors are read. */
export interface HttpRules {
  readonly platform: string;
  /** Finds the platform's name for the error, and its words about it. */
  read(body: JsonAnswer): { readonly code?: unknown; readonly message?: unknown };
  /** The first that fits counts. */
  readonly refusals: readonly Refusal[];
}

const UNSTATED_WAIT_MS = 2000;

/**
 * Says what an error of `requestJson` means. A 429 is a wait. A status that no refusal fits is `unsure` if the
 * request may have had its effect, and else `fatal`.
 *
 * @example
 * httpFailure(error, { platform: 'Forum', read: (body) => body, refusals: [[/^401 /, 'fatal', 'check the token']] });
 */
export function httpFailure(error: unknown, rules: HttpRules): Failure {
  const { platform, refusals } = rules;
  if (error instanceof KnownFailure) return error.failure;
  if (!(error instanceof HttpError)) return networkFailure(platform, error);
  const { status, body, retryAfterMs: ms = UNSTATED_WAIT_MS } = error;
  if (status === 429) return { kind: 'wait', ms, reason: `The rate limit of ${platform} was reached.` };
  const { code, message } = rules.read(body);
  // A proxy's answer may quote the request, token and all, so only a code made of words is shown.
  const name = typeof code === 'string' && /^[a-z_.]{1,80}$/i.test(code) ? ` ${code}` : '';
  const answer = `${status}${name} ${typeof message === 'string' ? message : ''}`;
  const [, kind, advice] =
    refusals.find(([pattern]) => pattern.test(answer)) ?? (leavesDoubt(status) ? IN_DOUBT : REFUSED);
  return { kind, reason: `${platform} answered ${status}${name}: ${advice}.` };
}

const IN_DOUBT: Refusal = [/^/, 'unsure', 'it failed part of the way through'];
const REFUSED: Refusal = [/^/, 'fatal', 'check the options, and any extra fields'];

/** The result of a call that made a message. An answer with no id is `unsure`, since the message may or may not be there. */
export function sentWith(platform: string, id: unknown): { id: string } {
  if (typeof id === 'string' && id !== '') return { id };
  throw new KnownFailure({ kind: 'unsure', reason: `The answer of ${platform} named no message.` });
}
