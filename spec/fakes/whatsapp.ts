// The Cloud API's `messages` and `media` endpoints. Every reader has just written, until a test says otherwise.
import { whatsappTransport } from '../../channels/whatsapp/transport.js';
import type { Button } from '../../lib/model/files.js';
import { read, violations } from '../platforms/whatsapp.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeFile, FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'EAA-whatsapp-secret';
export const PHONE_NUMBER_ID = '1065403';
/** The reader's message, which every chat starts with. */
export const QUESTION = 'wamid.question';

const PAIR_INTERVAL_MS = 6000;
const PAIR_BURST = 45;

const MB = 1024 * 1024;
/** The largest file of each type that Meta lists. */
const MEDIA_LIMITS: [RegExp, number][] = [
  [/^image\/(jpeg|png)$/, 5 * MB],
  [/^image\/webp$/, MB / 2],
  [/^(audio\/(aac|amr|mpeg|mp4|ogg)|video\/(mp4|3gpp))$/, 16 * MB],
  [/^text\/plain$|^application\/(pdf|msword|vnd\.ms-(excel|powerpoint)|vnd\.openxmlformats-.*)$/, 100 * MB],
];

/** What each type of message takes: the types of file, and the fields beside `id`. */
const MEDIA_MESSAGES: Record<string, [RegExp, ...string[]]> = {
  image: [/^image\/(jpeg|png)$/, 'caption'],
  video: [/^video\//, 'caption'],
  audio: [/^audio\//, 'voice'],
  document: [/./, 'caption', 'filename'],
};

interface Posted extends Shown {
  readonly picture?: boolean;
  readonly quotes: string | undefined;
  readonly linkPreview: boolean;
}

export const refusal = (code: number, message: string, details?: string, status = 400): FakeResponse => ({
  status,
  body: { error: { message, type: 'OAuthException', code, error_data: details && { details }, fbtrace_id: 'Az8' } },
});

const invalid = (details: string) => refusal(100, '(#100) Invalid parameter', details);
const limited = (code: number, message: string) => ({ ...refusal(code, `(#${code}) ${message}`), throttled: true });
const pairLimit = () => limited(131056, '(Business Account, Consumer Account) pair rate limit hit');
const throughputLimit = () => limited(130429, 'Rate limit hit');

/** What a message shows, or why it is refused. */
type Reading = Pick<Posted, 'content' | 'file' | 'caption' | 'shownAs' | 'picture' | 'buttons'> | FakeResponse;

function readText(body: unknown, longest: number): Reading {
  if (typeof body !== 'string') return invalid("The parameter text['body'] is required.");
  if (body.length > longest) return refusal(100, `Param text.body must be at most ${longest} characters long.`);
  const [violation] = violations({ text: body });
  return violation ? invalid(violation) : { content: { text: body } };
}

const areDistinct = (values: unknown[], longest: number) =>
  new Set(values).size === values.length &&
  values.every((value) => typeof value === 'string' && value !== '' && value.length <= longest);

function readButtons({ type, action }: any): Button[] | undefined {
  if (type === 'cta_url') {
    const { display_text: label, url } = action?.parameters ?? {};
    return action?.name === type && areDistinct([label], 20) && /^https?:/.test(url) ? [{ label, url }] : undefined;
  }
  const buttons: any[] = type === 'button' ? (action?.buttons ?? []) : [];
  const [labels, ids] = [buttons.map(({ reply }) => reply?.title), buttons.map(({ reply }) => reply?.id)];
  const areReplies = buttons.length >= 1 && buttons.length <= 3 && buttons.every((button) => button.type === 'reply');
  const valid = areReplies && areDistinct(labels, 20) && areDistinct(ids, 256);
  return valid ? labels.map((label, index) => ({ label, data: ids[index] })) : undefined;
}

export function fakeWhatsApp() {
  const media = new Map<string, FakeFile>();
  const emptyChat = () => ({
    messages: [] as Posted[],
    /** When the messages so far will have been paid for, at the pair rate. */
    paidUntil: 0,
    closed: undefined as FakeResponse | undefined,
  });
  const chats = new Map<string, ReturnType<typeof emptyChat>>();
  const throughput = rateLimiter(80, 1000);
  let lastId = 0;

  function chat(reader: string) {
    if (!chats.has(reader)) chats.set(reader, emptyChat());
    return chats.get(reader)!;
  }

  function markRead({ message_id, typing_indicator }: any): FakeResponse {
    if (message_id !== QUESTION) return invalid('Invalid message_id');
    if (typing_indicator && typing_indicator.type !== 'text') return invalid('Invalid typing_indicator');
    return { body: { success: true } };
  }

  function store({ type, file }: any): FakeResponse {
    if (!file?.bytes?.length || type !== file.type) return invalid('The parameters file and type are required.');
    const [, limit] = MEDIA_LIMITS.find(([pattern]) => pattern.test(type)) ?? [];
    if (!limit) return refusal(100, `(#100) Param file must be a file with one of the following types. Got ${type}.`);
    if (file.bytes.length > limit) return invalid('File Too Large');
    const id = String(media.size + 1);
    media.set(id, file);
    return { body: { id } };
  }

  function readMessage({ type, recipient_type, [type as string]: part }: any): Reading {
    if (type === 'text') return readText(part?.body, 4096);
    if (type === 'interactive') {
      const buttons = recipient_type !== 'group' && readButtons(part ?? {});
      return buttons
        ? { ...readText(part.body?.text, 1024), buttons }
        : refusal(131009, 'Parameter value is not valid');
    }
    const stored = media.get(part?.id);
    if (!stored) return invalid('Not a valid media attachment ID');
    const [takes, ...fields] = MEDIA_MESSAGES[type] ?? [];
    const stray = Object.keys(part).find((key) => key !== 'id' && !fields.includes(key));
    if (stray) return invalid(`Unexpected key "${stray}" on param "${type}".`);
    if (!takes?.test(stored.type) || (part.voice && stored.type !== 'audio/ogg'))
      return refusal(131053, '(#131053) Media upload error');
    const caption = part.caption === undefined ? { content: undefined } : readText(part.caption, 1024);
    if (!('content' in caption)) return caption;
    const picture = type === 'image';
    const name = type === 'document' ? (part.filename ?? 'Untitled') : stored.name;
    const shownAs = picture ? 'picture' : part.voice ? 'voice' : type === 'document' ? undefined : type;
    return { content: { text: name }, file: { ...stored, name }, caption: caption.content, shownAs, picture };
  }

  function send(message: any): FakeResponse {
    const { to, recipient, recipient_type, text, context } = message;
    const isAddressed = recipient ? /^[A-Z]{2}\.[\w.]+$/.test(recipient) : /^\+?[\d ()-]+$/.test(to);
    if (!isAddressed && recipient_type !== 'group') return invalid('The parameter to is required.');
    const shown = readMessage(message);
    if (!('content' in shown)) return shown;

    const room = chat(recipient ?? to);
    if (room.closed) return room.closed;
    const paidUntil = Math.max(room.paidUntil, Date.now()) + PAIR_INTERVAL_MS;
    if (paidUntil - Date.now() > PAIR_BURST * PAIR_INTERVAL_MS) return pairLimit();
    if (throughput() > 0) return throughputLimit();
    room.paidUntil = paidUntil;
    const id = `wamid.${++lastId}`;
    room.messages.push({ id, ...shown, quotes: context?.message_id, linkPreview: text?.preview_url === true });
    return { body: { messaging_product: 'whatsapp', contacts: [{ input: recipient ?? to }], messages: [{ id }] } };
  }

  const fake = createFake({
    handle({ method, path, headers, body }) {
      const token = headers['authorization']?.replace('Bearer ', '');
      if (token !== TOKEN) return refusal(190, `Malformed access token ${token}`, undefined, 401);
      const endpoint = ['messages', 'media'].find((name) => path === `/v26.0/${PHONE_NUMBER_ID}/${name}`);
      if (method !== 'POST' || !endpoint) {
        return refusal(100, 'Unsupported post request. Object does not exist');
      }
      if (body.messaging_product !== 'whatsapp') return invalid('The parameter messaging_product is required.');
      if (endpoint === 'media') return store(body);
      return body.status === 'read' ? markRead(body) : send(body);
    },
    // Neither answer says how long to wait.
    throttle: ({ body }, ms) => ((body.to ?? body.recipient) && ms > 2000 ? pairLimit() : throughputLimit()),
    serverError: () => refusal(131000, '(#131000) Something went wrong', undefined, 500),
  });

  return {
    fake,
    messages: (reader: string) => chat(reader).messages,
    texts: (reader: string) => chat(reader).messages.map(({ content }) => read(content)),
    closeWindow: (reader: string) => void (chat(reader).closed = refusal(131047, '(#131047) Re-engagement message')),
    block: (reader: string) => void (chat(reader).closed = refusal(131026, '(#131026) Message undeliverable')),
  };
}

export const account = ({ url, fetch }: Pick<Wire, 'url' | 'fetch'>) => ({
  phoneNumberId: PHONE_NUMBER_ID,
  accessToken: TOKEN,
  apiRoot: `${url}/v26.0`,
  fetch,
});

const readerOf = (n: number) => String(15_550_000_000 + n);

export const subject: Subject = {
  name: 'whatsapp',
  variants: ['private'],
  secrets: [TOKEN],
  create() {
    const { fake, messages } = fakeWhatsApp();
    return { fake, read: (_variant, n) => messages(readerOf(n)) };
  },
  connect: (wire) => (_variant, n) => whatsappTransport({ ...account(wire), to: readerOf(n), replyTo: QUESTION }),
};
