// The Cloud API's `messages` endpoint. Every reader has just written, until a test says otherwise.
import { whatsappTransport } from '../../channels/whatsapp/transport.js';
import { read, violations } from '../platforms/whatsapp.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeResponse, Shown, Subject, Wire } from './fake.js';

export const TOKEN = 'EAA-whatsapp-secret';
export const PHONE_NUMBER_ID = '1065403';
/** The reader's message, which every chat starts with. */
export const QUESTION = 'wamid.question';

const PAIR_INTERVAL_MS = 6000;
const PAIR_BURST = 45;

interface Posted extends Shown {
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

export function fakeWhatsApp() {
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

  function send({ to, recipient, recipient_type, type, text, context }: any): FakeResponse {
    const isAddressed = recipient ? /^[A-Z]{2}\.[\w.]+$/.test(recipient) : /^\+?[\d ()-]+$/.test(to);
    if (!isAddressed && recipient_type !== 'group') return invalid('The parameter to is required.');
    if (type !== 'text' || typeof text?.body !== 'string') return invalid("The parameter text['body'] is required.");
    const content = { text: text.body };
    const [violation] = violations(content);
    if (violation?.startsWith('too long')) return refusal(100, 'Param text.body must be at most 4096 characters long.');
    if (violation) return invalid(violation);

    const room = chat(recipient ?? to);
    if (room.closed) return room.closed;
    const paidUntil = Math.max(room.paidUntil, Date.now()) + PAIR_INTERVAL_MS;
    if (paidUntil - Date.now() > PAIR_BURST * PAIR_INTERVAL_MS) return pairLimit();
    if (throughput() > 0) return throughputLimit();
    room.paidUntil = paidUntil;
    const id = `wamid.${++lastId}`;
    room.messages.push({ id, content, quotes: context?.message_id, linkPreview: text.preview_url === true });
    return { body: { messaging_product: 'whatsapp', contacts: [{ input: recipient ?? to }], messages: [{ id }] } };
  }

  const fake = createFake({
    handle({ method, path, headers, body }) {
      const token = headers['authorization']?.replace('Bearer ', '');
      if (token !== TOKEN) return refusal(190, `Malformed access token ${token}`, undefined, 401);
      if (method !== 'POST' || path !== `/v26.0/${PHONE_NUMBER_ID}/messages`) {
        return refusal(100, 'Unsupported post request. Object does not exist');
      }
      if (body.messaging_product !== 'whatsapp') return invalid('The parameter messaging_product is required.');
      return body.status === 'read' ? markRead(body) : send(body);
    },
    // Neither answer says how long to wait.
    throttle: ({ body }, ms) => (body.type === 'text' && ms > 2000 ? pairLimit() : throughputLimit()),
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
