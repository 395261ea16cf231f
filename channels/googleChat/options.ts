import { callback, choice, extraWithout, knownOptions, matching, webRoot } from '../../lib/transport/index.js';
import type { TransportOptions } from '../../lib/transport/index.js';

/** The app's credentials, such as a `GoogleAuth` or a `JWT` with the scope `chat.bot`. */
export interface GoogleChatAuth {
  getAccessToken(): Promise<string | null | undefined | { readonly token?: string | null | undefined }>;
}

export interface GoogleChatTransportOptions extends Omit<TransportOptions<Record<string, unknown>>, 'linkPreview'> {
  /** Such as `spaces/AAAA`, an event's `space.name`. */
  readonly space: string;
  /** Such as `spaces/AAAA/threads/BBBB`, an event's `message.thread.name`. Every message then goes into that thread. */
  readonly thread?: string | undefined;
  /** Defaults to `group`. */
  readonly chat?: 'private' | 'group' | undefined;
  /** A user to notify, once in each reply, such as `users/123`. */
  readonly mention?: string | undefined;
  /** The function that a button with `data` calls. An add-on gives its endpoint's address. Defaults to `button`. */
  readonly buttonAction?: string | undefined;
  /** Defaults to `https://chat.googleapis.com/v1`. */
  readonly apiRoot?: string | undefined;
  /** Defaults to the global one. */
  readonly fetch?: typeof fetch | undefined;
}

const OPTIONS = {
  space: true,
  thread: true,
  chat: true,
  mention: true,
  buttonAction: true,
  apiRoot: true,
  fetch: true,
  extra: true,
  account: true,
};

export interface Settings extends GoogleChatTransportOptions {
  readonly chat: 'private' | 'group';
  readonly buttonAction: string;
  readonly apiRoot: string;
}

export function readOptions(auth: GoogleChatAuth, options: GoogleChatTransportOptions): Settings {
  // Not shown, since a likely mistake is to pass the key itself.
  if (typeof auth?.getAccessToken !== 'function')
    throw new RangeError('auth must be a GoogleAuth, or one of its clients.');
  const { thread, mention, buttonAction = 'button', fetch } = knownOptions(options, OPTIONS);
  const space = matching('space', options.space, /^spaces\/[\w-]+$/, "a space's name, such as spaces/AAAA");
  if (thread !== undefined)
    matching('thread', thread, new RegExp(`^${space}/threads/[\\w.-]+$`), `a name that begins ${space}/threads/`);
  if (mention !== undefined) matching('mention', mention, /^users\/\d+$/, "a user's name, such as users/123");
  if (fetch !== undefined) callback('fetch', fetch);
  return {
    ...options,
    chat: choice('chat', options.chat, ['group', 'private']),
    buttonAction: matching('buttonAction', buttonAction, /^\S+$/, "a function's name, or an address"),
    apiRoot: webRoot('apiRoot', options.apiRoot ?? 'https://chat.googleapis.com/v1'),
    extra: extraWithout(['name', 'text', 'markupSyntax', 'thread', 'accessoryWidgets'], options.extra),
  };
}
