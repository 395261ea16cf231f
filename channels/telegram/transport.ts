import { map, tap, type Observable } from 'rxjs';
import type { Button, Sent, Transport } from '../../lib/transport/index.js';
import { checkButtons, rowsOf, type Rows } from './buttons.js';
import { requester, type Requester, type TelegramApi } from './client.js';
import { classify, supergroupOf } from './failure.js';
import { classicFormat, richFormat } from './format.js';
import { withMention } from './mention.js';
import { readOptions, type TelegramTransportOptions } from './options.js';
import { pausedKeys, ratesOf, type RateScope } from './rates.js';
import type { TelegramContent } from './rich/blocks.js';
import { albumFits, captionFits, upload, uploadAlbum } from './upload.js';

export type { TelegramApi, TelegramContent };
export type { TelegramExtra, TelegramTransportOptions } from './options.js';

export interface TelegramTransport extends Transport<TelegramContent> {
  /** The `draft_id` of the `stopped_message_generation` update that this transport's stop button causes. */
  readonly draftId: number;
}

const GENERAL_TOPIC = 1;
/** A draft lasts 30 seconds and typing 5. The rest is room for a call that has to wait. */
const DRAFT_EVERY_MS = 20_000;
const TYPING_EVERY_MS = 4000;

/**
 * One Telegram chat or topic, through grammY or Telegraf. A private chat previews a reply in a native draft, any other
 * by edits. If the group has become a supergroup the reply goes there, and its ids then read
 * `<chat id>/<message id>`.
 */
export function telegramTransport(api: TelegramApi, options: TelegramTransportOptions): TelegramTransport {
  const callApi = requester(api);
  const { chatId, threadId, replyTo, draftId, canStop, mention, rich, extra } = readOptions(options);
  const format = rich ? richFormat(api.token) : classicFormat;
  const isPrivate = typeof chatId === 'number' && chatId > 0;
  let supergroup: number | undefined;

  const botKey = `telegram:${/^\d+(?=:)/.exec(api.token)?.[0] ?? 'bot'}`;
  const scope = (): RateScope => ({ botKey, chatKey: `${botKey}:${supergroup ?? chatId}`, isGroup: !isPrivate });

  const request: Requester = (...call) =>
    callApi(...call).pipe(tap({ error: (error) => (supergroup ??= supergroupOf(error)) }));

  /** A supergroup numbers its messages afresh, so an id from the old group would name someone else's message. */
  const locate = (id: string): { chat_id: number | string; message_id: number } => {
    const [message, chat] = id.split('/').reverse();
    return { chat_id: chat === undefined ? chatId : Number(chat), message_id: Number(message) };
  };

  const { link_preview_options, ...forEveryKind } = extra;
  const { business_connection_id, direct_messages_topic_id, reply_markup } = extra;
  const topic = threadId === undefined ? {} : { message_thread_id: threadId };
  // Typing is addressed to the General topic, but a message addressed to it is refused.
  const messageTopic = !isPrivate && threadId === GENERAL_TOPIC ? {} : topic;
  const quote = replyTo && { reply_parameters: { message_id: replyTo, allow_sending_without_reply: true } };
  // An edit without the keyboard would remove it.
  const keyboard = reply_markup && 'inline_keyboard' in reply_markup ? { reply_markup } : undefined;
  const isEphemeral = extra.ephemeral_message_parameters !== undefined;
  const isEditable = !isEphemeral && (!reply_markup || keyboard !== undefined);
  const thread = direct_messages_topic_id ?? messageTopic.message_thread_id ?? 0;

  const ownRows = (keyboard?.reply_markup.inline_keyboard ?? []) as Rows;
  const withButtons = (buttons: readonly Button[]): object => ({
    reply_markup: { inline_keyboard: [...ownRows, ...rowsOf(buttons)] },
  });

  /** Makes messages of any kind, given the parameters that all kinds share. */
  function postAll(reply: boolean, make: (shared: object) => Observable<unknown>): Observable<{ ids: string[] }> {
    const movedTo = supergroup;
    const idOf = (message: unknown): string => `${movedTo ? `${movedTo}/` : ''}${Object(message).message_id}`;
    return make({ ...forEveryKind, chat_id: movedTo ?? chatId, ...messageTopic, ...(reply && !movedTo && quote) }).pipe(
      map((made) => ({ ids: [made].flat().map(idOf) })),
    );
  }
  const post = (...call: Parameters<typeof postAll>): Sent =>
    postAll(...call).pipe(map(({ ids: [id = ''] }) => ({ id })));

  const albums: TelegramTransport['albums'] = {
    fit: albumFits,
    send: (items, { reply }) => postAll(reply, (shared) => uploadAlbum(request, items, shared)),
  };

  const editing: TelegramTransport['editing'] = {
    edit: (id, content) =>
      format.submit(content, (parameters, isRich) =>
        request('editMessageText', {
          business_connection_id,
          ...locate(id),
          ...parameters,
          ...(!isRich && { link_preview_options }),
          ...keyboard,
        }),
      ),
    remove: (id) =>
      business_connection_id
        ? request('deleteBusinessMessages', { business_connection_id, message_ids: [locate(id).message_id] })
        : request('deleteMessage', locate(id)),
  };

  const draft: TelegramTransport['draft'] = {
    key: `${scope().chatKey}:draft:${threadId ?? 0}`,
    everyMs: DRAFT_EVERY_MS,
    show: (content) =>
      format.submit(content, (parameters, isRich) =>
        request(isRich ? 'sendRichMessageDraft' : 'sendMessageDraft', {
          chat_id: chatId,
          ...topic,
          draft_id: draftId,
          ...parameters,
          ...(canStop && { can_stop: true }),
        }),
      ),
  };

  const typing: Transport['typing'] = {
    everyMs: TYPING_EVERY_MS,
    show: () =>
      request('sendChatAction', { business_connection_id, chat_id: supergroup ?? chatId, ...topic, action: 'typing' }),
  };

  return {
    channel: format.channel,
    chat: isPrivate ? 'private' : 'group',
    // A reader's chat with a business has the same id as their chat with the bot.
    conversation: `${scope().chatKey}:${business_connection_id ?? thread}`,
    account: options.account,
    draftId,
    send: (content, { reply, buttons }) =>
      post(reply, (shared) =>
        format.submit(content, (parameters, isRich) =>
          request(isRich ? 'sendRichMessage' : 'sendMessage', {
            ...shared,
            ...parameters,
            ...(!isRich && { link_preview_options }),
            ...(buttons && withButtons(buttons)),
          }),
        ),
      ),
    upload: (file, sending) => post(sending.reply, (shared) => upload(request, file, shared, sending)),
    captions: { fit: captionFits },
    // `sendMediaGroup` has none of these parameters. Without the first, everyone would see what is meant for one reader.
    albums: isEphemeral || reply_markup || extra.suggested_post_parameters ? undefined : albums,
    buttons: {
      check: (buttons) => checkButtons(buttons, ownRows),
      ...(isEditable && {
        add: (id, _content, buttons) =>
          request('editMessageReplyMarkup', { business_connection_id, ...locate(id), ...withButtons(buttons) }),
      }),
    },
    mention: mention === undefined ? undefined : { add: (content) => withMention(content, mention) },
    editing: isEditable ? editing : undefined,
    draft: isPrivate && !isEphemeral && !business_connection_id ? draft : undefined,
    // A channel's direct messages take no chat action.
    typing: direct_messages_topic_id ? undefined : typing,
    rates: (call) => ratesOf(call, scope()),
    classify: (error, call) => {
      const failure = classify(error, call, api.token);
      return failure.kind === 'wait' ? { ...failure, keys: pausedKeys(call, scope()) } : failure;
    },
  };
}
