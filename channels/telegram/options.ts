import { choice, extraWithout, knownOptions, refuse, type TransportOptions } from '../../lib/transport/index.js';

/** The parameters of `sendMessage` that the transport sets itself, or that would undo its markup. */
const RESERVED = [
  'chat_id',
  'text',
  'rich_message',
  'entities',
  'parse_mode',
  'message_thread_id',
  'reply_parameters',
] as const;

/** Further parameters of `sendMessage`, as the Bot API names them. */
export interface TelegramExtra extends Partial<Record<(typeof RESERVED)[number], undefined>> {
  readonly business_connection_id?: string | undefined;
  readonly direct_messages_topic_id?: number | undefined;
  /** Replaces what `linkPreview` sets. */
  readonly link_preview_options?: object | undefined;
  readonly reply_markup?: object | undefined;
  readonly [parameter: string]: unknown;
}

export interface TelegramTransportOptions extends TransportOptions<TelegramExtra> {
  /** A chat's id, which is positive for a private chat, or the `@username` of a public group or channel. */
  readonly chatId: number | string;
  /** The topic. 1 is a forum's General topic. */
  readonly threadId?: number | undefined;
  /** The reader's topic in a channel's direct messages, where every message needs one. */
  readonly directMessagesTopicId?: number | undefined;
  /** The id of the message to quote. */
  readonly replyTo?: number | undefined;
  /** Names the native draft, and comes back when the reader presses stop. Defaults to a random number. */
  readonly draftId?: number | undefined;
  /** Whether a native draft has a stop button. Defaults to false. */
  readonly canStop?: boolean | undefined;
  /** The id of a user to notify, once in a reply. */
  readonly mention?: number | undefined;
  /** Sends rich messages, with real headings, lists, tables and formulas. Old apps cannot show them. Defaults to false. */
  readonly rich?: boolean | undefined;
}

const OPTIONS = {
  chatId: true,
  threadId: true,
  directMessagesTopicId: true,
  replyTo: true,
  draftId: true,
  canStop: true,
  mention: true,
  rich: true,
  linkPreview: true,
  extra: true,
  account: true,
};

const LARGEST_INT32 = 2 ** 31 - 1;

const isNonZero = (value: unknown): value is number => Number.isSafeInteger(value) && value !== 0;

function readChatId(chatId: number | string): number | string {
  if (typeof chatId === 'string' && /^@\w+$/.test(chatId)) return chatId;
  const id = typeof chatId === 'string' ? Number(chatId) : chatId;
  return isNonZero(id) ? id : refuse('chatId', "a chat's id or an @username", chatId);
}

const optionalId = (name: string, id: number | undefined): number | undefined =>
  id === undefined || (isNonZero(id) && id > 0) ? id : refuse(name, 'a whole number, 1 or more', id);

interface TelegramSettings {
  readonly chatId: number | string;
  readonly threadId: number | undefined;
  readonly replyTo: number | undefined;
  readonly draftId: number;
  readonly canStop: boolean;
  readonly mention: number | undefined;
  readonly rich: boolean;
  readonly extra: TelegramExtra;
}

export function readOptions(options: TelegramTransportOptions): TelegramSettings {
  const chatId = readChatId(knownOptions(options, OPTIONS).chatId);
  const { draftId = 1 + Math.floor(Math.random() * LARGEST_INT32) } = options;
  const linkPreview = choice('linkPreview', options.linkPreview, [false, true]);
  const extra = extraWithout(RESERVED, options.extra);
  const directTopic = optionalId('directMessagesTopicId', options.directMessagesTopicId);
  const setsPreview = Object.values(extra.link_preview_options ?? {}).some((value) => value !== undefined);
  return {
    chatId,
    threadId: optionalId('threadId', options.threadId),
    replyTo: optionalId('replyTo', options.replyTo),
    draftId: isNonZero(draftId) ? draftId : refuse('draftId', 'a whole number other than 0', draftId),
    canStop: choice('canStop', options.canStop, [false, true]),
    mention: optionalId('mention', options.mention),
    rich: choice('rich', options.rich, [false, true]),
    extra: {
      ...extra,
      direct_messages_topic_id: directTopic ?? extra.direct_messages_topic_id,
      link_preview_options: setsPreview ? extra.link_preview_options : { is_disabled: !linkPreview },
    },
  };
}
