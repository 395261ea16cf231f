import { choice, extraWithout, knownOptions, matching, type TransportOptions } from '../../lib/transport/index.js';

/** Further fields of each card. Feishu's send call has no parameters but those that the transport sets. */
export interface FeishuExtra {
  readonly header?: object;
  readonly card_link?: object;
}

export interface FeishuTransportOptions extends TransportOptions<FeishuExtra> {
  /** The chat's id (`oc_…`), or a user's open id (`ou_…`). */
  readonly chatId: string;
  /** Defaults to `private` for a user's id, and else to `group`. */
  readonly chat?: 'private' | 'group' | undefined;
  /** The id of the message to quote. */
  readonly replyTo?: string | undefined;
  /** The id of a thread's first message. Every message of the reply goes into that thread, which is made if need be. */
  readonly threadRoot?: string | undefined;
  /** Whether to preview with a streaming card, rather than by edits. Defaults to true. */
  readonly native?: boolean | undefined;
  /** The open id of a user to mention, once in each reply. */
  readonly mention?: string | undefined;
}

const OPTIONS = {
  chatId: true,
  chat: true,
  replyTo: true,
  threadRoot: true,
  native: true,
  mention: true,
  linkPreview: true,
  extra: true,
  account: true,
};

export const isUser = (id: string): boolean => id.startsWith('ou_');

export function readOptions(
  options: FeishuTransportOptions,
): FeishuTransportOptions & { readonly chat: 'private' | 'group'; readonly extra: FeishuExtra } {
  const { chatId, chat, replyTo, threadRoot, native, mention, linkPreview, extra } = knownOptions(options, OPTIONS);
  matching('chatId', chatId, /^o[cu]_[\w-]+$/, 'a chat\'s id ("oc_…") or a user\'s open id ("ou_…")');
  for (const [name, id] of Object.entries({ replyTo, threadRoot })) {
    if (id !== undefined) matching(name, id, /^om_[\w-]+$/, 'a message\'s id ("om_…")');
  }
  if (mention !== undefined) matching('mention', mention, /^ou_[\w-]+$/, 'a user\'s open id ("ou_…")');
  choice('linkPreview', linkPreview, [false, true]);
  return {
    ...options,
    chat: choice('chat', chat ?? (isUser(chatId) ? 'private' : 'group'), ['private', 'group']),
    native: choice('native', native, [true, false]),
    extra: extraWithout(['schema', 'config', 'body'], extra),
  };
}
