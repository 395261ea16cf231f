import {
  callback,
  choice,
  extraWithout,
  knownOptions,
  matching,
  secret,
  webRoot,
  type TransportOptions,
} from '../../lib/transport/index.js';

export interface WhatsAppTransportOptions extends TransportOptions<Readonly<Record<string, unknown>>> {
  /** Meta's id for the business's number, which is not the number itself. */
  readonly phoneNumberId: string;
  readonly accessToken: string;
  /** The reader's phone number, or their business-scoped user id, such as `US.1349`. */
  readonly to: string;
  /** The id of the message to quote. Typing needs it, and marks that message as read. */
  readonly replyTo?: string | undefined;
  /** With the Graph API's version. Defaults to `https://graph.facebook.com/v26.0`. */
  readonly apiRoot?: string | undefined;
  /** Defaults to the global one. */
  readonly fetch?: typeof fetch | undefined;
}

export interface WhatsAppSettings {
  readonly phoneNumberId: string;
  readonly accessToken: string;
  readonly to: string;
  readonly replyTo: string | undefined;
  readonly apiRoot: string;
  readonly fetch: typeof fetch;
  readonly linkPreview: boolean;
  readonly extra: Readonly<Record<string, unknown>>;
}

const OPTIONS = {
  phoneNumberId: true,
  accessToken: true,
  to: true,
  replyTo: true,
  apiRoot: true,
  fetch: true,
  linkPreview: true,
  extra: true,
  account: true,
};

const RESERVED = [
  'messaging_product',
  'to',
  'recipient',
  'type',
  'text',
  'image',
  'document',
  'interactive',
  'context',
];

export function readOptions(options: WhatsAppTransportOptions): WhatsAppSettings {
  const { replyTo } = knownOptions(options, OPTIONS);
  const phoneNumberId = matching('phoneNumberId', options.phoneNumberId, /^\d+$/, 'a string of digits');
  return {
    phoneNumberId,
    accessToken: secret('accessToken', options.accessToken),
    to: matching('to', options.to, /\w/, 'a phone number or a user id, as a string'),
    replyTo: replyTo === undefined ? undefined : matching('replyTo', replyTo, /\S/, "a message's id"),
    apiRoot: webRoot('apiRoot', options.apiRoot ?? 'https://graph.facebook.com/v26.0'),
    fetch: callback('fetch', options.fetch ?? globalThis.fetch),
    linkPreview: choice('linkPreview', options.linkPreview, [false, true]),
    extra: extraWithout(RESERVED, options.extra),
  };
}
