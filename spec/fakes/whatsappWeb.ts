// A Baileys socket and the chats behind it. The real one speaks an encrypted protocol to WhatsApp alone, so this one
// passes each call over the fakes' wire. Like WhatsApp, it drops an edit that it cannot apply and reports no error.
import { whatsappWebTransport } from '../../channels/whatsapp/transport.js';
import { violations } from '../platforms/whatsapp.js';
import { createFake, rateLimiter } from './fake.js';
import type { FakeResponse, Shown, Subject, Wire } from './fake.js';

export const BOT = '15550009999:7@s.whatsapp.net';
export const EDIT_WINDOW_MS = 15 * 60_000;

const SHOWN_AS = { image: 'picture', video: 'video', audio: 'audio', document: undefined } as const;
const MEDIA = Object.keys(SHOWN_AS);

interface Posted extends Shown {
  readonly at: number;
  readonly quotes: string | undefined;
  readonly pings: readonly string[];
}

export const questionIn = (jid: string) => ({
  key: { remoteJid: jid, fromMe: false, id: 'QUESTION' },
  message: { conversation: 'Why?' },
});

/** An error as Baileys throws it. `data` is the code of a refusal by the server. */
export const boom = (message: string, statusCode = 500, data?: number) =>
  Object.assign(new Error(message), { isBoom: true, data: data ?? null, output: { statusCode } });

const refusal = (status: number, text: string): FakeResponse => ({ status, body: { text } });

export function fakeWhatsAppWeb() {
  const chats = new Map<string, Map<string, Posted>>();
  /** The addresses that Baileys has fetched for a preview. */
  const fetched: string[] = [];
  // WhatsApp publishes no rate, so these only catch a transport that has none.
  const inChat = rateLimiter(15, 10_000);
  const inAll = rateLimiter(90, 60_000);

  const chat = (jid: string) => chats.get(jid) ?? chats.set(jid, new Map()).get(jid)!;

  function sendMessage({ jid, content, options = {} }: any): FakeResponse {
    const id = options.messageId ?? `3EB0${crypto.randomUUID().slice(-12).toUpperCase()}`;
    const done = { body: { key: { remoteJid: jid, fromMe: true, id } } };
    const { text, edit, delete: removed, linkPreview, mentions = [], caption } = content;
    if (!/^3EB0[\dA-F]+$/.test(id) || (text !== undefined && violations({ text }).length > 0))
      return refusal(400, 'bad-request');
    if (linkPreview === undefined) fetched.push(...(text?.match(/https?:\/\/\S+/) ?? []));

    const key = edit ?? removed;
    const before = key?.fromMe && key.remoteJid === jid ? chat(jid).get(key.id) : undefined;
    if (before && removed) chat(jid).delete(before.id);
    else if (before && Date.now() - before.at < EDIT_WINDOW_MS)
      chat(jid).set(before.id, { ...before, content: { text } });
    if (key || chat(jid).has(id)) return done;

    const kind = MEDIA.find((name) => name in content) ?? 'text';
    const bytes = content[kind]?.data && new Uint8Array(content[kind].data);
    // Only a document has a name on WhatsApp. A test's other files are known by their bytes.
    const name = content.fileName ?? (bytes && /of (\S+)$/.exec(new TextDecoder().decode(bytes))?.[1]) ?? kind;
    const file = bytes ? { name, type: content.mimetype, bytes } : undefined;
    const shownAs = content.ptt ? 'voice' : SHOWN_AS[kind];
    if (content.ptt && content.mimetype !== 'audio/ogg; codecs=opus') return refusal(400, 'bad-request');
    const shown = { id, content: { text: text ?? file?.name }, file, shownAs, caption: caption && { text: caption } };
    chat(jid).set(id, { ...shown, at: Date.now(), quotes: options.quoted?.key.id, pings: mentions });
    return done;
  }

  const fake = createFake({
    handle({ path, body }) {
      if (body.jid === '1-1@g.us') return refusal(403, 'forbidden');
      if (path === '/presence') return { body: {} };
      return inChat(body.jid) > 0 || inAll() > 0 ? refusal(429, 'rate-overlimit') : sendMessage(body);
    },
    throttle: () => refusal(429, 'rate-overlimit'),
  });
  return { fake, fetched, read: (jid: string) => [...chat(jid).values()] };
}

let inFlight = 0;

export function socketFor({ url, fetch = globalThis.fetch }: Pick<Wire, 'url' | 'fetch'>) {
  const closing = new AbortController();

  async function call(path: string, body: object) {
    if (closing.signal.aborted) throw boom('Connection Closed', 428);
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    inFlight += 1;
    const response = await fetch(url + path, { ...request, signal: closing.signal }).catch(() => undefined);
    inFlight -= 1;
    if (!response) throw boom('Timed Out', 408);
    const answer: any = await response.json().catch(() => ({ text: 'internal-server-error' }));
    if (!response.ok) throw boom(answer.text, 500, response.status);
    return answer;
  }

  return {
    user: { id: BOT },
    async sendMessage(jid: string, content: any, options?: any) {
      // Baileys takes anything but a Buffer for an address or a stream, and reads the message of what is quoted.
      if (MEDIA.some((kind) => kind in content && !Buffer.isBuffer(content[kind]))) throw new TypeError('No url.');
      if (options?.quoted && !options.quoted.message) throw new TypeError('No message.');
      return call('/message', { jid, content, options });
    },
    sendPresenceUpdate: (presence: string, jid: string) => call('/presence', { jid, presence }),
    end: () => closing.abort(),
  };
}

const jidOf = (variant: string, n: number) =>
  variant === 'group' ? `12036300000${n}@g.us` : `${15_550_000_000 + n}@s.whatsapp.net`;

export const subject: Subject = {
  name: 'whatsappWeb',
  variants: ['private', 'group'],
  secrets: ['15550009999'],
  callsInFlight: () => inFlight,
  create() {
    const { fake, read } = fakeWhatsAppWeb();
    return { fake, read: (variant, n) => read(jidOf(variant, n)) };
  },
  connect(wire) {
    const socket = socketFor(wire);
    return (variant, n) =>
      whatsappWebTransport(socket, { jid: jidOf(variant, n), quoted: questionIn(jidOf(variant, n)) });
  },
};
