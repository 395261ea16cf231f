// The messages of Google Chat's API, as an app may use them. A space exists as soon as it is named.
import { OAuth2Client } from 'google-auth-library';
import { googleChatTransport } from '../../channels/googleChat/transport.js';
import { MOST_BYTES, PING } from '../platforms/googleChat.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'ya29.google-chat-secret';

const ROUTE = /^\/v1\/(spaces\/[\w-]+)\/messages(?:\/([\w.-]+))?$/;
const FIELDS = new Set(['text', 'markupSyntax', 'thread', 'accessoryWidgets', 'privateMessageViewer', 'cardsV2']);
const MASKS = new Set(['text', 'accessory_widgets']);
const MENTION = /^<chat-user data-user="(users\/\d+)"><\/chat-user>\n\n/;

interface Posted extends Shown {
  readonly thread: string | undefined;
  readonly pings: readonly string[];
}

export const refusal = (code: number, status: string, message = ''): FakeResponse => ({
  status: code,
  body: { error: { code, message, status } },
});

const invalid = (message: string) => refusal(400, 'INVALID_ARGUMENT', message);
const throttled = () => refusal(429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted (e.g. check quota).');

/** What a message shows, or why it is refused. Without `markupSyntax` the app's default might show the marks. */
function readMessage(body: any): Pick<Posted, 'content' | 'buttons' | 'pings'> | FakeResponse {
  const unknown = Object.keys(body).find((field) => !FIELDS.has(field));
  if (unknown) return invalid(`Invalid JSON payload received. Unknown name "${unknown}" at 'message'`);
  if (!body.text?.trim()) return invalid('Message cannot be empty.');
  if (body.markupSyntax !== 'MARKUP_SYNTAX_MARKDOWN') return invalid('The text is not marked as Markdown.');
  if (Buffer.byteLength(body.text + JSON.stringify(body.accessoryWidgets ?? '')) > MOST_BYTES)
    return invalid('The message is too long.');
  const [tag = '', user] = MENTION.exec(body.text) ?? [];
  const text = body.text.slice(tag.length);
  const buttons = body.accessoryWidgets?.[0].buttonList.buttons.map(({ text: label, onClick }: any) =>
    onClick.openLink ? { label, url: onClick.openLink.url } : { label, data: onClick.action.parameters[0].value },
  );
  return { content: { text }, buttons, pings: [user ?? [], PING.exec(text)?.[0] ?? []].flat() };
}

export function fakeGoogleChat() {
  const spaces = new Map<string, Map<string, Posted>>();
  const requests = new Map<string, string>();
  const inSpace = rateLimiter(1, 1000);
  const inProject = rateLimiter(3000, 60_000);
  let lastId = 0;

  const messagesOf = (space: string) => spaces.get(space) ?? spaces.set(space, new Map()).get(space)!;

  function create(space: string, { query, body }: FakeRequest): FakeResponse {
    const first = requests.get(`${space} ${query['requestId']}`);
    if (first) return { body: { name: first } };
    const shown = readMessage(body);
    if (!('content' in shown)) return shown;
    if (body.thread && !body.thread.name.startsWith(`${space}/threads/`)) return invalid('Invalid thread name.');
    const id = `${space}/messages/m${++lastId}.m${lastId}`;
    // Without the option a thread is ignored.
    messagesOf(space).set(id, { id, ...shown, thread: query['messageReplyOption'] && body.thread?.name });
    if (query['requestId']) requests.set(`${space} ${query['requestId']}`, id);
    return { body: { name: id } };
  }

  function patch(space: string, before: Posted, { query, body }: FakeRequest): FakeResponse {
    const mask = query['updateMask']?.split(',') ?? [];
    if (!mask.includes('text') || mask.some((field) => !MASKS.has(field))) return invalid('Invalid update mask.');
    const shown = readMessage(body);
    if (!('content' in shown)) return shown;
    const buttons = mask.includes('accessory_widgets') ? shown.buttons : before.buttons;
    messagesOf(space).set(before.id, { ...before, content: shown.content, buttons });
    return { body: { name: before.id } };
  }

  const fake = createFake({
    handle(request) {
      const { method, path, headers } = request;
      if (headers['authorization'] !== `Bearer ${TOKEN}`)
        return refusal(401, 'UNAUTHENTICATED', `Request had invalid credentials: ${headers['authorization']}`);
      const [, space, name] = ROUTE.exec(path) ?? [];
      if (!space || (name === undefined) !== (method === 'POST')) return refusal(404, 'NOT_FOUND');
      if (space === 'spaces/closed') return refusal(403, 'PERMISSION_DENIED', 'This Chat app is not a member.');
      if (inSpace(space) > 0 || inProject() > 0) return throttled();
      if (method === 'POST') return create(space, request);
      const before = messagesOf(space).get(`${space}/messages/${name}`);
      if (!before) return refusal(404, 'NOT_FOUND', 'Message not found.');
      if (method === 'PATCH') return patch(space, before, request);
      messagesOf(space).delete(before.id);
      return { body: {} };
    },
    throttle: throttled,
    serverError: () => refusal(503, 'UNAVAILABLE', 'The service is currently unavailable.'),
    deletePreview({ method, path }) {
      const [, space = '', name] = ROUTE.exec(path) ?? [];
      return method === 'PATCH' && messagesOf(space).delete(`${space}/messages/${name}`);
    },
  });
  return { fake, read: (space: string) => [...messagesOf(space).values()] };
}

/** Google's own client. It has a token that does not expire and no means to get another, so it makes no request. */
export function authWith(token = TOKEN) {
  const auth = new OAuth2Client();
  auth.setCredentials({ access_token: token });
  return auth;
}

export const over = ({ url, fetch }: Pick<Wire, 'url' | 'fetch'>) => ({ apiRoot: `${url}/v1`, fetch });

export const subject: Subject = {
  name: 'googleChat',
  variants: ['private', 'thread'],
  secrets: [TOKEN],
  create() {
    const { fake, read } = fakeGoogleChat();
    return { fake, read: (_variant, n) => read(`spaces/S${n}`) };
  },
  connect(wire) {
    const auth = authWith();
    return (variant, n) =>
      googleChatTransport(auth, {
        ...over(wire),
        space: `spaces/S${n}`,
        ...(variant === 'thread' ? { thread: `spaces/S${n}/threads/T` } : { chat: 'private' }),
      });
  },
};
