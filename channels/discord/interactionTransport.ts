import { defer, map, tap } from 'rxjs';
import {
  choice,
  fingerprint,
  knownOptions,
  type Content,
  type Sent,
  type Transport,
  type TransportOptions,
} from '../../lib/transport/index.js';
import { bucketOf, type Bucket } from './bucket.js';
import { discord } from './channel.js';
import { classify, isGone } from './failure.js';
import { bodies, EPHEMERAL, readMessage, SUPPRESS_EMBEDS } from './message.js';
import { botKey, snowflake, type DiscordExtra } from './options.js';
import { requester, type DiscordRest, type Route } from './request.js';

export interface DiscordInteractionTransportOptions extends TransportOptions<DiscordExtra> {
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
  linkPreview: true,
  extra: true,
  account: true,
};

const USUAL_PACE = { calls: 5, perMs: 2000 };
/** Interactions have no global limit. The key is there to be paused if the whole address is shut out. */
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
  // Discord counts by the token, which a key may not hold.
  const interaction = `discord:interaction:${fingerprint(options.token)}`;
  const bucket = (): Bucket => bucketOf(rest, interaction, 'webhook', USUAL_PACE);

  /** Until Discord confirms that it is filled, every send goes there, and so overwrites a try that was in doubt. */
  let deferred = true;
  /** A follow-up is public unless it says otherwise, even after a response that only the user sees. */
  let visibility = 0;

  function fill(content: Content): Sent {
    const message = body.create(content);
    return request(bucket(), 'PATCH', `${webhook}/messages/@original`, {
      ...message,
      flags: message.flags & SUPPRESS_EMBEDS,
    }).pipe(
      map(readMessage),
      tap({
        next({ flags }) {
          deferred = false;
          visibility = flags & EPHEMERAL;
        },
        error(error) {
          if (isGone(error)) deferred = false;
        },
      }),
    );
  }

  function followUp(content: Content): Sent {
    const message = body.create(content);
    return request(bucket(), 'POST', webhook, { ...message, flags: message.flags | visibility }).pipe(map(readMessage));
  }

  return {
    channel: discord,
    chat: choice('chat', options.chat, ['group', 'private']),
    conversation: channelId ? `${botKey(account)}:${snowflake('channelId', channelId)}` : interaction,
    account,
    send: (content) => defer(() => (deferred ? fill(content) : followUp(content))),
    editing: {
      edit: (id, content) => request(bucket(), 'PATCH', `${webhook}/messages/${id}`, body.edit(content)),
      remove: (id) => request(bucket(), 'DELETE', `${webhook}/messages/${id}`),
    },
    rates: () => [bucket(), ALL_INTERACTIONS],
    classify: (error, call) =>
      call === 'send' && isGone(error)
        ? { kind: 'retry', reason: 'The deferred response was deleted, so the message goes as a follow-up.' }
        : classify(error, { route: bucket().key, global: ALL_INTERACTIONS.key }),
  };
}
