import {
  HttpError,
  KnownFailure,
  leavesDoubt,
  networkFailure,
  type CallName,
  type Failure,
} from '../../lib/transport/index.js';
import { BucketUsedUp } from './request.js';

/** The budget keys that a rate limit can block: one route's, or the one that every call has. */
interface RateKeys {
  readonly route: string;
  readonly global: string;
}

const UNKNOWN_MESSAGE = 10008;
const UNSTATED_WAIT_MS = 5000;

const NO_DIRECT_MESSAGES = 'The user has blocked the bot, shares no server with it or accepts no direct messages';
const REASONS: Readonly<Record<number, string>> = {
  10003: 'The channel or thread does not exist; check channelId, or whether it was deleted',
  10015: 'Discord does not know the interaction; check applicationId and token, and defer it within 3 seconds',
  40094: 'The interaction may have no more follow-up messages; install the app in the server, or keep replies shorter',
  50001: 'The bot cannot see the channel; add it to the server and give it the View Channel permission',
  50007: NO_DIRECT_MESSAGES,
  50008: 'The channel takes no messages; in a forum, give the id of a post as channelId',
  50013: 'The bot may not write here; give it the Send Messages permission, or Send Messages in Threads',
  50027:
    "The interaction's token is wrong or older than 15 minutes; send the rest to the channel with discordTransport",
  50083: 'The thread is archived; reopen it',
  50278: NO_DIRECT_MESSAGES,
  160002: "The bot may not quote a message; give it the Read Message History permission, or set replyToMode to 'off'",
  160005: 'The thread is locked; unlock it, or give the bot the Manage Threads permission',
  200000: "The server's AutoMod blocked the message; exempt the bot's role from the rule",
  240000: 'Discord blocked a link in the message as harmful',
};

const TOO_LARGE = 'The file is larger than Discord allows here';
/** These count as `badFile`, so the file's name is sent next. If the bot may not write at all, that send will say so. */
const FILE_REASONS: Readonly<Record<number, string>> = {
  20009: "Discord's content filter refused the file",
  40005: TOO_LARGE,
  50013: 'The bot may not send files here; give it the Attach Files permission',
  50045: TOO_LARGE,
  50046: 'Discord found the file invalid',
  50159: 'A voice message can have nothing else in it, such as what extra adds',
  50160: 'Discord did not take the file as a voice message',
  50161: 'Discord did not take the file as a voice message',
  50173: 'The bot may not send voice messages here; give it the Send Voice Messages permission',
  400001: 'Uploads are limited in this server',
};

function fileRefusal({ status, body }: HttpError): Failure | undefined {
  const { attachments, files }: Record<string, unknown> = Object(body.errors);
  const known = status === 413 ? TOO_LARGE : FILE_REASONS[Number(body.code)];
  const reason = known ?? ((attachments ?? files) ? "Discord refused the file's name or form" : undefined);
  return reason === undefined ? undefined : { kind: 'badFile', reason: `${reason}.` };
}

export const isGone = (error: unknown): boolean => error instanceof HttpError && error.body.code === UNKNOWN_MESSAGE;

function rateLimit({ body, retryAfterMs }: HttpError, keys: RateKeys): Failure {
  const stated = Math.ceil(1000 * Number(body.retry_after ?? NaN));
  const ms = stated >= 0 ? stated : (retryAfterMs ?? UNSTATED_WAIT_MS);
  // A 429 without Discord's own body comes from Cloudflare, which has blocked the bot's IP address.
  const global = body.global === true || body.retry_after === undefined;
  const reason = `Discord limits ${global ? 'all requests of the bot' : 'requests in this conversation'}.`;
  return { kind: 'wait', ms, keys: [global ? keys.global : keys.route], reason };
}

function refusal(error: HttpError, keys: RateKeys): Failure {
  const { status, body } = error;
  if (status === 429) return rateLimit(error, keys);
  if (leavesDoubt(status)) return { kind: 'unsure', reason: `Discord failed with status ${status}.` };
  if (isGone(error)) return { kind: 'gone', reason: 'The message was deleted.' };

  const fields: Record<string, unknown> = Object(body.errors);
  if (JSON.stringify(fields.content)?.includes('BASE_TYPE_MAX_LENGTH')) {
    return { kind: 'tooLong', reason: 'The message is too long for Discord.' };
  }
  const code = Number(body.code);
  const known = REASONS[code];
  if (known) return { kind: 'fatal', reason: `${known} (Discord error ${code}).` };
  if (status === 401) return { kind: 'fatal', reason: "Discord refused the bot's token; check it, or reset it." };
  const what = Object.keys(fields).join(', ') || 'the request';
  return { kind: 'fatal', reason: `Discord refused ${what} (status ${status}${code ? `, error ${code}` : ''}).` };
}

/** A reason never quotes an error's own words: they may hold the address, and so an interaction's token. */
export function classify(error: unknown, call: CallName, keys: RateKeys): Failure {
  if (error instanceof HttpError) return (call === 'upload' && fileRefusal(error)) || refusal(error, keys);
  if (error instanceof BucketUsedUp)
    return { kind: 'wait', ms: error.waitMs, keys: [keys.route], reason: error.message };
  if (error instanceof KnownFailure) return error.failure;
  return networkFailure('Discord', error);
}
