import { map } from 'rxjs';
import {
  choice,
  knownOptions,
  type CallName,
  type Transport,
  type TransportOptions,
} from '../../lib/transport/index.js';
import { bucketOf, type Bucket } from './bucket.js';
import { discord } from './channel.js';
import { classify } from './failure.js';
import { bodies, readMessage } from './message.js';
import { botKey, snowflake, type DiscordExtra } from './options.js';
import { requester, type DiscordRest, type Route } from './request.js';

export { discordInteractionTransport } from './interactionTransport.js';
export type { DiscordInteractionTransportOptions } from './interactionTransport.js';
export type { DiscordExtra, DiscordRest };

export interface DiscordTransportOptions extends TransportOptions<DiscordExtra> {
  /** The id of a channel, a thread or a direct-message channel. */
  readonly channelId: string;
  /** The id of the message that is being answered. */
  readonly replyTo?: string | undefined;
  /** Defaults to `group`. An id does not say which it is. */
  readonly chat?: Transport['chat'] | undefined;
}

const OPTIONS = { channelId: true, replyTo: true, chat: true, linkPreview: true, extra: true, account: true };

/** Discord shows "typing" for 10 seconds. */
const TYPING_EVERY_MS = 8000;
const USUAL_PACE = { calls: 5, perMs: 5000 };

/** A channel, a thread or a direct message. Every send has an enforced nonce, so trying it again makes no copy. */
export function discordTransport(rest: DiscordRest, options: DiscordTransportOptions): Transport {
  const request = requester(rest, { auth: true });
  const channelId = snowflake('channelId', knownOptions(options, OPTIONS).channelId);
  const body = bodies(options);
  const quote = options.replyTo !== undefined && {
    message_reference: { message_id: snowflake('replyTo', options.replyTo), fail_if_not_exists: false },
  };
  const messages: Route = `/channels/${channelId}/messages`;

  const bot = botKey(options.account);
  const conversation = `${bot}:${channelId}`;
  const bucket = (call: CallName): Bucket => bucketOf(rest, conversation, call, USUAL_PACE);

  return {
    channel: discord,
    chat: choice('chat', options.chat, ['group', 'private']),
    conversation,
    account: options.account,
    idempotent: true,
    send: (content, { reply, nonce }) =>
      request(bucket('send'), 'POST', messages, {
        ...body.create(content),
        ...(reply && quote),
        nonce,
        enforce_nonce: true,
      }).pipe(map(readMessage)),
    editing: {
      edit: (id, content) => request(bucket('edit'), 'PATCH', `${messages}/${id}`, body.edit(content)),
      remove: (id) => request(bucket('remove'), 'DELETE', `${messages}/${id}`),
    },
    typing: {
      everyMs: TYPING_EVERY_MS,
      show: () => request(bucket('typing'), 'POST', `/channels/${channelId}/typing`),
    },
    rates: (call) => [bucket(call), { key: bot, calls: rest.options.globalRequestsPerSecond, perMs: 1000 }],
    classify: (error, call) => classify(error, { route: bucket(call).key, global: bot }),
  };
}
