// The Bot Connector's activities, as Teams serves them. A conversation exists as soon as it is named by an id.
import { Client } from '@microsoft/teams.api';
import { teamsTransport } from '../../channels/teams/transport.js';
import { violations } from '../platforms/teams.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'eyJ0eXAi.teams-secret.c2ln';
export const BOT = { id: '28:bot', name: 'Bot' };
/** The reader's message, which every chat starts with. */
export const QUESTION = '1700000000001';
/** The shorter of the two limits that Microsoft has stated. */
export const STREAM_LIFE_MS = 120_000;

const ROUTE = /^\/v3\/conversations\/([^/]+)\/activities(?:\/([^/]+))?$/;
const CARD = 'application/vnd.microsoft.card.adaptive';

interface Posted extends Omit<Shown, 'streaming'> {
  readonly quotes?: string | undefined;
  readonly pings?: readonly string[];
}

interface Stream {
  readonly endsAt: number;
  text: string;
  sequence: number;
  state: 'open' | 'completed' | 'cancelled';
}

export const refusal = (status: number, code: string, message = ''): FakeResponse => ({
  status,
  body: { error: { code, message } },
});

const bad = (message: string) => refusal(400, 'BadArgument', message);
const noStream = (message: string) => refusal(403, 'ContentStreamNotAllowed', message);
const notFound = () => refusal(404, 'ActivityNotFoundInConversation', 'Conversation not found.');
const throttled = (ms: number): FakeResponse => ({
  ...refusal(429, 'Throttled', 'Too many requests'),
  headers: { 'retry-after': String(Math.ceil(ms / 1000)) },
});

const entityOf = ({ entities = [] }: any, type: string) => entities.find((entity: any) => entity.type === type);
const isOpen = (stream: Stream | undefined) => stream?.state === 'open' && Date.now() < stream.endsAt;

type Reading = Omit<Posted, 'id'> | FakeResponse;

function readAttachment({ contentType, contentUrl, content, name }: any): Reading {
  if (contentType === CARD) {
    const buttons = content.actions.map(({ type, title: label, url, data }: any) =>
      type === 'Action.OpenUrl' ? { label, url } : { label, data: data.button },
    );
    return buttons.length > 6
      ? bad('Too many actions')
      : { content: { text: content.body[0].inlines[0].text }, buttons };
  }
  const [, type, base64 = ''] = /^data:(image\/(?:png|jpeg|gif));base64,(.+)$/.exec(contentUrl) ?? [];
  const bytes = new Uint8Array(Buffer.from(base64, 'base64'));
  if (!type || type !== contentType) return bad('Unknown attachment type');
  return bytes.length > 2 ** 20
    ? refusal(413, 'MessageSizeTooBig')
    : { content: { text: name }, file: { name, type, bytes }, shownAs: 'picture' };
}

/** What an activity shows, or why it is refused. A tag needs its entity. */
function readActivity(activity: any): Reading {
  const { text = '', textFormat, attachments = [] } = activity;
  if (attachments.length + Math.sign(text.length) !== 1) return bad('Activity resulted into multiple skype activities');
  if (attachments.length > 0) return readAttachment(attachments[0]);
  if (JSON.stringify(activity).length * 2 > 100_000) return refusal(413, 'MessageSizeTooBig', 'Message size too large');
  const [tags = '', quotes, at] = /^(?:<quoted messageId="(\d+)"\/>\s*)?(?:(<at>[^<]*<\/at>)\s*)?/.exec(text)!;
  const mention = entityOf(activity, 'mention');
  if (mention?.text !== at || entityOf(activity, 'quotedReply')?.quotedReply.messageId !== quotes)
    return bad('A tag and its entity do not match');
  const content = { text: text.slice(tags.length) };
  const [violation] = textFormat === 'plain' ? [] : violations(content);
  return violation ? bad(violation) : { content, quotes, pings: mention ? [mention.mentioned.id] : [] };
}

export function fakeTeams({ groupsStream = false, throttlesExpired = false } = {}) {
  const chats = new Map<string, Map<string, Posted>>();
  const streams = new Map<string, Stream>();
  const inChat = [rateLimiter(7, 1000), rateLimiter(8, 2000), rateLimiter(60, 30_000), rateLimiter(1800, 3_600_000)];
  const inApp = rateLimiter(50, 1000);
  const inStream = rateLimiter(1, 1000);
  let lastId = Number(QUESTION);

  const chat = (id: string) => chats.get(id) ?? chats.set(id, new Map()).get(id)!;

  function show(conversation: string, activity: any, known?: string): FakeResponse {
    const shown = readActivity(activity);
    if (!('content' in shown)) return shown;
    const id = known ?? String(++lastId);
    chat(conversation).set(id, { id, ...shown });
    return { status: known ? 200 : 201, body: { id } };
  }

  function startStream(conversation: string, activity: any, { streamSequence }: any): FakeResponse {
    if (activity.type !== 'typing' || streamSequence !== 1) return bad('Start streaming activities should be typing');
    const isAllowed = activity.replyToId && (groupsStream || conversation.startsWith('a:'));
    if (!isAllowed || [...chat(conversation).keys()].some((id) => isOpen(streams.get(id))))
      return noStream('Content stream is not allowed');
    const response = show(conversation, activity);
    const stream: Stream = { endsAt: Date.now() + STREAM_LIFE_MS, text: activity.text, sequence: 1, state: 'open' };
    if (response.status === 201) streams.set(String(lastId), stream);
    return response;
  }

  function goOn(conversation: string, activity: any, { streamId, streamType, streamSequence }: any): FakeResponse {
    const stream = streams.get(streamId);
    const isFinal = streamType === 'final';
    if (!stream || !chat(conversation).has(streamId)) return notFound();
    if (activity.type !== (isFinal ? 'message' : 'typing') || isFinal !== (streamSequence === undefined))
      return bad('Only the end of a stream is a message, and has no sequence');
    if (stream.state === 'cancelled') return noStream('Content stream was canceled by user.');
    if (stream.state === 'completed')
      return noStream('Content stream is not allowed on an already completed streamed message');
    if (!isOpen(stream) && throttlesExpired) return throttled(2000);
    if (!isOpen(stream)) return noStream('Content stream finished due to exceeded streaming time.');
    if (streamSequence <= stream.sequence) return refusal(202, 'ContentStreamSequenceOrderPreConditionFailed');
    if (!activity.text?.startsWith(stream.text))
      return noStream('Request streamed content should contain the previously streamed content');
    const response = show(conversation, activity, streamId);
    if (response.status !== 200) return response;
    Object.assign(stream, { text: activity.text, sequence: streamSequence, state: isFinal ? 'completed' : 'open' });
    return { status: 202, body: {} };
  }

  function target({ path, body }: FakeRequest) {
    const [, conversation = '', id] = ROUTE.exec(path) ?? [];
    return { conversation, id: id ?? entityOf(body, 'streaminfo')?.streamId };
  }

  const fake = createFake({
    handle(request) {
      const { method, headers, body } = request;
      if (headers['authorization'] !== `Bearer ${TOKEN}`)
        return { status: 401, body: { message: `Authorization has been denied for ${headers['authorization']}.` } };
      const { conversation, id } = target(request);
      if (!/^(a|19):/.test(conversation)) return refusal(404, 'ConversationNotFound');
      const info = entityOf(body, 'streaminfo');
      const waitMs = Math.max(
        inApp(),
        ...inChat.map((limit) => limit(conversation)),
        info ? inStream(conversation) : 0,
      );
      if (waitMs > 0) return throttled(waitMs);
      if (method === 'POST') {
        if (info) return (info.streamId ? goOn : startStream)(conversation, body, info);
        return body.type === 'typing' ? { status: 202, body: {} } : show(conversation, body);
      }
      if (!chat(conversation).has(id)) return notFound();
      if (method === 'PUT')
        return isOpen(streams.get(id)) ? bad('It is still streaming') : show(conversation, body, id);
      chat(conversation).delete(id);
      return {};
    },
    throttle: (_request, ms) => throttled(ms),
    deletePreview(request) {
      const { conversation, id } = target(request);
      const isEnding = entityOf(request.body, 'streaminfo')?.streamType === 'final';
      return request.method !== 'DELETE' && !isEnding && chat(conversation).delete(id);
    },
  });

  return {
    fake,
    read: (conversation: string) =>
      [...chat(conversation).values()].map((posted) => ({ ...posted, streaming: isOpen(streams.get(posted.id)) })),
    pressStop: (id: string) => void (streams.get(id)!.state = 'cancelled'),
  };
}

/** The SDK's client. Where the wire has no socket, only the adapter beneath its axios is replaced. */
export function clientFor({ url, fetch }: Pick<Wire, 'url' | 'fetch'>, token: any = () => TOKEN) {
  const client = new Client(`${url}/`, { token });
  if (!fetch) return client;
  const adapter = async (config: any) => {
    const { method, data: body, signal } = config;
    const response = await fetch(config.url, { method, headers: config.headers.toJSON(), body, signal });
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      data: await response.text(),
      config,
    };
  };
  client.http.use({ request: ({ config }: any) => Object.assign(config, { adapter }) });
  return client;
}

const ID_OF: Record<string, (n: number) => string> = {
  personal: (n) => `a:reader${n}`,
  groupChat: (n) => `19:group${n}@thread.v2`,
  channel: (n) => `19:channel${n}@thread.tacv2;messageid=${QUESTION}`,
};

export const subject: Subject = {
  name: 'teams',
  variants: Object.keys(ID_OF),
  secrets: [TOKEN],
  create() {
    const { fake, read } = fakeTeams();
    return { fake, read: (variant, n) => read(ID_OF[variant]!(n)) };
  },
  connect(wire) {
    const client = clientFor(wire);
    return (conversationType, n) =>
      teamsTransport(client, {
        conversation: { id: ID_OF[conversationType]!(n), conversationType },
        bot: BOT,
        replyTo: QUESTION,
      });
  },
};
