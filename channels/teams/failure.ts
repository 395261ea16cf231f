import { HttpError, KnownFailure, networkFailure, type Failure } from '../../lib/transport/index.js';

type Refusal = readonly [sign: RegExp, kind: Exclude<Failure['kind'], 'wait'>, advice: string];

/** Each is tried on the status, code and message. A stream's refusals share a code, and differ only in their message. */
const REFUSALS: readonly Refusal[] = [
  [/^403 .*cancell?ed by user/i, 'stopped', 'the reader pressed stop'],
  [/^403 .*exceeded streaming time/i, 'gone', 'the stream has run out of time'],
  [/^403 .*already completed/i, 'gone', 'the stream has ended'],
  [/^413 |^403 .*too large/i, 'tooLong', 'the message is too large; lower textChunkLimit'],
  [/^403 .*previously streamed/i, 'fatal', 'text that was streamed cannot be changed'],
  [/^403 ContentStreamNotAllowed/, 'fatal', 'it allows no stream here; set native to false'],
  [/^403 .*(?:MessageWritesBlocked|ConversationBlockedByUser)/, 'fatal', 'the reader has blocked or removed the bot'],
  [/^403 BotNotInConversationRoster/, 'fatal', 'the bot is not in the conversation; add it'],
  [/^403 BotDisabledByAdmin/, 'fatal', 'the tenant has blocked the bot; ask an admin'],
  [/^403 /, 'fatal', 'the bot may not do this here; check that its app is installed'],
  [/^401 /, 'fatal', "the token is missing or wrong; check the bot's client id, secret and tenant"],
  [/^404 ActivityNotFound/, 'gone', 'the message was deleted'],
  [/^404 /, 'fatal', "there is no such conversation; check its id and the client's serviceUrl"],
  [/^412 /, 'retry', 'another change to the conversation came first'],
  [/^(?:408|5\d\d) /, 'unsure', 'it failed part of the way through'],
];

const UNSTATED_WAIT_MS = 2000;

export function classify(error: unknown): Failure {
  if (error instanceof KnownFailure) return error.failure;
  if (!(error instanceof HttpError)) return networkFailure('Teams', error);
  const { status, body, retryAfterMs: ms = UNSTATED_WAIT_MS } = error;
  if (status === 429) return { kind: 'wait', ms, reason: "Teams' rate limit was reached." };
  const { code, message }: Record<string, unknown> = Object(body['error'] ?? body);
  // A proxy's answer may quote the request, token and all, so only a plain word of it is shown.
  const name = typeof code === 'string' && /^[a-z]{1,60}$/i.test(code) ? ` ${code}` : '';
  const answer = `${status}${name} ${typeof message === 'string' ? message : ''}`;
  const [, kind = 'fatal', advice = 'check the options, and any extra fields'] =
    REFUSALS.find(([sign]) => sign.test(answer)) ?? [];
  return { kind, reason: `Teams answered ${status}${name}: ${advice}.` };
}
