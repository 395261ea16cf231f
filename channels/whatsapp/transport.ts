import { concatMap, map } from 'rxjs';
import { fingerprint, type Transport } from '../../lib/transport/index.js';
import { checkButtons, fit, interactiveMessage } from './buttons.js';
import { whatsapp } from './channel.js';
import { post } from './cloudApi.js';
import { classify } from './failure.js';
import { captionFits, mediaMessage, mediaStore } from './media.js';
import { readOptions, type WhatsAppTransportOptions } from './options.js';

export type { WhatsAppTransportOptions } from './options.js';
export type { WhatsAppWebSocket, WhatsAppWebTransportOptions } from './web/options.js';
export { whatsappWebTransport } from './web/transport.js';

/** A reader who hides their number behind a username is known only by such an id. */
const BUSINESS_SCOPED_ID = /^[A-Z]{2}\./;
/** Typing shows for 25 seconds. */
const TYPING_EVERY_MS = 20_000;

/** One WhatsApp conversation, through Meta's Cloud API. Its messages cannot be edited, so it shows no preview. */
export function whatsappTransport(options: WhatsAppTransportOptions): Transport {
  const settings = readOptions(options);
  const { phoneNumberId, to, replyTo, linkPreview, extra } = settings;
  const address = BUSINESS_SCOPED_ID.test(to) ? { recipient: to } : { to };

  const throughput = { key: `whatsapp:${phoneNumberId}`, calls: 80, perMs: 1000 };
  // Meta's "pair rate limit" is one message to a reader in 6 seconds, on average. `+1 555` and `1555` are the same
  // reader, and the fingerprint keeps the number out of the key.
  const pair = { key: `${throughput.key}:${fingerprint(to.replace(/\W/g, ''))}`, calls: 20, perMs: 120_000 };

  const typing = { status: 'read', message_id: replyTo, typing_indicator: { type: 'text' } };
  const isGroup = extra['recipient_type'] === 'group';
  const store = mediaStore(settings);

  function send(message: object, reply: boolean) {
    const context = reply && replyTo ? { message_id: replyTo } : undefined;
    return post(settings, { recipient_type: 'individual', ...extra, ...address, context, ...message }).pipe(
      map(({ messages }) => {
        const id = messages?.[0]?.id;
        if (!id) throw new Error("WhatsApp's answer holds no message id.");
        return { id };
      }),
    );
  }
  const textMessage = (body: string) => ({ type: 'text', text: { body, preview_url: linkPreview } });

  return {
    channel: whatsapp,
    chat: isGroup ? 'group' : 'private',
    conversation: pair.key,
    account: options.account,
    send: ({ text }, { reply, buttons }) =>
      send(buttons?.length ? interactiveMessage(text, buttons) : textMessage(text), reply),
    upload: (file, sending) =>
      store(file).pipe(concatMap((id) => send(mediaMessage(file, id, sending), sending.reply))),
    captions: { fit: captionFits },
    // A group takes no interactive message.
    buttons: isGroup ? undefined : { check: checkButtons, fit },
    typing: replyTo ? { everyMs: TYPING_EVERY_MS, show: () => post(settings, typing) } : undefined,
    rates: (call) => (call === 'typing' ? [throughput] : [pair, throughput]),
    classify: (error, call) => classify(error, call, pair.key, settings.accessToken),
  };
}
