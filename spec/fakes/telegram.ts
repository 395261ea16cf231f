// The Bot API, as far as a reply uses it. Every chat exists until a test says otherwise.
import { Api } from 'grammy';
import { telegramTransport } from '../../channels/telegram/transport.js';
import type { Content } from '../../lib/model/messages.js';
import { read, violations } from '../platforms/telegram.js';
import { inspectRich } from '../platforms/telegramRich.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';
import { buttonsOf, fromForm, keyboardFault, photoFault, RICH_REFUSED } from './telegramParts.js';

export const TOKEN = '4242:telegram-secret';
/** The reader's message, which every chat starts with. */
export const QUESTION = 7;
/** Every chat has this topic. */
export const TOPIC = 5;

/** The direct messages of a channel. */
export const DIRECT_MESSAGES = -2_070_000_000_001;

const DRAFT_LASTS_MS = 30_000;

type FileKind = 'photo' | 'video' | 'audio' | 'voice' | 'document';

interface Posted extends Shown {
  readonly isPhoto?: boolean;
  readonly topic: number | undefined;
  readonly quotes: number | undefined;
  readonly linkPreview: boolean;
  readonly keyboard: any;
  readonly business: string | undefined;
}

const ok = (result: unknown): FakeResponse => ({ body: { ok: true, result } });

export const refusal = (status: number, description: string, parameters?: object): FakeResponse => ({
  status,
  body: { ok: false, error_code: status, description, parameters },
});

const badRequest = (detail: string, parameters?: object) => refusal(400, `Bad Request: ${detail}`, parameters);

function tooManyRequests(ms: number): FakeResponse {
  const seconds = Math.ceil(ms / 1000);
  const response = refusal(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
  return { ...response, headers: { 'retry-after': String(seconds) } };
}

/** The violations that fail a request. Telegram mends or acts on the others. */
const REFUSED = {
  blank: 'message text is empty',
  'lone surrogate': 'text must be encoded in UTF-8',
  'too long': 'message is too long',
  'too much link data': 'ENTITIES_TOO_LONG',
  'unknown entity': "can't parse MessageEntity: Unsupported type specified",
  'entity out of bounds': 'ENTITY_BOUNDS_INVALID',
  'entity edge in a surrogate pair': 'entity begins in a middle of a UTF-16 symbol',
  'refused URL': 'entity URL is invalid: Wrong HTTP URL',
};

function contentOf({ text = '', entities, rich_message: rich }: any): Content & { blocks?: unknown } {
  if (rich) return { text: inspectRich(rich).text, blocks: rich.blocks };
  return entities?.length ? { text, entities } : { text };
}

const appearance = (content: ReturnType<typeof contentOf>, keyboard: unknown) =>
  JSON.stringify([read(content), content.entities, content.blocks, keyboard]);
const NOT_MODIFIED = 'message is not modified: specified new message content and reply markup are exactly the same';
const methodOf = ({ path }: FakeRequest) => path.slice(path.lastIndexOf('/') + 1);

export function fakeTelegram() {
  const chats = new Map<string, ReturnType<typeof emptyChat>>();
  /** What Telegram would have changed or acted on in silence, such as a mention. */
  const mishaps: string[] = [];
  const limits = {
    bot: rateLimiter(30, 1000),
    chat: rateLimiter(3, 3000),
    group: rateLimiter(20, 60_000),
    actions: [rateLimiter(20, 5000), rateLimiter(40, 30_000)],
  };

  const emptyChat = () => ({
    messages: [] as Posted[],
    lastId: 100,
    hasQuestion: true,
    forbidsVoice: false,
    /** By topic. */
    drafts: new Map<number | undefined, { id: number; content: Content; canStop: boolean; at: number }>(),
    /** The answer to every call, once the chat is closed to the bot. */
    closed: undefined as FakeResponse | undefined,
  });

  function chat(id: number | string) {
    if (!chats.has(String(id))) chats.set(String(id), emptyChat());
    return chats.get(String(id))!;
  }

  function checkContent(body: any, reworded = {}): FakeResponse | undefined {
    if (body.parse_mode) return badRequest("can't parse entities: this server reads no parse_mode");
    if (body.rich_message && body.text) return badRequest('give either text or rich_message');
    const found = body.rich_message ? inspectRich(body.rich_message).violations : violations(contentOf(body));
    const words = body.rich_message ? RICH_REFUSED : { ...REFUSED, ...reworded };
    const refused = found.map((violation) => words[violation.split(':')[0]!]).find(Boolean);
    if (refused) return badRequest(refused);
    mishaps.push(...found);
    return undefined;
  }

  function checkKeyboard({ reply_markup }: any): FakeResponse | undefined {
    const fault = keyboardFault(reply_markup);
    return fault ? badRequest(fault) : undefined;
  }

  const checkTopic = (topic: number | undefined, ...alsoKnown: number[]) =>
    [undefined, TOPIC, ...alsoKnown].includes(topic) ? undefined : badRequest('message thread not found');

  const throttled = (ms: number) => (ms > 0 ? tooManyRequests(ms) : undefined);
  const paceMessage = (id: any) =>
    throttled(limits.chat(String(id)) || (id > 0 ? 0 : limits.group(String(id))) || limits.bot());
  const paceAction = (id: any) => throttled(Math.max(...limits.actions.map((limit) => limit(String(id)))));

  const shown = (body: any) => ({
    content: contentOf(body),
    linkPreview: !body.link_preview_options?.is_disabled,
    keyboard: body.reply_markup,
    buttons: buttonsOf(body.reply_markup),
  });

  const indexOf = (body: any) =>
    chat(body.chat_id).messages.findIndex(
      ({ id, business }) => id === String(body.message_id) && business === body.business_connection_id,
    );

  function removeMessage(body: any): boolean {
    const index = indexOf(body);
    if (index >= 0) chat(body.chat_id).messages.splice(index, 1);
    return index >= 0;
  }

  function post(body: any, check = checkContent, more = {}): FakeResponse {
    const { chat_id, message_thread_id: topic, reply_parameters: reply } = body;
    const room = chat(chat_id);
    const quotes = room.hasQuestion && reply?.message_id === QUESTION ? QUESTION : undefined;
    if (reply && !quotes && !reply.allow_sending_without_reply) return badRequest('message to be replied not found');
    if (chat_id === DIRECT_MESSAGES && !body.direct_messages_topic_id) return badRequest('topic must be specified');
    const refused = checkTopic(topic) ?? checkKeyboard(body) ?? check(body) ?? paceMessage(chat_id);
    if (refused) return refused;
    room.drafts.delete(topic);
    const business = body.business_connection_id;
    room.messages.push({ id: String(++room.lastId), topic, quotes, business, ...shown(body), ...more });
    return ok({ message_id: room.lastId, chat: { id: chat_id }, text: body.text });
  }

  const fileIn = (body: any, value: any): FakeFile | undefined =>
    typeof value === 'string' ? body[value.replace('attach://', '')] : value;

  /** `item` has the caption: it is the request itself, or one of an album's `media`. */
  function checkFile(kind: FileKind, file: FakeFile | undefined, item: any): FakeResponse | undefined {
    if (!file?.bytes) return badRequest(`there is no ${kind} in the request`);
    if (file.bytes.length > 50 * 2 ** 20) return refusal(413, 'Request Entity Too Large');
    const fault = file.bytes.length === 0 ? 'file must be non-empty' : kind === 'photo' && photoFault(file);
    if (fault) return badRequest(fault);
    if (item.caption === undefined) return undefined;
    if (item.caption.length > 1024) return badRequest('message caption is too long');
    return checkContent({ text: item.caption, entities: item.caption_entities, parse_mode: item.parse_mode });
  }

  const shownFile = (kind: FileKind, file: FakeFile, { caption: text, caption_entities: entities }: any) => ({
    content: { text: file.name },
    file,
    caption: text === undefined ? undefined : contentOf({ text, entities }),
    shownAs: kind === 'photo' ? ('picture' as const) : kind === 'document' ? undefined : kind,
    isPhoto: kind === 'photo',
  });

  const postFile = (kind: FileKind) => (body: any) => {
    const file = fileIn(body, body[kind]);
    if (kind === 'voice' && chat(body.chat_id).forbidsVoice) return badRequest('VOICE_MESSAGES_FORBIDDEN');
    return checkFile(kind, file, body) ?? post(body, () => undefined, shownFile(kind, file!, body));
  };

  /** Stricter than Telegram, it refuses the parameters that this method would ignore. */
  function postAlbum(body: any): FakeResponse {
    const { media, reply_markup, ephemeral_message_parameters } = body;
    if (reply_markup ?? ephemeral_message_parameters) return badRequest('an album takes no such parameter');
    if (!(media?.length >= 2)) return badRequest('media must include 2-10 items');
    if (media.length > 10) return badRequest('too many messages to send as an album');
    for (const item of media) {
      const refused =
        item.type === 'photo' ? checkFile('photo', fileIn(body, item.media), item) : badRequest('wrong type');
      if (refused) return refused;
    }
    const room = chat(body.chat_id);
    const album = String(room.lastId + 1);
    const [first, ...others] = media.map((item) => ({ ...shownFile('photo', fileIn(body, item.media)!, item), album }));
    const answer = post(body, () => undefined, first);
    if (answer.status) return answer;
    for (const other of others) room.messages.push({ ...room.messages.at(-1)!, ...other, id: String(++room.lastId) });
    return ok(media.map((_, index) => ({ message_id: Number(album) + index, media_group_id: album })));
  }

  function edit(body: any, change: Partial<Posted>, refusedContent?: FakeResponse): FakeResponse {
    const old = chat(body.chat_id).messages[indexOf(body)];
    if (!old) return badRequest('message to edit not found');
    if (old.keyboard && !old.keyboard.inline_keyboard) return badRequest("message can't be edited");
    const refused = checkKeyboard(body) ?? refusedContent ?? paceMessage(body.chat_id);
    if (refused) return refused;
    const next = { ...old, ...change };
    if (appearance(old.content, old.keyboard) === appearance(next.content, next.keyboard))
      return badRequest(NOT_MODIFIED);
    Object.assign(old, next);
    return ok({ message_id: body.message_id, chat: { id: body.chat_id }, text: body.text });
  }

  function showDraft(body: any): FakeResponse {
    const { chat_id, message_thread_id: topic, draft_id: id, can_stop: canStop = false } = body;
    if (!Number.isInteger(chat_id) || chat_id < 0) return badRequest('TEXTDRAFT_PEER_INVALID');
    if (!id) return badRequest('RANDOM_ID_INVALID');
    const hasContent = body.text || body.rich_message;
    const refused = checkTopic(topic) ?? (hasContent ? checkContent(body) : undefined) ?? paceAction(chat_id);
    if (refused) return refused;
    chat(chat_id).drafts.set(topic, { id, content: contentOf(body), canStop, at: Date.now() });
    return ok(true);
  }

  const methods: Record<string, (body: any) => FakeResponse> = {
    sendMessage: (body) => post({ ...body, rich_message: undefined }),
    sendRichMessage: (body) => post({ rich_message: {}, ...body }),
    sendPhoto: postFile('photo'),
    sendVideo: postFile('video'),
    sendAudio: postFile('audio'),
    sendVoice: postFile('voice'),
    sendDocument: postFile('document'),
    sendMediaGroup: postAlbum,
    sendMessageDraft: (body) => showDraft({ ...body, rich_message: undefined }),
    sendRichMessageDraft: (body) => showDraft({ rich_message: {}, ...body }),

    editMessageText(body) {
      if (chat(body.chat_id).messages[indexOf(body)]?.file)
        return badRequest('there is no text in the message to edit');
      return edit(body, shown(body), checkContent(body, { 'too long': 'MESSAGE_TOO_LONG' }));
    },

    editMessageReplyMarkup: (body) =>
      edit(body, { keyboard: body.reply_markup, buttons: buttonsOf(body.reply_markup) }),

    deleteMessage: (body) => (removeMessage(body) ? ok(true) : badRequest('message to delete not found')),

    deleteBusinessMessages({ business_connection_id, message_ids }) {
      for (const chat_id of chats.keys()) {
        for (const message_id of message_ids) removeMessage({ business_connection_id, chat_id, message_id });
      }
      return ok(true);
    },

    sendChatAction: (body) => checkTopic(body.message_thread_id, 1) ?? paceAction(body.chat_id) ?? ok(true),
  };

  const fake = createFake({
    handle(request) {
      if (!request.path.startsWith(`/bot${TOKEN}/`)) return refusal(401, 'Unauthorized');
      const method = methods[methodOf(request)];
      if (!method) return refusal(404, 'Not Found: method not found');
      const body = request.headers['content-type']?.startsWith('multipart/') ? fromForm(request.body) : request.body;
      return chat(body.chat_id).closed ?? method(body);
    },
    throttle: (_request, ms) => tooManyRequests(ms),
    serverError: () => refusal(502, 'Bad Gateway'),
    deletePreview: (request) => methodOf(request) === 'editMessageText' && removeMessage(request.body),
  });

  function draft(chatId: number, topic?: number) {
    const latest = chat(chatId).drafts.get(topic);
    return latest && Date.now() - latest.at < DRAFT_LASTS_MS ? latest : undefined;
  }

  return {
    fake,
    mishaps,
    draft,
    messages: (chatId: number | string) => chat(chatId).messages,
    texts: (chatId: number | string) => chat(chatId).messages.map(({ content }) => read(content)),
    deleteQuestion: (chatId: number) => void (chat(chatId).hasQuestion = false),
    forbidVoice: (chatId: number) => void (chat(chatId).forbidsVoice = true),
    block: (chatId: number) => void (chat(chatId).closed = refusal(403, 'Forbidden: bot was blocked by the user')),
    deleteChat: (chatId: number) => void (chat(chatId).closed = badRequest('chat not found')),
    upgrade(chatId: number, migrate_to_chat_id: number) {
      chat(chatId).closed = badRequest('group chat was upgraded to a supergroup chat', { migrate_to_chat_id });
    },
    /** Gives the update that the bot would get. */
    pressStop(chatId: number) {
      const { id, canStop } = draft(chatId) ?? {};
      if (!canStop) throw new Error('The chat shows no stop button.');
      chat(chatId).drafts.clear();
      return { update_id: 2, stopped_message_generation: { chat: { id: chatId, type: 'private' }, draft_id: id } };
    },
  };
}

export const clientOptions = ({ url, fetch }: Pick<Wire, 'url' | 'fetch'>): any => ({ apiRoot: url, fetch });

const chatIdOf = (variant: string, n: number) => (variant === 'private' ? n + 1 : -1_000_000_000_001 - n);

export const subject: Subject = {
  name: 'telegram',
  variants: ['private', 'group', 'topic'],
  secrets: [TOKEN, TOKEN.split(':')[1]!],
  create() {
    const { fake, messages } = fakeTelegram();
    return { fake, read: (variant, n) => messages(chatIdOf(variant, n)) };
  },
  // grammY makes a new Api for every update.
  connect: (wire) => (variant, n) =>
    telegramTransport(new Api(TOKEN, clientOptions(wire)), {
      chatId: chatIdOf(variant, n),
      threadId: variant === 'topic' ? TOPIC : undefined,
      replyTo: QUESTION,
    }),
};
