import { map, type Observable } from 'rxjs';
import {
  choice,
  knownOptions,
  type Call,
  type CallName,
  type ReplyFile,
  type Transport,
  type UploadOptions,
} from '../../lib/transport/index.js';
import { bucketOf, type Bucket } from './bucket.js';
import { discord } from './channel.js';
import { classify } from './failure.js';
import { fileCalls } from './files.js';
import { bodies, readMessage, type Posted } from './message.js';
import { botKey, snowflake, type DiscordExtra, type MessageOptions } from './options.js';
import { requester, type DiscordRest, type Route } from './request.js';

export { discordInteractionTransport } from './interactionTransport.js';
export type { DiscordInteractionTransportOptions } from './interactionTransport.js';
export type { DiscordExtra, DiscordRest };

export interface DiscordTransportOptions extends MessageOptions {
  /** The id of a channel, a thread or a direct-message channel. */
  readonly channelId: string;
  /** The id of the message that is being answered. */
  readonly replyTo?: string | undefined;
  /** Defaults to `group`. An id does not say which it is. */
  readonly chat?: Transport['chat'] | undefined;
}

const OPTIONS = {
  channelId: true,
  replyTo: true,
  chat: true,
  mention: true,
  linkPreview: true,
  extra: true,
  account: true,
};

/** Discord shows "typing" for 10 seconds. */
const TYPING_EVERY_MS = 8000;
const USUAL_PACE = { calls: 5, perMs: 5000 };
/** The calls that use another's route. */
const ROUTE_OF: Partial<Record<CallName, CallName>> = { upload: 'send', buttons: 'edit' };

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
  const bucket = (call: CallName): Bucket => bucketOf(rest, conversation, ROUTE_OF[call] ?? call, USUAL_PACE);

  const post = (message: object, { reply, nonce }: UploadOptions, files?: readonly ReplyFile[]): Observable<Posted> =>
    request(
      bucket('send'),
      'POST',
      messages,
      { ...message, ...(reply && quote), nonce, enforce_nonce: true },
      files,
    ).pipe(map(readMessage));
  const patch = (id: string, message: object): Call => request(bucket('edit'), 'PATCH', `${messages}/${id}`, message);

  return {
    channel: discord,
    chat: choice('chat', options.chat, ['group', 'private']),
    conversation,
    account: options.account,
    idempotent: true,
    send: (content, sending) => post(body.create(content, sending.buttons), sending),
    ...fileCalls(body, (message, files, sending) => post(message, sending, files), { hasVoice: true }),
    buttons: { check: body.checkButtons, add: (id, content, buttons) => patch(id, body.edit(content, buttons)) },
    mention: body.mention,
    editing: {
      edit: (id, content) => patch(id, body.edit(content)),
      remove: (id) => request(bucket('remove'), 'DELETE', `${messages}/${id}`),
    },
    typing: {
      everyMs: TYPING_EVERY_MS,
      show: () => request(bucket('typing'), 'POST', `/channels/${channelId}/typing`),
    },
    rates: (call) => [bucket(call), { key: bot, calls: rest.options.globalRequestsPerSecond, perMs: 1000 }],
    classify: (error, call) => classify(error, call, { route: bucket(call).key, global: bot }),
  };
}
