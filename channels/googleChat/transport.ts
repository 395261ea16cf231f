import { defer, map, tap, type Observable } from 'rxjs';
import { asListing, checkWebLinks, KnownFailure, sentWith } from '../../lib/transport/index.js';
import type { Button, SendOptions, Transport } from '../../lib/transport/index.js';
import { googleChat } from './channel.js';
import { readOptions, type GoogleChatAuth, type GoogleChatTransportOptions } from './options.js';
import { classify, requester } from './request.js';

export type { GoogleChatAuth, GoogleChatTransportOptions } from './options.js';

/** Google names no time to wait after a 429, and asks that each wait be twice the last. */
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 32_000;
const NO_FILES = 'Google Chat takes no file from an app, and this one is not text that fits a message.';

/** One Google Chat space or thread, written to as the app whose credentials `auth` holds. */
export function googleChatTransport(auth: GoogleChatAuth, options: GoogleChatTransportOptions): Transport {
  const settings = readOptions(auth, options);
  const { space, thread, chat, mention, buttonAction, extra, account } = settings;
  const request = requester(auth, settings);
  const app = `googleChat:${account ?? 'default'}`;
  // All apps in a space share its rate.
  const inSpace = { key: `googleChat:${space}`, calls: 1, perMs: 1000 };
  let waitMs = FIRST_WAIT_MS;

  const call: typeof request = (...args) => request(...args).pipe(tap(() => (waitMs = FIRST_WAIT_MS)));
  const widgetOf = (button: Button): object => ({
    text: button.label,
    onClick:
      'url' in button
        ? { openLink: { url: button.url } }
        : { action: { function: buttonAction, parameters: [{ key: 'button', value: button.data }] } },
  });
  // An app's own default may be Chat's older marks, so every call names the syntax.
  const message = (text: string, buttons: readonly Button[] = []): object => ({
    text,
    markupSyntax: 'MARKUP_SYNTAX_MARKDOWN',
    ...(buttons.length > 0 && { accessoryWidgets: [{ buttonList: { buttons: buttons.map(widgetOf) } }] }),
  });

  function create(
    text: string,
    { nonce, buttons }: Pick<SendOptions, 'nonce' | 'buttons'>,
  ): Observable<{ id: string }> {
    const query = new URLSearchParams({ requestId: nonce });
    if (thread) query.set('messageReplyOption', 'REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD');
    const body = { ...extra, ...message(text, buttons), ...(thread && { thread: { name: thread } }) };
    return call('POST', `${space}/messages?${query.toString()}`, body).pipe(
      map(({ name }) => sentWith('Google Chat', name)),
    );
  }
  /** An id may come from the bot, through `replace`, so it cannot lead anywhere but to a message of this space. */
  const pathOf = (id: string): string =>
    `${space}/messages/${encodeURIComponent(id.replace(`${space}/messages/`, ''))}`;
  const patch = (id: string, text: string, buttons?: readonly Button[]): Observable<unknown> =>
    call('PATCH', `${pathOf(id)}?updateMask=text,accessory_widgets`, message(text, buttons));

  return {
    channel: googleChat,
    chat,
    conversation: `${app}:${thread ?? space}`,
    account,
    idempotent: true,
    send: ({ text }, sending) => create(text, sending),
    upload: (file, sending) =>
      defer(() => {
        const listing = asListing(file, googleChat);
        if (!listing) throw new KnownFailure({ kind: 'badFile', reason: NO_FILES });
        return create(listing.text, sending);
      }),
    editing: { edit: (id, { text }) => patch(id, text), remove: (id) => call('DELETE', pathOf(id)) },
    buttons: {
      check: (buttons) => checkWebLinks('Google Chat', buttons),
      add: (id, { text }, buttons) => patch(id, text, buttons),
    },
    // The mention has its own paragraph, so that a quote or fence after it still works.
    mention: mention
      ? { add: ({ text }) => ({ text: `<chat-user data-user="${mention}"></chat-user>\n\n${text}` }) }
      : undefined,
    rates: () => [inSpace, { key: app, calls: 3000, perMs: 60_000 }],
    classify(error, name) {
      const failure = classify(error, name);
      if (failure.kind !== 'wait') return failure;
      const ms = Math.max(failure.ms, waitMs);
      waitMs = Math.min(2 * ms, LONGEST_WAIT_MS);
      return { ...failure, ms, keys: [inSpace.key] };
    },
  };
}
