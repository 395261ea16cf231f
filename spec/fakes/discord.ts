// Discord's HTTP API, version 10: messages in channels, and the webhooks of deferred interactions.
import { REST } from '@discordjs/rest';
import type { RESTOptions } from '@discordjs/rest';
import { discordInteractionTransport, discordTransport } from '../../channels/discord/transport.js';
import { codePoints } from '../platforms/platform.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const BOT_TOKEN = 'MTAwMDAwMDAwMDAwMDAwMDAx.fake.bot-secret';
export const APPLICATION_ID = '100000000000000001';
/** A user's message that every channel starts with. */
export const QUESTION_ID = '300000000000000000';
const TOKEN_PREFIX = 'interaction-secret-';

export const channelId = (n: number) => String(200000000000000000n + BigInt(n));
export const interactionToken = (n: number) => `${TOKEN_PREFIX}${n}`;

const SUPPRESS_EMBEDS = 4;
const EPHEMERAL = 64;
const LOADING = 128;
const VOICE = 8192;
const NONCE_MS = 5 * 60_000;
export const MOST_FILE_BYTES = 10 * 2 ** 20;
const TOKEN_MS = 15 * 60_000;

const ROUTE = /^\/v10\/(?:channels\/(\d+)|webhooks\/(\d+)\/([^/]+))(?:\/(messages|typing)(?:\/([^/]+))?)?$/;

interface Posted extends Shown {
  content: { text: string };
  flags: number;
  file?: Shown['file'];
  files?: Shown['files'];
  caption?: Shown['caption'];
  shownAs?: Shown['shownAs'];
  buttons?: Shown['buttons'];
  /** The users whom it names and may notify. */
  mentions?: string[];
  /** On an interaction's message, who has installed the app: `0` is the server, and `1` the user. */
  readonly owners: object | undefined;
  readonly quotes: string | undefined;
  /** Whether any version of it notified someone, or had a link's preview fetched. */
  pinged: boolean;
  unfurled: boolean;
}

interface RouteLimit {
  readonly name: string;
  readonly calls: number;
  readonly perMs: number;
}

interface Chat {
  messages: Posted[];
  readonly openedAt: number;
  originalId?: string;
  questionDeleted?: boolean;
  /** The answer to every request, as when the bot is shut out. */
  refusal?: FakeResponse;
  followUpsLeft: number;
  readonly owners?: object | undefined;
  /** Replaces the usual limit. With a `name`, all routes share one bucket. */
  limit?: Partial<RouteLimit>;
}

export const apiError = (status: number, code: number, message: string, errors?: object): FakeResponse => ({
  status,
  body: { message, code, errors },
});

const invalid = (field: string, code: string, message: string) =>
  apiError(400, 50035, 'Invalid Form Body', { [field]: { _errors: [{ code, message }] } });

const UNKNOWN_MESSAGE = apiError(404, 10008, 'Unknown Message');
const NOT_FOUND = apiError(404, 0, '404: Not Found');
export const TOO_LONG = invalid('content', 'BASE_TYPE_MAX_LENGTH', 'Must be 2000 or fewer in length.');

export const tooManyRequests = (ms: number, global = false): FakeResponse => ({
  status: 429,
  headers: {
    'retry-after': String(Math.ceil(ms / 1000)),
    'x-ratelimit-scope': global ? 'global' : 'user',
    ...(global && { 'x-ratelimit-global': 'true' }),
  },
  body: { message: 'You are being rate limited.', retry_after: ms / 1000, global },
});

const isWithin = (text: unknown, most: number) => typeof text === 'string' && text !== '' && codePoints(text) <= most;
const buttonsIn = (rows: any[]) => rows.flatMap((row) => row.components);

function areValid(rows: any[]): boolean {
  const ids = buttonsIn(rows).flatMap(({ custom_id: id }) => id ?? []);
  const isButton = ({ type, style, label, url, custom_id: id }: any) =>
    type === 2 &&
    isWithin(label, 80) &&
    (style === 5 ? isWithin(url, 512) && !id : style >= 1 && style <= 4 && isWithin(id, 100) && !url);
  const isRow = ({ type, components }: any) => type === 1 && components.length >= 1 && components.length <= 5;
  return rows.length <= 5 && rows.every(isRow) && buttonsIn(rows).every(isButton) && new Set(ids).size === ids.length;
}

const filesIn = (body: FakeRequest['body']): FakeFile[] =>
  Object.keys(body).flatMap((key) => (/^files\[\d+\]$/.test(key) ? body[key] : []));

function refuseVoice({ content, embeds, components, attachments }: any, files: FakeFile[]): FakeResponse | undefined {
  if (content || embeds || components) return apiError(400, 50159, 'Voice messages do not support additional content');
  if (files.length !== 1 || !files[0]!.type.startsWith('audio/'))
    return apiError(400, 50160, 'Voice messages must have a single audio attachment');
  const [{ duration_secs: seconds, waveform = '' }] = attachments;
  const points = Buffer.from(waveform, 'base64').length;
  const isDescribed = seconds > 0 && points >= 1 && points <= 256;
  return isDescribed ? undefined : apiError(400, 50161, 'Voice messages must have supporting metadata');
}

function refuseContent(body: FakeRequest['body']): FakeResponse | undefined {
  const { content = '', components = [], attachments = [], allowed_mentions: allowed } = body;
  const files = filesIn(body);
  const sizes = files.map(({ bytes }) => bytes.length);
  if (codePoints(content) > 2000) return TOO_LONG;
  if (Math.max(...sizes) > MOST_FILE_BYTES || sizes.reduce((sum, size) => sum + size, 0) > 25 * 2 ** 20)
    return apiError(413, 40005, 'Request entity too large');
  if (files.length > 10) return apiError(400, 30015, 'Maximum number of attachments in a message reached (10)');
  if (body.flags & VOICE) return refuseVoice(body, files);
  if (attachments.some(({ id }) => !body[`files[${id}]`]))
    return invalid('attachments', 'ATTACHMENT_NOT_FOUND', 'Data not found');
  if (!areValid(components)) return invalid('components', 'COMPONENT_INVALID', 'Invalid components');
  if (allowed?.users && allowed.parse?.includes('users')) {
    return invalid('allowed_mentions', 'MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE', 'parse and users are exclusive');
  }
  const isEmpty = content.trim() === '' && files.length === 0 && components.length === 0;
  return isEmpty ? apiError(400, 50006, 'Cannot send an empty message') : undefined;
}

/** Beside a file, the other fields come as JSON in one part. */
function unpack(request: FakeRequest): FakeRequest {
  const { payload_json: json, ...files } = request.body;
  return json ? { ...request, body: { ...JSON.parse(json), ...files } } : request;
}

function write(message: Posted, body: FakeRequest['body']): FakeResponse {
  const { content = '', allowed_mentions: allowed, flags, components, 'files[0]': file } = body;
  // Only this flag can be changed once a message exists.
  if (flags !== undefined) message.flags = (message.flags & ~SUPPRESS_EMBEDS) | (flags & SUPPRESS_EMBEDS);
  message.flags &= ~LOADING;
  message.content = { text: file?.name ?? content.trim() };
  if (file || body.attachments?.length === 0) {
    const caption = file && content ? { text: content } : undefined;
    Object.assign(message, {
      file,
      files: file && filesIn(body),
      caption,
      shownAs: message.flags & VOICE ? 'voice' : undefined,
    });
  }
  if (components) {
    const buttons = buttonsIn(components).map(({ label, url, custom_id: data }) =>
      url ? { label, url } : { label, data },
    );
    message.buttons = buttons.length > 0 ? buttons : undefined;
  }
  message.mentions = (allowed?.users ?? []).filter((user: string) => content.includes(`<@${user}>`));
  message.pinged ||= /@everyone|@here|<@[!&]?\d+>/.test(content) && (!allowed || allowed.parse?.length > 0);
  message.unfurled ||= /https?:\/\//.test(content) && !(message.flags & SUPPRESS_EMBEDS);
  return answerWith(message);
}

const answerWith = ({ id, content, flags, owners }: Posted): FakeResponse => ({
  body: {
    id,
    content: content.text,
    flags,
    interaction_metadata: owners && { authorizing_integration_owners: owners },
  },
});

/** Counts a route's requests in fixed windows, and announces what is left in every answer. */
function routeBuckets() {
  const windows = new Map<string, { used: number; endsAt: number }>();
  return (resource: string, { name, calls, perMs }: RouteLimit, answer: () => FakeResponse): FakeResponse => {
    const [key, now] = [`${resource} ${name}`, Date.now()];
    if ((windows.get(key)?.endsAt ?? 0) <= now) windows.set(key, { used: 0, endsAt: now + perMs });
    const window = windows.get(key)!;
    const response = ++window.used > calls ? tooManyRequests(window.endsAt - now) : answer();
    const headers = {
      'x-ratelimit-bucket': name,
      'x-ratelimit-limit': String(calls),
      'x-ratelimit-remaining': String(Math.max(0, calls - window.used)),
      'x-ratelimit-reset': String(window.endsAt / 1000),
      'x-ratelimit-reset-after': String((window.endsAt - now) / 1000),
    };
    return { ...response, headers: { ...headers, ...response.headers } };
  };
}

export function createDiscord() {
  const chats = new Map<string, Chat>();
  const nonces = new Map<string, { chat: Chat; id: string; at: number }>();
  const globalLimit = rateLimiter(50, 1000);
  const inBucket = routeBuckets();
  let lastId = BigInt(QUESTION_ID);

  function add(chat: Chat, flags: number, quotes?: string): Posted {
    const message = {
      id: String(++lastId),
      content: { text: '' },
      flags,
      quotes,
      owners: chat.owners,
      pinged: false,
      unfurled: false,
    };
    chat.messages.push(message);
    return message;
  }

  /** By a channel's id or an interaction's token. An interaction starts out deferred. */
  function chatAt(key: string, { ephemeral = false, installs = ['0'] } = {}): Chat {
    const known = chats.get(key);
    if (known) return known;
    const owners = key.startsWith(TOKEN_PREFIX) ? Object.fromEntries(installs.map((kind) => [kind, '1'])) : undefined;
    const chat: Chat = {
      messages: [],
      openedAt: Date.now(),
      followUpsLeft: installs.includes('0') ? Infinity : 5,
      owners,
    };
    if (owners) chat.originalId = add(chat, LOADING | (ephemeral ? EPHEMERAL : 0)).id;
    chats.set(key, chat);
    return chat;
  }

  const find = (chat: Chat, id: string | undefined) =>
    chat.messages.find((message) => message.id === (id === '@original' ? chat.originalId : id));

  function remove(chat: Chat, message: Posted): FakeResponse {
    chat.messages = chat.messages.filter((other) => other !== message);
    return { status: 204 };
  }

  function change(chat: Chat, id: string, { method, body }: FakeRequest): FakeResponse {
    const message = find(chat, id);
    if (!message) return UNKNOWN_MESSAGE;
    if (method === 'DELETE') return remove(chat, message);
    return method === 'PATCH' ? (refuseContent(body) ?? write(message, body)) : NOT_FOUND;
  }

  function create(chat: Chat, body: FakeRequest['body']): FakeResponse {
    const { nonce = '', enforce_nonce, message_reference: reference } = body;
    if (String(nonce).length > 25) return invalid('nonce', 'NONCE_TYPE_TOO_LONG', 'Must be 25 or fewer characters.');
    const earlier = enforce_nonce ? nonces.get(nonce) : undefined;
    if (earlier && Date.now() - earlier.at < NONCE_MS) {
      const message = find(earlier.chat, earlier.id);
      return message ? answerWith(message) : UNKNOWN_MESSAGE;
    }
    const quotes = reference?.message_id === QUESTION_ID && !chat.questionDeleted ? QUESTION_ID : undefined;
    if (reference && !quotes && reference.fail_if_not_exists !== false) {
      return invalid('message_reference', 'MESSAGE_REFERENCE_UNKNOWN_MESSAGE', 'Unknown message');
    }
    const message = add(chat, body.flags ?? 0, quotes);
    if (nonce) nonces.set(nonce, { chat, id: message.id, at: Date.now() });
    return write(message, body);
  }

  function followUp(chat: Chat, body: FakeRequest['body']): FakeResponse {
    const original = find(chat, '@original');
    if (original && original.flags & LOADING) return write(original, body);
    if (chat.followUpsLeft-- > 0) return write(add(chat, body.flags ?? 0), body);
    return apiError(400, 40094, 'This interaction has hit the maximum number of follow up messages');
  }

  function inChannel(request: FakeRequest, channel: string, resource?: string, id?: string): FakeResponse {
    const { method, headers, body } = request;
    if (headers.authorization !== `Bot ${BOT_TOKEN}`) return apiError(401, 0, '401: Unauthorized');
    const chat = chatAt(channel);
    const globalMs = globalLimit();
    if (globalMs > 0) return tooManyRequests(globalMs, true);
    return inBucket(channel, { name: `${method}-${resource}`, calls: 5, perMs: 5000, ...chat.limit }, () => {
      if (chat.refusal) return chat.refusal;
      if (id) return change(chat, id, request);
      if (method !== 'POST' || !resource) return NOT_FOUND;
      return resource === 'typing' ? { status: 204 } : (refuseContent(body) ?? create(chat, body));
    });
  }

  function inInteraction(request: FakeRequest, token: string, id?: string): FakeResponse {
    if (!token.startsWith(TOKEN_PREFIX) || Date.now() - chatAt(token).openedAt > TOKEN_MS) {
      return apiError(401, 50027, 'Invalid Webhook Token');
    }
    const chat = chatAt(token);
    return inBucket(token, { name: 'webhook', calls: 5, perMs: 2000, ...chat.limit }, () => {
      if (chat.refusal) return chat.refusal;
      if (id) return change(chat, id, request);
      return request.method === 'POST' ? (refuseContent(request.body) ?? followUp(chat, request.body)) : NOT_FOUND;
    });
  }

  const fake = createFake({
    handle(packed) {
      const request = unpack(packed);
      const [, channel, application, token, resource, id] = ROUTE.exec(request.path) ?? [];
      if (channel) return inChannel(request, channel, resource, id);
      if (!token) return NOT_FOUND;
      return application === APPLICATION_ID
        ? inInteraction(request, token, id)
        : apiError(404, 10015, 'Unknown Webhook');
    },
    throttle: (_request, ms) => tooManyRequests(ms),
    deletePreview({ method, path }) {
      const [, channel, , token, , id] = ROUTE.exec(path) ?? [];
      if (method !== 'PATCH') return false;
      const chat = chatAt(channel ?? token!);
      const message = find(chat, id);
      if (message) remove(chat, message);
      return message !== undefined;
    },
  });

  return {
    fake,
    chatAt,
    /** A deferred response is no message until it is filled. */
    shown: (key: string) => chatAt(key).messages.filter(({ flags }) => !(flags & LOADING)),
  };
}

export function createRest({ url, fetch }: Pick<Wire, 'url' | 'fetch'>, options: Partial<RESTOptions> = {}) {
  const wired = fetch && { makeRequest: fetch as unknown as RESTOptions['makeRequest'] };
  return new REST({ api: url, ...wired, ...options }).setToken(BOT_TOKEN);
}

export const subject: Subject = {
  name: 'discord',
  variants: ['private', 'group', 'interaction'],
  secrets: [BOT_TOKEN, TOKEN_PREFIX],
  create() {
    const { fake, shown } = createDiscord();
    return { fake, read: (variant, n) => shown(variant === 'interaction' ? interactionToken(n) : channelId(n)) };
  },
  connect(wire) {
    const rest = createRest(wire);
    return (variant, n) =>
      variant === 'interaction'
        ? discordInteractionTransport(rest, { applicationId: APPLICATION_ID, token: interactionToken(n) })
        : discordTransport(rest, {
            channelId: channelId(n),
            replyTo: QUESTION_ID,
            chat: variant === 'private' ? 'private' : 'group',
          });
  },
};
