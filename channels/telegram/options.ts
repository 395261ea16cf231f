import type { Api } from 'grammy';
import { choice, extraWithout, knownOptions, refuse, type TransportOptions } from '../../lib/transport/index.js';

/** The part of grammY's `Api` that is used, so `bot.api`, `ctx.api` and their flavours all fit. */
export type TelegramApi = Pick<
  Api,
  'token' | 'sendMessage' | 'editMessageText' | 'deleteMessage' | 'sendMessageDraft' | 'sendChatAction'
>;

/** The parameters of `sendMessage` that the transport sets itself, or that would undo its markup. */
const RESERVED = ['chat_id', 'text', 'entities', 'parse_mode', 'message_thread_id', 'reply_parameters'] as const;

export type TelegramExtra = Omit<NonNullable<Parameters<Api['sendMessage']>[2]>, (typeof RESERVED)[number]>;

export interface TelegramTransportOptions extends TransportOptions<TelegramExtra> {
  /** A chat's id, which is positive for a private chat, or the `@username` of a public group or channel. */
  readonly chatId: number | string;
  /** The topic. 1 is a forum's General topic. */
  readonly threadId?: number | undefined;
  /** The id of the message to quote. */
  readonly replyTo?: number | undefined;
  /** Names the native draft, and comes back when the reader presses stop. Defaults to a random number. */
  readonly draftId?: number | undefined;
  /** Whether a native draft has a stop button. Defaults to false. */
  readonly canStop?: boolean | undefined;
}

const OPTIONS = {
  chatId: true,
  threadId: true,
  replyTo: true,
  draftId: true,
  canStop: true,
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
  readonly linkPreview: boolean;
  readonly extra: TelegramExtra;
}

export function readOptions(api: TelegramApi, options: TelegramTransportOptions): TelegramSettings {
  if (typeof api?.sendMessageDraft !== 'function' || typeof api.token !== 'string') {
    // The value is not shown, since a token is a likely mistake here.
    throw new RangeError('api must be the Api of grammY 1.46 or later, such as ctx.api or bot.api.');
  }
  const chatId = readChatId(knownOptions(options, OPTIONS).chatId);
  const { draftId = 1 + Math.floor(Math.random() * LARGEST_INT32) } = options;
  return {
    chatId,
    threadId: optionalId('threadId', options.threadId),
    replyTo: optionalId('replyTo', options.replyTo),
    draftId: isNonZero(draftId) ? draftId : refuse('draftId', 'a whole number other than 0', draftId),
    canStop: choice('canStop', options.canStop, [false, true]),
    linkPreview: choice('linkPreview', options.linkPreview, [false, true]),
    extra: extraWithout(RESERVED, options.extra),
  };
}
