import { choice, extraWithout, knownOptions, matching, refuse } from '../../../lib/transport/index.js';
import type { TransportOptions } from '../../../lib/transport/index.js';

/** As much of Baileys' `WASocket` as a reply needs. */
export interface WhatsAppWebSocket {
  readonly user?: { readonly id: string } | undefined;
  sendMessage(jid: string, content: object, options?: object): Promise<{ key: { id?: string | null } } | undefined>;
  sendPresenceUpdate(presence: 'composing', jid: string): Promise<unknown>;
}

/** Its `extra` are further options of `sendMessage`, such as `ephemeralExpiration`. */
export interface WhatsAppWebTransportOptions extends TransportOptions<Readonly<Record<string, unknown>>> {
  /** The chat, such as `message.key.remoteJid`. */
  readonly jid: string;
  /** The whole message that is being answered, to quote it. */
  readonly quoted?: { readonly key: object; readonly message?: object | null | undefined } | undefined;
  /** A user to notify, once in each reply, such as `message.key.participant`. */
  readonly mention?: string | undefined;
}

const OPTIONS = { jid: true, quoted: true, mention: true, linkPreview: true, extra: true, account: true };

export function readOptions(options: WhatsAppWebTransportOptions): WhatsAppWebTransportOptions {
  const { jid, quoted, mention } = knownOptions(options, OPTIONS);
  // A message to `status@broadcast` would be published to every contact.
  matching('jid', jid, /^[\d:-]+@(?:s\.whatsapp\.net|c\.us|lid|g\.us)$/, "a user's or a group's JID");
  if (quoted !== undefined && !(quoted?.key && quoted.message))
    refuse('quoted', 'a whole message, with its key and its message', quoted);
  if (mention !== undefined) matching('mention', mention, /^\d+@(?:s\.whatsapp\.net|c\.us|lid)$/, "a user's JID");
  return {
    ...options,
    linkPreview: choice('linkPreview', options.linkPreview, [false, true]),
    extra: extraWithout(['quoted', 'messageId'], options.extra),
  };
}
