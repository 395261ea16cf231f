import type { WebClient } from '@slack/web-api';
import { map, tap, throwError, type Observable } from 'rxjs';
import { replaceCodeBlocks } from '../../lib/render/index.js';
import { fingerprint, KnownFailure, type Transport } from '../../lib/transport/index.js';
import { checkButtons } from './buttons.js';
import { hasRoomForABlock, slack } from './channel.js';
import { classify } from './failure.js';
import { bodies } from './message.js';
import { readOptions, isDirect, USER, type SlackTransportOptions } from './options.js';
import { ratesFor } from './rates.js';
import { isFileId, removeFile } from './removeFile.js';
import { requester, type Answer } from './request.js';
import { nativeStream } from './stream.js';
import { fileCalls } from './upload.js';

export type { SlackExtra, SlackTransportOptions, SlackRecipient } from './options.js';

/** A thread's status lapses after two minutes. */
const TYPING_EVERY_MS = 90_000;

const LINK = /https?:\/\//;

/** One Slack channel, direct message or thread, on the bot's own `WebClient`, whose settings are left as they are. */
export function slackTransport(client: WebClient, options: SlackTransportOptions): Transport {
  const { threadTs, native, mention, linkPreview, extra: given, account } = readOptions(options);
  const { token = client?.token, ...extra } = given;
  const requests = requester(client, token);
  const body = bodies(mention, extra.attachments);
  const { username, icon_emoji, icon_url, metadata } = extra;
  const recipient = typeof native === 'object' ? native : undefined;
  // A token stands for one app in one workspace.
  const app = `slack:${fingerprint(token ?? '')}`;
  let isStreaming = false;
  const rates = ratesFor(app, options.channel, () => isStreaming);

  // A post may go to a channel's name or a user's id, but later calls need the id that Slack answers with.
  let { channel } = options;
  const call = (method: string, parameters: object): Observable<Answer> =>
    requests.request(method, { ...parameters, channel });
  const create = (method: string, parameters: object): Observable<{ id: string }> =>
    call(method, { ...parameters, thread_ts: threadTs }).pipe(
      map((answer) => {
        channel = answer.channel ?? channel;
        return { id: answer.ts ?? '' };
      }),
    );
  // Unlike a post, an edit does not default to `parse: 'none'`. It keeps the old attachments unless it is given others.
  const update = (ts: string, parameters: object): Observable<Answer> =>
    isFileId(ts)
      ? throwError(() => new KnownFailure({ kind: 'fatal', reason: 'Slack cannot turn a file into text.' }))
      : call('chat.update', { ts, attachments: extra.attachments ?? [], ...parameters, parse: extra.parse ?? 'none' });
  const unfurls = (extra.unfurl_links ?? linkPreview) || (extra.unfurl_media ?? linkPreview);

  const setStatus = (status: string): Observable<Answer> =>
    requests.request('assistant.threads.setStatus', { channel_id: channel, thread_ts: threadTs, status });
  const typing = {
    everyMs: TYPING_EVERY_MS,
    show: () => setStatus(options.typingText ?? 'is working…'),
    hide: () => setStatus(''),
  };

  const stream = nativeStream({
    start: (chunks) =>
      create('chat.startStream', {
        chunks,
        recipient_user_id: recipient?.userId,
        recipient_team_id: recipient?.teamId,
        username,
        icon_emoji,
        icon_url,
      }).pipe(tap(() => (isStreaming = true))),
    append: (ts, chunks) => call('chat.appendStream', { ts, chunks }),
    stop(ts, chunks) {
      isStreaming = false;
      return call('chat.stopStream', { ts, chunks, metadata });
    },
  });

  return {
    channel: slack,
    chat: isDirect(channel) ? 'private' : 'group',
    conversation: `${app}:${channel}:${threadTs ?? 0}`,
    account,
    send: ({ text }, { plain, buttons }) =>
      create('chat.postMessage', {
        unfurl_links: linkPreview,
        unfurl_media: linkPreview,
        ...extra,
        ...(plain ? body.plain : body.markdown)(text, buttons),
      }),
    // Only `channels` takes a user's id.
    ...fileCalls(requests, () => ({
      [USER.test(channel) ? 'channels' : 'channel_id']: channel,
      thread_ts: threadTs,
    })),
    buttons: {
      check: checkButtons,
      fit: ({ text }) => hasRoomForABlock(text),
      add: (ts, { text }, buttons) => update(ts, body.markdown(text, buttons)),
    },
    mention: body.mention,
    editing: {
      edit: (ts, { text }) => update(ts, body.markdown(text)),
      remove: (ts) => (isFileId(ts) ? removeFile(requests.request, ts, channel) : call('chat.delete', { ts })),
      // Slack looks for links to unfurl only in a post.
      needsNewMessage: ({ text }) => unfurls === true && LINK.test(replaceCodeBlocks(text, '')),
    },
    stream: native ? stream : undefined,
    // Only a thread has a status.
    typing: threadTs === undefined ? undefined : typing,
    rates,
    classify(error, name) {
      const failure = classify(error);
      // After `badFile` the file's name is sent. If the app may not post at all, that send will say so.
      if (name === 'upload' && (failure.kind === 'fatal' || failure.kind === 'gone'))
        return { ...failure, kind: 'badFile' };
      // A throttled post is nearly always over its channel's rate, which need not stop the other channels.
      const narrowest = rates(name).slice(0, 1);
      return failure.kind === 'wait' ? { ...failure, keys: narrowest.map(({ key }) => key) } : failure;
    },
  };
}
