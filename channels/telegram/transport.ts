import type { MessageEntity } from 'grammy/types';
import type { Observable } from 'rxjs';
import { abortable, type Content, type Transport } from '../../lib/transport/index.js';
import { telegram } from './channel.js';
import { classify, supergroupOf } from './failure.js';
import { readOptions, type TelegramApi, type TelegramTransportOptions } from './options.js';
import { pausedKeys, ratesOf, type RateScope } from './rates.js';

export type { TelegramApi, TelegramExtra, TelegramTransportOptions } from './options.js';

export interface TelegramTransport extends Transport {
  /** The `draft_id` of the `stopped_message_generation` update that this transport's stop button causes. */
  readonly draftId: number;
}

/** grammY takes the standard signal, but declares a polyfill's. */
type SdkSignal = Parameters<TelegramApi['deleteMessage']>[2];

const GENERAL_TOPIC = 1;
/** A draft lasts 30 seconds and typing 5. The rest is room for a call that has to wait. */
const DRAFT_EVERY_MS = 20_000;
const TYPING_EVERY_MS = 4000;

const entitiesOf = ({ entities = [] }: Content): MessageEntity[] => [...entities] as MessageEntity[];

/**
 * One Telegram chat or topic, through grammY. A private chat previews a reply in a native draft, any other by edits.
 * If the group has become a supergroup the reply goes there, and its ids then read `<chat id>/<message id>`.
 */
export function telegramTransport(api: TelegramApi, options: TelegramTransportOptions): TelegramTransport {
  const { chatId, threadId, replyTo, draftId, canStop, linkPreview, extra } = readOptions(api, options);
  const isPrivate = typeof chatId === 'number' && chatId > 0;
  let supergroup: number | undefined;

  const botKey = `telegram:${/^\d+(?=:)/.exec(api.token)?.[0] ?? 'bot'}`;
  const scope = (): RateScope => ({ botKey, chatKey: `${botKey}:${supergroup ?? chatId}`, isGroup: !isPrivate });

  const request = <T>(call: (signal: SdkSignal) => Promise<T>): Observable<T> =>
    abortable((signal) =>
      call(signal as SdkSignal).catch((error: unknown) => {
        supergroup ??= supergroupOf(error);
        throw error;
      }),
    );

  /** A supergroup numbers its messages afresh, so an id from the old group would name someone else's message. */
  const locate = (id: string): [chat: number | string, message: number] => {
    const [message, chat] = id.split('/').reverse();
    return [chat === undefined ? chatId : Number(chat), Number(message)];
  };

  const { business_connection_id, ephemeral_message_parameters, reply_markup } = extra;
  const link_preview_options = extra.link_preview_options ?? { is_disabled: !linkPreview };
  const topic = threadId === undefined ? {} : { message_thread_id: threadId };
  // Typing is addressed to the General topic, but a message addressed to it is refused.
  const messageTopic = !isPrivate && threadId === GENERAL_TOPIC ? {} : topic;
  const quote = replyTo && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } };
  // An edit without the keyboard would remove it.
  const keyboard = reply_markup && 'inline_keyboard' in reply_markup ? { reply_markup } : undefined;
  const isOrdinary = !business_connection_id && !ephemeral_message_parameters;
  const isEditable = isOrdinary && (!reply_markup || keyboard !== undefined);

  const editing: Transport['editing'] = {
    edit: (id, content) => {
      const other = { entities: entitiesOf(content), link_preview_options, ...keyboard };
      return request((signal) => api.editMessageText(...locate(id), content.text, other, signal));
    },
    remove: (id) => request((signal) => api.deleteMessage(...locate(id), signal)),
  };

  const draft: Transport['draft'] = {
    key: `${scope().chatKey}:draft:${threadId ?? 0}`,
    everyMs: DRAFT_EVERY_MS,
    show: (content) => {
      const other = { entities: entitiesOf(content), ...topic, ...(canStop && { can_stop: true }) };
      return request((signal) => api.sendMessageDraft(Number(chatId), draftId, content.text, other, signal));
    },
  };

  return {
    channel: telegram,
    chat: isPrivate ? 'private' : 'group',
    conversation: `${scope().chatKey}:${messageTopic.message_thread_id ?? 0}`,
    account: options.account,
    draftId,
    send: (content, { reply }) =>
      request(async (signal) => {
        const movedTo = supergroup;
        const entities = entitiesOf(content);
        const other = { ...extra, entities, link_preview_options, ...messageTopic, ...(reply && !movedTo && quote) };
        const { message_id } = await api.sendMessage(movedTo ?? chatId, content.text, other, signal);
        return { id: movedTo ? `${movedTo}/${message_id}` : String(message_id) };
      }),
    editing: isEditable ? editing : undefined,
    draft: isPrivate && isOrdinary ? draft : undefined,
    typing: {
      everyMs: TYPING_EVERY_MS,
      show: () => {
        const other = { ...topic, ...(business_connection_id && { business_connection_id }) };
        return request((signal) => api.sendChatAction(supergroup ?? chatId, 'typing', other, signal));
      },
    },
    rates: (call) => ratesOf(call, scope()),
    classify: (error, call) => {
      const failure = classify(error, call, api.token);
      return failure.kind === 'wait' ? { ...failure, keys: pausedKeys(call, scope()) } : failure;
    },
  };
}
