// One custom app on Feishu's open platform. A chat exists as soon as it is named by an id.
import { Client, defaultHttpInstance, LoggerLevel } from '@larksuiteoapi/node-sdk';
import { feishuTransport } from '../../channels/feishu/transport.js';
import { MOST_CARD_BYTES, PING, refusals } from '../platforms/feishu.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const APP_ID = 'cli_a1b2c3d4e5f60718';
export const APP_SECRET = 'fake-feishu-app-secret';
export const TOKEN = 't-fake-feishu-token';
export const STREAM_LIFE_MS = 10 * 60_000;
const UUID_LIFE_MS = 3_600_000;

/** The id of a user's message, which names its chat. */
export const questionIn = (chatId: string) => `om_in_${chatId}`;

interface Card {
  json: any;
  streamEndsAt: number;
  sequence: number;
  message?: Posted;
}

interface Posted {
  readonly id: string;
  readonly chatId: string;
  readonly type: string;
  readonly parent: string | undefined;
  readonly inThread: boolean;
  readonly card?: Card;
  readonly file?: FakeFile;
  readonly shownAs?: Shown['shownAs'];
}

export const refusal = (code: number, status = 400): FakeResponse => ({ status, body: { code, msg: 'refused' } });
const ok = (data = {}): FakeResponse => ({ body: { code: 0, msg: 'success', data } });
const TOO_FAST_IN_A_CHAT = { ...refusal(230020), throttled: true };

const throttled = (ms: number): FakeResponse => ({
  ...refusal(99991400),
  throttled: true,
  headers: { 'x-ogw-ratelimit-reset': String(Math.ceil(ms / 1000)) },
});

const elementsOf = (json: any, tag: string): any[] => json.body.elements.filter((element) => element.tag === tag);
const markdownOf = (json: any): string[] => elementsOf(json, 'markdown').map(({ content }) => content);
const isStreaming = (card?: Card) => Date.now() < (card?.streamEndsAt ?? 0);

function faultIn(json: any): 'size' | 'content' | undefined {
  if (Buffer.byteLength(JSON.stringify(JSON.stringify(json))) > MOST_CARD_BYTES) return 'size';
  if (json.schema !== '2.0' || json.config?.update_multi === false) return 'content';
  const isButton = ({ text, behaviors: [{ type, value, default_url: url }] }: any) =>
    text.tag === 'plain_text' && (type === 'open_url' ? url : type === 'callback' && typeof value === 'object');
  const isValid = elementsOf(json, 'button').every(isButton) && refusals(markdownOf(json).join('\n\n')).length === 0;
  return isValid ? undefined : 'content';
}

/** For each type of message: what its file must have been stored as, and how it shows. */
const FILE_MESSAGES: Record<string, [string, Shown['shownAs']?]> = {
  image: ['message', 'picture'],
  audio: ['opus', 'voice'],
  media: ['mp4', 'video'],
  file: ['stream'],
};

const MESSAGE_CODES = { size: 230025, content: 230099 };
const CARDKIT_CODES = { size: 200860, content: 200220 };

/** An organisation with `refusesContacts` lets no card hold an e-mail address or a mobile number. */
export function fakeFeishu({ refusesContacts = false } = {}) {
  const messages = new Map<string, Posted>();
  const recalled = new Set<string>();
  const entities = new Map<string, Card>();
  const stored = new Map<string, FakeFile>();
  const uuids = new Map<string, { id: string; at: number }>();
  /** Every mention that a card has had, even if it was changed later. */
  const pings = new Set<string>();
  const scopes = new Set(['im:message.reactions:write_only', 'im:resource', 'cardkit:card:write']);
  const [inChat, onMessage, onEntity] = [rateLimiter(5, 1000), rateLimiter(5, 1000), rateLimiter(10, 1000)];
  const [eachSecond, eachMinute] = [rateLimiter(50, 1000), rateLimiter(1000, 60_000)];
  let made = 0;

  function fill(card: Card, json: any, codes: typeof MESSAGE_CODES): FakeResponse | undefined {
    const fault = faultIn(json);
    if (fault) return refusal(codes[fault]);
    if (refusesContacts && /\w@\w+\.\w|1[3-9]\d{9}/.test(JSON.stringify(json))) return refusal(230028);
    for (const [ping] of markdownOf(json).join().matchAll(new RegExp(PING, 'gi'))) pings.add(ping);
    card.json = json;
    return undefined;
  }

  function post(chatId: string, body: any, parent?: string): FakeResponse {
    const { msg_type: type, uuid, reply_in_thread: inThread = false } = body;
    if (typeof body.content !== 'string' || uuid?.length > 50) return refusal(230001);
    if (inChat(chatId)) return TOO_FAST_IN_A_CHAT;
    const earlier = uuids.get(uuid);
    if (earlier && Date.now() < earlier.at + UUID_LIFE_MS) return ok({ message_id: earlier.id });
    const content = JSON.parse(body.content);
    const head = { id: `om_${++made}`, chatId, type, parent, inThread };
    if (type === 'interactive') {
      const isEntity = content.type === 'card';
      const card = isEntity ? entities.get(content.data.card_id) : { json: {}, streamEndsAt: 0, sequence: 0 };
      // An entity can be sent only once.
      if (!card || card.message) return refusal(230099);
      const refused = isEntity ? undefined : fill(card, content, MESSAGE_CODES);
      if (refused) return refused;
      messages.set(head.id, (card.message = { ...head, card }));
    } else {
      const [storedAs, shownAs] = FILE_MESSAGES[type] ?? [];
      const file = stored.get(`${storedAs} ${content[type === 'image' ? 'image_key' : 'file_key']}`);
      if (!file) return refusal(230001);
      messages.set(head.id, { ...head, file, shownAs });
    }
    if (uuid) uuids.set(uuid, { id: head.id, at: Date.now() });
    return ok({ message_id: head.id });
  }

  function create({ body, query }: FakeRequest): FakeResponse {
    const prefix = { chat_id: 'oc_', open_id: 'ou_' }[query['receive_id_type']!];
    return prefix && body.receive_id?.startsWith(prefix) ? post(body.receive_id, body) : refusal(230034);
  }

  function reply({ body }: FakeRequest, id: string): FakeResponse {
    const chatId = messages.get(id)?.chatId ?? /^om_in_(.+)/.exec(id)?.[1];
    return recalled.has(id) || !chatId ? refusal(230011) : post(chatId, body, id);
  }

  function patch({ body }: FakeRequest, id: string): FakeResponse {
    const card = messages.get(id)?.card;
    if (recalled.has(id)) return refusal(230011);
    if (!card) return refusal(230001);
    return onMessage(id) ? TOO_FAST_IN_A_CHAT : (fill(card, JSON.parse(body.content), MESSAGE_CODES) ?? ok());
  }

  function recall(id: string): FakeResponse {
    if (recalled.has(id)) return refusal(230011);
    recalled.add(id);
    return messages.delete(id) ? ok() : refusal(230001);
  }

  function store({ body }: FakeRequest, type: string): FakeResponse {
    if (!scopes.has('im:resource')) return refusal(99991672);
    const isImage = type === 'image';
    const file: FakeFile | undefined = body[type];
    if (!file || !(isImage ? body.image_type === 'message' : body.file_type && body.file_name)) return refusal(234001);
    if (file.bytes.length === 0) return refusal(234010);
    if (file.bytes.length > (isImage ? 10 : 30) * 2 ** 20) return refusal(234006);
    const key = `${isImage ? 'img' : 'file'}_${++made}`;
    stored.set(`${body[`${type}_type`]} ${key}`, { ...file, name: body.file_name ?? file.name });
    return ok({ [`${type}_key`]: key });
  }

  function createEntity({ body }: FakeRequest): FakeResponse {
    if (!scopes.has('cardkit:card:write')) return refusal(99991672);
    if (body.type !== 'card_json') return refusal(10002);
    const json = JSON.parse(body.data);
    const card = { json, sequence: 0, streamEndsAt: json.config?.streaming_mode ? Date.now() + STREAM_LIFE_MS : 0 };
    entities.set(String(++made), card);
    return fill(card, json, CARDKIT_CODES) ?? ok({ card_id: String(made) });
  }

  const changing =
    (change: (card: Card, body: any, element: string) => FakeResponse | undefined) =>
    ({ body }: FakeRequest, id: string, element: string): FakeResponse => {
      const card = entities.get(id);
      if (!card) return refusal(200740);
      if (recalled.has(card.message?.id ?? '')) return refusal(230011);
      if (onEntity(id)) return throttled(1000);
      if (!(body.sequence > card.sequence)) return refusal(300317);
      card.sequence = body.sequence;
      return change(card, body, element) ?? ok();
    };

  const streamText = changing((card, { content }, id) => {
    if (!isStreaming(card)) return refusal(card.streamEndsAt ? 200850 : 300309);
    const json = structuredClone(card.json);
    const element = json.body.elements.find(({ element_id }) => element_id === id);
    if (!element || !content) return refusal(10002);
    element.content = content;
    return fill(card, json, CARDKIT_CODES);
  });

  const configure = changing((card, { settings }) => {
    const { config } = JSON.parse(settings);
    if (config.streaming_mode === false) card.streamEndsAt = 0;
    return fill(card, { ...card.json, config: { ...card.json.config, ...config } }, CARDKIT_CODES);
  });

  /** The ids of the messages that have the bot's reaction. */
  const reactions = new Set<string>();
  function react({ body }: FakeRequest, id: string): FakeResponse {
    if (!scopes.has('im:message.reactions:write_only')) return refusal(99991672);
    if (body.reaction_type?.emoji_type !== 'Typing') return refusal(231001);
    reactions.add(id);
    return ok({ reaction_id: `on_${id}` });
  }

  const routes: [RegExp, (request: FakeRequest, ...ids: string[]) => FakeResponse][] = [
    [/^POST im\/v1\/messages$/, create],
    [/^POST im\/v1\/messages\/(\w+)\/reply$/, reply],
    [/^PATCH im\/v1\/messages\/(\w+)$/, patch],
    [/^DELETE im\/v1\/messages\/(\w+)$/, (_, id) => recall(id)],
    [/^POST im\/v1\/messages\/(\w+)\/reactions$/, react],
    [/^DELETE im\/v1\/messages\/(\w+)\/reactions\/on_\1$/, (_, id) => (reactions.delete(id), ok())],
    [/^POST im\/v1\/(image|file)s$/, store],
    [/^POST cardkit\/v1\/cards$/, createEntity],
    [
      /^PUT cardkit\/v1\/cards\/(\d+)$/,
      changing((card, body) => fill(card, JSON.parse(body.card.data), CARDKIT_CODES)),
    ],
    [/^PUT cardkit\/v1\/cards\/(\d+)\/elements\/(\w+)\/content$/, streamText],
    [/^PATCH cardkit\/v1\/cards\/(\d+)\/settings$/, configure],
  ];

  const fake = createFake({
    handle(request) {
      const { method, path, headers, body } = request;
      const line = `${method} ${path.replace('/open-apis/', '')}`;
      if (line === 'POST auth/v3/tenant_access_token/internal') {
        const isApp = body.app_id === APP_ID && body.app_secret === APP_SECRET;
        return isApp ? { body: { code: 0, tenant_access_token: TOKEN, expire: 7200 } } : refusal(10014, 200);
      }
      if (headers['authorization'] !== `Bearer ${TOKEN}`) return refusal(99991663);
      const [pattern, run] = routes.find(([route]) => route.test(line)) ?? [];
      if (!pattern || !run) return { status: 404, body: '404 page not found' };
      const waitMs = eachSecond(pattern.source) || eachMinute(pattern.source);
      return waitMs ? throttled(waitMs) : run(request, ...pattern.exec(line)!.slice(1));
    },
    throttle: (_, ms) => throttled(ms),
    deletePreview({ method, path }) {
      const [, id = ''] = /(?:messages|cards)\/(\w+)/.exec(path) ?? [];
      const message = messages.get(entities.get(id)?.message?.id ?? id);
      if (!message || !['PUT', 'PATCH'].includes(method)) return false;
      recall(message.id);
      return true;
    },
  });

  function show({ card, ...message }: Posted) {
    if (!card) return { ...message, content: { text: message.file!.name } };
    const { json } = card;
    const plain = elementsOf(json, 'div').map(({ text }) => text.content);
    const buttons = elementsOf(json, 'button').map(({ text, behaviors: [{ value, default_url: url }] }) => ({
      label: text.content,
      ...(url ? { url } : value),
    }));
    const content = { text: [...markdownOf(json), ...plain].join('\n\n') };
    return { ...message, content, json, streaming: isStreaming(card), buttons: buttons.length ? buttons : undefined };
  }

  return {
    fake,
    pings,
    scopes,
    recall,
    reactions,
    read: (chatId: string) => [...messages.values()].filter((message) => message.chatId === chatId).map(show),
  };
}

/** The SDK takes no `fetch`, so its axios is given an adapter. */
const adapterFor = (fetch: Wire['fetch'] & {}) => async (config: any) => {
  const { url, method, data: body, signal } = config;
  const headers = new Headers(config.headers.toJSON());
  const answer = await fetch(url, { method, headers, body, signal });
  const { status } = answer;
  const response = { status, config, headers: Object.fromEntries(answer.headers), data: await answer.text() };
  if (answer.ok) return response;
  throw Object.assign(new Error(`Request failed with status code ${status}`), { config, response });
};

/** A client with a token cache of its own, since by default all clients share one. It uses no proxy. */
export function clientFor(wire: Pick<Wire, 'url' | 'fetch'>, options = {}) {
  const settings = { proxy: false as const, ...(wire.fetch && { adapter: adapterFor(wire.fetch) }) };
  const httpInstance: any = {
    request: (config) => defaultHttpInstance.request({ ...config, ...settings }),
    post: (url, data) => defaultHttpInstance.post(url, data, settings),
  };
  const tokens = new Map();
  const cache = { get: async (key) => tokens.get(key), set: async (key, value) => Boolean(tokens.set(key, value)) };
  const credentials = { appId: APP_ID, appSecret: APP_SECRET };
  return new Client({
    ...credentials,
    loggerLevel: LoggerLevel.error,
    httpInstance,
    cache,
    ...options,
    domain: wire.url,
  });
}

export const subject: Subject = {
  name: 'feishu',
  variants: ['private', 'thread', 'edits'],
  secrets: [APP_SECRET, TOKEN],
  create() {
    const { fake, read } = fakeFeishu();
    return { fake, read: (_, n) => read(`oc_${n}`) };
  },
  connect(wire) {
    const client = clientFor(wire);
    return (variant, n) =>
      feishuTransport(client, {
        chatId: `oc_${n}`,
        chat: variant === 'private' ? 'private' : 'group',
        [variant === 'thread' ? 'threadRoot' : 'replyTo']: questionIn(`oc_${n}`),
        native: variant !== 'edits',
      });
  },
};
