// A homeserver with Synapse's default limits. `npm run test:matrix` holds it up against a real one.
import { createClient } from 'matrix-js-sdk';
import { matrixTransport } from '../../channels/matrix/transport.js';
import { createFake } from './fake.js';
import type { FakeFile, FakeRequest, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'syt_matrix_secret';
export const BOT = '@bot:localhost';
export const READER = '@reader:localhost';
/** The reader's message, which every room starts with. */
export const QUESTION = '$question';
/** The bot is in these rooms, and in no others. */
export const roomId = (n: number) => `!room${n}:localhost`;

const BURST = 10;
const REFILL_MS = 5000;
/** What an event's other fields leave of 65,536 bytes. */
const MOST_CONTENT_BYTES = 64_900;
const MOST_FILE_BYTES = 50 * 1024 * 1024;
const ROUTE = /^\/_matrix\/client\/v3\/rooms\/([^/]+)\/(\w+)\/([^/]+)\/?([^/]*)$/;

const SHOWN_AS: Record<string, Shown['shownAs']> = { 'm.image': 'picture', 'm.video': 'video', 'm.audio': 'audio' };

interface Event {
  readonly event_id: string;
  readonly sender: string;
  readonly type: string;
  content: any;
  unsigned: { redacted_because?: object };
}

export const refusal = (status: number, errcode: string, error = errcode): FakeResponse => ({
  status,
  body: { errcode, error },
});

const limited = (ms: number): FakeResponse => ({
  status: 429,
  headers: { 'retry-after': String(Math.ceil(ms / 1000)) },
  body: { errcode: 'M_LIMIT_EXCEEDED', error: 'Too Many Requests', retry_after_ms: ms },
});

const editedId = (content: any): string | undefined =>
  content['m.relates_to']?.rel_type === 'm.replace' ? content['m.relates_to'].event_id : undefined;

/** A room's events as a client shows them: each message with its latest edit, and none that was deleted. */
export function timeline(events: readonly Event[], sender: string) {
  const own = events.filter((event) => event.sender === sender && event.type === 'm.room.message');
  const live = own.filter(({ unsigned }) => !unsigned?.redacted_because);
  const edits = new Map(live.map(({ content }) => [editedId(content), content['m.new_content']]));
  return live
    .filter(({ content }) => !editedId(content))
    .map(({ event_id: id, content: first }) => {
      const latest = edits.get(id) ?? first;
      const html = latest.format === 'org.matrix.custom.html' ? latest.formatted_body : undefined;
      return { id, content: { text: latest.body, html }, latest, relation: first['m.relates_to'] };
    });
}

/** Whether the default push rules highlight an event for the reader. */
const pings = ({ 'm.mentions': mentions, body = '' }: any): boolean =>
  mentions ? mentions.room === true || (mentions.user_ids ?? []).includes(READER) : /@room\b|\breader\b/i.test(body);

export function fakeMatrix() {
  const newRoom = () => ({
    events: [{ event_id: QUESTION, sender: READER, type: 'm.room.message', content: {}, unsigned: {} }] as Event[],
    encrypted: false,
    typingUntil: 0,
  });
  type Room = ReturnType<typeof newRoom>;
  const rooms = new Map<string, Room>();
  const media = new Map<string, FakeFile>();
  const transactions = new Map<string, FakeResponse>();
  /** When the events so far will have been paid for. */
  let paidUntil = 0;
  let lastId = 0;

  const room = (id: string) => rooms.get(id) ?? rooms.set(id, newRoom()).get(id)!;
  const find = ({ events }: Room, id: string | undefined) => events.find(({ event_id }) => event_id === id);

  function erase(event: Event | undefined) {
    if (event) Object.assign(event, { content: {}, unsigned: { redacted_because: {} } });
    return event !== undefined;
  }

  function refuseEvent(where: Room, type: string, content: any): FakeResponse | undefined {
    const json = JSON.stringify(content);
    if (type === 'm.room.message' && [content.body, content.msgtype].some((field) => typeof field !== 'string'))
      return refusal(400, 'M_UNKNOWN', "'body' or 'msgtype' not in content");
    if (/(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(json)) return refusal(500, 'M_UNKNOWN', 'Internal server error');
    if (Buffer.byteLength(json) > MOST_CONTENT_BYTES) return refusal(413, 'M_TOO_LARGE', 'event too large');
    const { rel_type, event_id } = content['m.relates_to'] ?? {};
    const target = find(where, event_id);
    if (rel_type && !target) return refusal(400, 'M_UNKNOWN', "Can't send relation to unknown event");
    return rel_type === 'm.thread' && target!.content['m.relates_to']?.rel_type
      ? refusal(400, 'M_UNKNOWN', 'Cannot start threads from an event with a relation')
      : undefined;
  }

  function add(where: Room, type: string, { path, body: content }: FakeRequest, effect?: () => void): FakeResponse {
    const earlier = transactions.get(path);
    if (earlier) return earlier;
    const due = Math.max(paidUntil, Date.now()) + REFILL_MS;
    const waitMs = due - Date.now() - BURST * REFILL_MS;
    const refused = waitMs > 0 ? limited(waitMs) : refuseEvent(where, type, content);
    if (refused) return refused;
    paidUntil = due;
    const event_id = `$event${++lastId}`;
    where.events.push({ event_id, sender: BOT, type, content, unsigned: {} });
    effect?.();
    return transactions.set(path, { body: { event_id } }).get(path)!;
  }

  function store(file: FakeFile): FakeResponse {
    if (file.bytes?.length > MOST_FILE_BYTES) return refusal(413, 'M_TOO_LARGE');
    const content_uri = `mxc://localhost/${media.size}`;
    media.set(content_uri, file);
    return { body: { content_uri } };
  }

  const partsOf = (path: string) => (ROUTE.exec(path) ?? []).slice(1).map(decodeURIComponent);

  function handle(request: FakeRequest): FakeResponse {
    const { method, path, headers, body } = request;
    if (headers['authorization'] !== `Bearer ${TOKEN}`) return refusal(401, 'M_UNKNOWN_TOKEN');
    if (method === 'POST' && path === '/_matrix/media/v3/upload') return store(body);
    const [id, action, what] = partsOf(path);
    if (id === undefined) return refusal(404, 'M_UNRECOGNIZED');
    if (!id.startsWith('!room')) return refusal(403, 'M_FORBIDDEN');
    const where = room(id);
    switch (`${method} ${action}`) {
      case 'PUT send':
        return add(where, what!, request);
      case 'PUT redact':
        return add(where, 'm.room.redaction', request, () => erase(find(where, what)));
      case 'PUT typing':
        if (what !== BOT) return refusal(400, 'M_FORBIDDEN');
        where.typingUntil = body.typing ? Date.now() + body.timeout : 0;
        return { body: {} };
      case 'GET event':
        return find(where, what) ? { body: find(where, what) } : refusal(404, 'M_NOT_FOUND');
      case 'GET state':
        return what === 'm.room.encryption' && where.encrypted
          ? { body: { algorithm: 'm.megolm.v1.aes-sha2' } }
          : refusal(404, 'M_NOT_FOUND');
      default:
        return refusal(404, 'M_UNRECOGNIZED');
    }
  }

  const fake = createFake({
    handle,
    throttle: (_request, ms) => limited(ms),
    deletePreview({ path, body }) {
      // The repeat of an edit that has arrived changes nothing, so it has no preview.
      const [id] = partsOf(path);
      return id !== undefined && !transactions.has(path) && erase(find(room(id), editedId(body)));
    },
  });

  const shown = (id: string) =>
    timeline(room(id).events, BOT).map((message) => {
      const { url, filename, body, msgtype, 'org.matrix.msc3245.voice': voice } = message.latest;
      const stored = media.get(url);
      const name = filename ?? body;
      const caption = name === body ? undefined : message.content;
      const shownAs = msgtype === 'm.audio' && voice ? 'voice' : SHOWN_AS[msgtype];
      const content = caption ? { text: name, html: undefined } : message.content;
      return { ...message, content, file: stored && { ...stored, name }, caption, shownAs } satisfies Shown;
    });
  return {
    fake,
    room,
    shown,
    highlights: (id: string) => room(id).events.filter(({ content }) => pings(content)).length,
  };
}

const ignore = () => {};
/** By default the SDK prints every request. */
const logger = { trace: ignore, debug: ignore, info: ignore, warn: ignore, error: ignore, getChild: () => logger };

export const clientFor = ({ url, fetch }: Pick<Wire, 'url' | 'fetch'>, login = {}) =>
  createClient({ baseUrl: url, userId: BOT, accessToken: TOKEN, logger, ...(fetch && { fetchFn: fetch }), ...login });

export const subject: Subject = {
  name: 'matrix',
  variants: ['private', 'group', 'thread'],
  secrets: [TOKEN],
  create() {
    const { fake, shown } = fakeMatrix();
    return { fake, read: (_variant, n) => shown(roomId(n)) };
  },
  connect(wire) {
    const client = clientFor(wire);
    return (variant, n) =>
      matrixTransport(client, {
        roomId: roomId(n),
        replyTo: QUESTION,
        threadId: variant === 'thread' ? QUESTION : undefined,
        chat: variant === 'private' ? 'private' : 'group',
      });
  },
};
