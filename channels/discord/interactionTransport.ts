import { defer, map, tap, type Observable } from 'rxjs';
import {
  choice,
  fingerprint,
  knownOptions,
  type Call,
  type ReplyFile,
  type Transport,
} from '../../lib/transport/index.js';
import { bucketOf, type Bucket } from './bucket.js';
import { discord } from './channel.js';
import { classify, isGone } from './failure.js';
import { fileCalls } from './files.js';
import { bodies, EPHEMERAL, readMessage, SUPPRESS_EMBEDS, type NewMessage, type Posted } from './message.js';
import { botKey, snowflake, type MessageOptions } from './options.js';
import { requester, type DiscordRest, type Route } from './request.js';

export interface DiscordInteractionTransportOptions extends MessageOptions {
  readonly applicationId: string;
  /** The interaction's token, not the bot's. It lasts 15 minutes. */
  readonly token: string;
  /** Where the command was given. With it, the reply takes turns with the others in that channel. */
  readonly channelId?: string | null | undefined;
  /** Defaults to `group`. */
  readonly chat?: Transport['chat'] | undefined;
}

const OPTIONS = {
  applicationId: true,
  token: true,
  channelId: true,
  chat: true,
  mention: true,
  linkPreview: true,
  extra: true,
  account: true,
};

/** The response and five follow-ups, for an app that the user has installed and the server has not. */
const MOST_FOR_A_USER_INSTALL = 6;
const USUAL_PACE = { calls: 5, perMs: 2000 };
/** Interactions have no global limit. This key exists so that all of them pause if the bot's IP address is blocked. */
const ALL_INTERACTIONS = { key: 'discord:interactions', calls: Infinity, perMs: 0 };

function pathSegment(token: string): string {
  if (typeof token === 'string' && /^[^\s.]\S*$/.test(token)) return encodeURIComponent(token);
  throw new RangeError("token must be the interaction's token.");
}

/**
 * The answer to an interaction that the bot has deferred. The first message fills the deferred response, and the rest
 * follow it. Webhooks have no nonce, so this transport is not idempotent.
 */
export function discordInteractionTransport(rest: DiscordRest, options: DiscordInteractionTransportOptions): Transport {
  const request = requester(rest, { auth: false });
  const { channelId, account } = knownOptions(options, OPTIONS);
  const webhook: Route = `/webhooks/${snowflake('applicationId', options.applicationId)}/${pathSegment(options.token)}`;
  const body = bodies(options);
  // Discord counts requests by the token. A key must hold no secret, so it has the token's fingerprint.
  const interaction = `discord:interaction:${fingerprint(options.token)}`;
  const bucket = (): Bucket => bucketOf(rest, interaction, 'webhook', USUAL_PACE);

  /** Every send edits the deferred response until Discord confirms one, so a retry overwrites and does not repeat. */
  let isUnfilled = true;
  /** A follow-up is public unless it says otherwise, even after a response that only the user sees. */
  let ephemeralFlag = 0;
  let isCapped = false;
  /** A deleted message still counts towards the cap. */
  const deleted = new Set<string>();

  function fill(message: NewMessage, files?: readonly ReplyFile[]): Observable<Posted> {
    const filling = { ...message, flags: message.flags & SUPPRESS_EMBEDS };
    return request(bucket(), 'PATCH', `${webhook}/messages/@original`, filling, files).pipe(
      map(readMessage),
      tap({
        next({ flags }) {
          isUnfilled = false;
          ephemeralFlag = flags & EPHEMERAL;
        },
        error(error) {
          if (!isGone(error)) return;
          isUnfilled = false;
          deleted.add('@original');
        },
      }),
    );
  }

  const followUp = (message: NewMessage, files?: readonly ReplyFile[]): Observable<Posted> =>
    request(bucket(), 'POST', webhook, { ...message, flags: message.flags | ephemeralFlag }, files).pipe(
      map(readMessage),
    );

  const post = (message: NewMessage, files?: readonly ReplyFile[]): Observable<Posted> =>
    defer(() => (isUnfilled ? fill : followUp)(message, files)).pipe(
      tap(({ isUserInstall }) => (isCapped = isUserInstall)),
    );

  const change = (method: 'PATCH' | 'DELETE', id: string, message?: object): Call =>
    request(bucket(), method, `${webhook}/messages/${id}`, message).pipe(
      tap({
        next: () => method === 'DELETE' && deleted.add(id),
        error: (error) => isGone(error) && deleted.add(id),
      }),
    );

  return {
    channel: discord,
    chat: choice('chat', options.chat, ['group', 'private']),
    conversation: channelId ? `${botKey(account)}:${snowflake('channelId', channelId)}` : interaction,
    account,
    send: (content, { buttons }) => post(body.create(content, buttons)),
    // A deferred response cannot be made a voice message, so that goes as an attachment to play.
    ...fileCalls(body, post, { hasVoice: false }),
    buttons: {
      check: body.checkButtons,
      add: (id, content, buttons) => change('PATCH', id, body.edit(content, buttons)),
    },
    mention: body.mention,
    // Discord's answer to the first message says how the app is installed.
    get maxMessages() {
      return isCapped ? Math.max(1, MOST_FOR_A_USER_INSTALL - deleted.size) : undefined;
    },
    editing: {
      edit: (id, content) => change('PATCH', id, body.edit(content)),
      remove: (id) => change('DELETE', id),
    },
    rates: () => [bucket(), ALL_INTERACTIONS],
    classify: (error, call) =>
      (call === 'send' || call === 'upload') && isGone(error)
        ? { kind: 'retry', reason: 'The deferred response was deleted, so the message goes as a follow-up.' }
        : classify(error, call, { route: bucket().key, global: ALL_INTERACTIONS.key }),
  };
}
