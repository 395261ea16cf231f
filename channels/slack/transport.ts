import type { WebClient } from '@slack/web-api';
import { map, type Observable } from 'rxjs';
import { fingerprint, type Transport } from '../../lib/transport/index.js';
import { slack } from './channel.js';
import { classify } from './failure.js';
import { readOptions, isDirect, type SlackTransportOptions } from './options.js';
import { ratesFor } from './rates.js';
import { requester } from './request.js';

export type { SlackExtra, SlackTransportOptions, SlackRecipient } from './options.js';

/** Slack reads mentions even with its markup off. The entities that the dialect wrote mean the same here. */
const asPlainText = (markdown: string): string =>
  markdown
    .replace(/&(?!amp;|lt;)/g, '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');

/** One Slack channel, direct message or thread, on the bot's own `WebClient`, whose settings are left as they are. */
export function slackTransport(client: WebClient, options: SlackTransportOptions): Transport {
  const { threadTs, native, linkPreview, extra: given, account } = readOptions(options);
  const { token = client?.token, ...extra } = given;
  const request = requester(client, token);
  const { username, icon_emoji, icon_url, metadata } = extra;
  const recipient = typeof native === 'object' ? native : undefined;
  // A token stands for one app in one workspace.
  const app = `slack:${fingerprint(token ?? '')}`;
  const rates = ratesFor(app, options.channel);

  // A post may go to a channel's name or a user's id, but later calls need the id that Slack answers with.
  let { channel } = options;
  const call = (method: string, parameters: object): ReturnType<typeof request> =>
    request(method, { ...parameters, channel });
  const create = (method: string, parameters: object): Observable<{ id: string }> =>
    call(method, { ...parameters, thread_ts: threadTs }).pipe(
      map((answer) => {
        channel = answer.channel ?? channel;
        return { id: answer.ts ?? '' };
      }),
    );

  const stream: Transport['stream'] = {
    start: (text) =>
      create('chat.startStream', {
        markdown_text: text,
        recipient_user_id: recipient?.userId,
        recipient_team_id: recipient?.teamId,
        username,
        icon_emoji,
        icon_url,
      }),
    append: (ts, text) => call('chat.appendStream', { ts, markdown_text: text }),
    stop: (ts) => call('chat.stopStream', { ts, metadata }),
  };

  return {
    channel: slack,
    chat: isDirect(channel) ? 'private' : 'group',
    conversation: `${app}:${channel}:${threadTs ?? 0}`,
    account,
    send: ({ text }, { plain }) =>
      create('chat.postMessage', {
        unfurl_links: linkPreview,
        unfurl_media: linkPreview,
        ...extra,
        ...(plain ? { text: asPlainText(text), mrkdwn: false } : { markdown_text: text }),
      }),
    editing: {
      // Unlike a post, an edit does not default to `parse: 'none'`.
      edit: (ts, { text }) => call('chat.update', { ts, markdown_text: text, parse: extra.parse ?? 'none' }),
      remove: (ts) => call('chat.delete', { ts }),
    },
    stream: native ? stream : undefined,
    rates,
    classify(error, name) {
      const failure = classify(error);
      // A throttled post is nearly always over its channel's rate, which need not stop the other channels.
      return failure.kind === 'wait'
        ? {
            ...failure,
            keys: rates(name)
              .slice(0, 1)
              .map(({ key }) => key),
          }
        : failure;
    },
  };
}
