import { callback, choice, extraWithout, knownOptions, matching, secret, webRoot } from '../../lib/transport/index.js';
import type { TransportOptions } from '../../lib/transport/index.js';

/** Further fields of each post. Its `props` are merged with the transport's. */
export interface MattermostExtra {
  readonly props?: Readonly<Record<string, unknown>>;
  readonly [field: string]: unknown;
}

export interface MattermostTransportOptions extends TransportOptions<MattermostExtra> {
  /** The server's address, such as `https://chat.example.com`. */
  readonly url: string;
  /** The bot's access token. */
  readonly token: string;
  readonly channelId: string;
  /** The first post of the thread to reply in, such as `post.root_id || post.id`. An empty one is no thread. */
  readonly rootId?: string | undefined;
  /** Defaults to `group`. */
  readonly chat?: 'private' | 'group' | undefined;
  /** The name of a user to notify, once in each reply, with or without its `@`. */
  readonly mention?: string | undefined;
  /** Where the server posts a click on a button. Buttons with `data` need it. */
  readonly buttonUrl?: string | undefined;
  /** Defaults to the global one. */
  readonly fetch?: typeof fetch | undefined;
}

const OPTIONS = {
  url: true,
  token: true,
  channelId: true,
  rootId: true,
  chat: true,
  mention: true,
  buttonUrl: true,
  fetch: true,
  linkPreview: true,
  extra: true,
  account: true,
};

export interface Settings extends MattermostTransportOptions {
  readonly chat: 'private' | 'group';
  readonly extra: MattermostExtra;
}

export function readOptions(options: MattermostTransportOptions): Settings {
  const { channelId, rootId, mention, buttonUrl, fetch } = knownOptions(options, OPTIONS);
  const token = secret('token', options.token);
  // A token has the form of an id, and an id goes into keys and notes.
  if (channelId === token || rootId === token) throw new RangeError('channelId and rootId must be ids, not the token.');
  matching('channelId', channelId, /^[a-z\d]{26}$/, "a channel's id, which has 26 letters and digits");
  if (rootId !== undefined) matching('rootId', rootId, /^(?:[a-z\d]{26})?$/, "a post's id");
  if (mention !== undefined) matching('mention', mention, /^@?(?!(?:all|channel|here)$)[\w.-]+$/i, "one user's name");
  if (buttonUrl !== undefined) webRoot('buttonUrl', buttonUrl);
  if (fetch !== undefined) callback('fetch', fetch);
  return {
    ...options,
    url: webRoot('url', options.url),
    mention: mention?.replace('@', ''),
    chat: choice('chat', options.chat, ['group', 'private']),
    linkPreview: choice('linkPreview', options.linkPreview, [false, true]),
    extra: extraWithout(['id', 'channel_id', 'root_id', 'message', 'file_ids', 'pending_post_id'], options.extra),
  };
}
