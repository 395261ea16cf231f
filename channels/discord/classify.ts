import type { Failure } from '../../lib/delivery/transport.js';
import { MissingToken, Refusal } from './request.js';

/** The budget keys that a rate limit can block: those of one route, or of every call. */
export interface Keys {
  readonly route: string;
  readonly global: string;
}

const UNKNOWN_MESSAGE = 10008;
const DEFAULT_WAIT_SECONDS = 5;

const NO_DIRECT_MESSAGES = 'the user has blocked the bot, shares no server with it or accepts no direct messages';
const REASONS: Readonly<Record<number, string>> = {
  10003: 'the channel or thread does not exist; check channelId, or whether it was deleted',
  10015: 'Discord does not know the interaction; check applicationId and token, and defer it within 3 seconds',
  40094: 'the interaction may have no more follow-up messages; install the app in the server, or keep replies shorter',
  50001: 'the bot cannot see the channel; add it to the server and give it the View Channel permission',
  50007: NO_DIRECT_MESSAGES,
  50008: 'the channel takes no messages; in a forum, give the id of a post as channelId',
  50013: 'the bot may not write here; give it the Send Messages permission, or Send Messages in Threads',
  50027:
    "the interaction's token is wrong or older than 15 minutes; send the rest to the channel with discordTransport",
  50083: 'the thread is archived; reopen it',
  50278: NO_DIRECT_MESSAGES,
  160002: "the bot may not quote a message; give it the Read Message History permission, or set replyToMode to 'off'",
  160005: 'the thread is locked; unlock it, or give the bot the Manage Threads permission',
  200000: "the server's AutoMod blocked the message; exempt the bot's role from the rule",
  240000: 'Discord blocked a link in the message as harmful',
};

/** These come before a connection is made, so the request had no effect. */
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

export const isGone = (error: unknown): boolean => error instanceof Refusal && error.body.code === UNKNOWN_MESSAGE;

function rateLimit({ body, retryAfterHeader }: Refusal, keys: Keys): Failure {
  const seconds = Number(body.retry_after ?? retryAfterHeader ?? Number.NaN);
  const ms = Math.ceil(1000 * (seconds >= 0 ? seconds : DEFAULT_WAIT_SECONDS));
  // Without a body of Discord's, it is Cloudflare that has shut out the whole address.
  const global = body.global === true || body.retry_after === undefined;
  const reason = `Discord limits ${global ? 'all requests of the bot' : 'requests in this conversation'}`;
  return { kind: 'wait', ms, keys: [global ? keys.global : keys.route], reason };
}

function refusal(error: Refusal, keys: Keys): Failure {
  const { status, body } = error;
  if (status === 429) return rateLimit(error, keys);
  if (status >= 500 || status === 408) return { kind: 'unsure', reason: `Discord failed with status ${status}` };
  if (isGone(error)) return { kind: 'gone', reason: 'the message was deleted' };

  const fields: Record<string, unknown> = Object(body.errors);
  if (JSON.stringify(fields.content)?.includes('BASE_TYPE_MAX_LENGTH')) {
    return { kind: 'tooLong', reason: 'the message is too long for Discord' };
  }
  const code = Number(body.code);
  const known = REASONS[code];
  if (known) return { kind: 'fatal', reason: `${known} (Discord error ${code})` };
  if (status === 401) return { kind: 'fatal', reason: "Discord refused the bot's token; check it, or reset it" };
  const what = Object.keys(fields).join(', ') || 'the request';
  return { kind: 'fatal', reason: `Discord refused ${what} (status ${status}${code ? `, error ${code}` : ''})` };
}

/** A reason never quotes an error's own words: they may hold the address, and so an interaction's token. */
export function classify(error: unknown, keys: Keys): Failure {
  if (error instanceof Refusal) return refusal(error, keys);
  if (error instanceof MissingToken) {
    return { kind: 'fatal', reason: 'the client has no token; log in, or call rest.setToken, before replying' };
  }
  const { code, cause } = Object(error);
  const unreached = NEVER_CONNECTED.find((known) => known === (code ?? cause?.code));
  return unreached
    ? { kind: 'retry', reason: `Discord could not be reached (${unreached})` }
    : { kind: 'unsure', reason: 'the connection to Discord failed before a whole answer came' };
}
