import { defineChannel } from '../../../lib/render/index.js';
import { fingerprint, isOpus, KnownFailure, opusDurationMs, sentWith } from '../../../lib/transport/index.js';
import type { Content, ReplyFile, SendOptions, Transport, UploadOptions } from '../../../lib/transport/index.js';
import { whatsapp } from '../channel.js';
import { captionFits, kindOf, typeOf } from '../media.js';
import { isEditable, noteSent } from './editWindow.js';
import { classify } from './failure.js';
import { readOptions, type WhatsAppWebSocket, type WhatsAppWebTransportOptions } from './options.js';

interface WebContent extends Content {
  /** The user whom the transport's `mention` has added. The same text from the model notifies nobody. */
  readonly mentioned?: string | undefined;
}

/** Unlike the Cloud API, WhatsApp Web can edit a message. */
const channel = defineChannel({ ...whatsapp, livePreview: true });

/** `composing` shows for about ten seconds. */
const TYPING_EVERY_MS = 8000;
/** Each edit is a message of its own to every device in the chat, so a preview makes few. */
const MOST_EDITS = 15;
/** Phones play Opus only under this very name. */
const OPUS = 'audio/ogg; codecs=opus';
const TOO_OLD = 'WhatsApp takes edits for 15 minutes, and this message is not known to be that recent.';

/** An id in the form that WhatsApp Web makes. Every try of a message has the same, so that a phone can drop a repeat. */
const idFor = (nonce: string): string =>
  `3EB0${Array.from(fingerprint(nonce).slice(-9), (char) => char.charCodeAt(0).toString(16)).join('')}`.toUpperCase();

function mediaOf(file: ReplyFile, { asDocument, caption }: UploadOptions): object {
  const { name, mediaType, data } = file;
  // oxlint-disable-next-line no-restricted-globals -- Baileys runs only on Node, and takes bytes only as a Buffer.
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const kind = asDocument ? 'document' : kindOf(file);
  const media = { [kind]: bytes, ...(caption && { caption: caption.text }) };
  if (kind === 'document') return { ...media, mimetype: mediaType, fileName: name };
  if (!isOpus(file)) return { ...media, mimetype: typeOf(file) };
  const ms = opusDurationMs(file);
  return { ...media, mimetype: OPUS, ptt: file.as === 'voice', ...(ms && { seconds: Math.ceil(ms / 1000) }) };
}

/**
 * One WhatsApp chat, through a Baileys socket. Baileys makes a new socket each time it reconnects, so pass a function
 * that gives the newest, and a reply goes on across that.
 */
export function whatsappWebTransport(
  socket: WhatsAppWebSocket | (() => WhatsAppWebSocket),
  options: WhatsAppWebTransportOptions,
): Transport {
  const { jid, quoted, mention, linkPreview, extra, account } = readOptions(options);
  const current = typeof socket === 'function' ? socket : () => socket;
  if (typeof current()?.sendMessage !== 'function')
    throw new RangeError("socket must be what Baileys' makeWASocket gives, or a function that gives that.");

  // Phone numbers stay out of keys. After the number comes the device, which a new link changes.
  const bot = `whatsappWeb:${account ?? fingerprint(current().user?.id.replace(/[:@].*/, '') ?? '')}`;
  // WhatsApp publishes no rate. These stay near what a person could do.
  const inChat = { key: `${bot}:${fingerprint(jid)}`, calls: 1, perMs: 1000, burst: 3 };
  const inAll = { key: bot, calls: 60, perMs: 60_000, burst: 20 };
  const tag = mention && `@${mention.replace(/@.*/, '')}\n`;

  const keyOf = (id: string): object => ({ remoteJid: jid, fromMe: true, id });
  const textOf = ({ text, mentioned }: WebContent): object => ({
    text,
    // Without the `null`, Baileys would fetch the text's first address from the bot's own machine.
    ...(!linkPreview && { linkPreview: null }),
    ...(mentioned && { mentions: [mentioned] }),
  });

  async function send(
    content: object,
    { reply, nonce }: Pick<SendOptions, 'reply' | 'nonce'>,
  ): Promise<{ id: string }> {
    const messageId = idFor(nonce);
    noteSent(messageId);
    const sent = await current().sendMessage(jid, content, { ...extra, messageId, ...(reply && quoted && { quoted }) });
    return sentWith('WhatsApp Web', sent?.key.id);
  }

  return {
    channel,
    chat: jid.endsWith('@g.us') ? 'group' : 'private',
    conversation: inChat.key,
    account,
    send: (content, sending) => send(textOf(content), sending),
    upload: (file, sending) => send(mediaOf(file, sending), sending),
    captions: { fit: captionFits },
    editing: {
      async edit(id, content) {
        if (!isEditable(id)) throw new KnownFailure({ kind: 'fatal', reason: TOO_OLD });
        return current().sendMessage(jid, { ...textOf(content), edit: keyOf(id) });
      },
      remove: (id) => current().sendMessage(jid, { delete: keyOf(id) }),
      maxEdits: MOST_EDITS,
    },
    mention: tag ? { add: ({ text }) => ({ text: tag + text, mentioned: mention }) } : undefined,
    typing: { everyMs: TYPING_EVERY_MS, show: () => current().sendPresenceUpdate('composing', jid) },
    rates: (call) => (call === 'typing' ? [{ key: `${bot}:typing`, calls: 5, perMs: 1000 }] : [inChat, inAll]),
    classify,
  };
}
