import type { Client } from '@larksuiteoapi/node-sdk';
import type { Transport } from '../../lib/transport/index.js';
import { checkButtons } from './buttons.js';
import { cardsFor } from './card.js';
import { feishu } from './channel.js';
import { ContactMasks } from './contacts.js';
import { classify } from './failure.js';
import { readOptions, type FeishuTransportOptions } from './options.js';
import { poster } from './post.js';
import { ratesFor } from './rates.js';
import { requester } from './request.js';
import { cardChanges } from './stream.js';
import { reactionTo } from './typing.js';
import { uploader } from './upload.js';

export type { FeishuExtra, FeishuTransportOptions } from './options.js';

/** One Feishu or Lark chat or thread, on the bot's own `Client`, whose settings are left as they are. */
export function feishuTransport(client: Client, options: FeishuTransportOptions): Transport {
  const { chatId, chat, threadRoot, replyTo = threadRoot, native, mention, extra, account } = readOptions(options);
  const request = requester(client);
  const post = poster(request, options);
  const cards = cardsFor(mention, extra);
  const masks = new ContactMasks();
  const { stream, rewrite } = cardChanges(request, post, cards, masks);
  const app = `feishu:${client.appId}`;
  const conversation = `${app}:${chatId}:${threadRoot ?? 0}`;

  return {
    channel: feishu,
    chat,
    conversation,
    account,
    idempotent: true,
    send: (content, sending) =>
      masks.post(content.text, (text) => post('interactive', cards.write(text, sending), sending)),
    upload: uploader(request, post),
    buttons: { check: checkButtons, add: (id, { text }, buttons) => rewrite(id, text, buttons) },
    mention: cards.mention,
    shownText: (id, text) => masks.textIn(id, text),
    editing: {
      edit: (id, { text }) => rewrite(id, text),
      remove: (id) => request('DELETE', `im/v1/messages/${encodeURIComponent(id)}`),
    },
    stream: native ? stream : undefined,
    typing: replyTo === undefined ? undefined : reactionTo(replyTo, request),
    rates: ratesFor(app, chatId, conversation),
    classify(error, call) {
      const failure = classify(error);
      // After `badFile` the file's name is sent. If the app may not post at all, that send will say so.
      return call === 'upload' && failure.kind === 'fatal' ? { ...failure, kind: 'badFile' } : failure;
    },
  };
}
