import type { Client } from '@microsoft/teams.api';
import { defer, map, tap, type Observable } from 'rxjs';
import { sentWith, type Transport } from '../../lib/transport/index.js';
import { cardWith, checkButtons } from './buttons.js';
import { teams } from './channel.js';
import { classify } from './failure.js';
import { inlinePicture, isPicture, listingOf } from './files.js';
import { messages } from './message.js';
import { readOptions, type TeamsTransportOptions } from './options.js';
import { ratesFor } from './rates.js';
import { requester } from './request.js';
import { nativeStream } from './stream.js';

export type { TeamsAccount, TeamsExtra, TeamsTransportOptions } from './options.js';

const TYPING_EVERY_MS = 3000;

/** One Teams chat or channel thread, on the bot's own `Client`, whose settings are left as they are. */
export function teamsTransport(client: Client, options: TeamsTransportOptions): Transport {
  const settings = readOptions(options);
  const { conversationId, isPersonal, bot, replyTo, native, account } = settings;
  const request = requester(client, conversationId);
  const { message, mention } = messages(settings);
  const app = `teams:${bot.id}`;
  const conversation = `${app}:${conversationId}`;
  const rates = ratesFor(app, conversation);
  const envelope = { from: { id: bot.id, name: bot.name }, conversation: { id: conversationId }, replyToId: replyTo };
  /** A quote is part of the text, so an edit has to repeat it. */
  const quoting = new Set<string>();

  const post = (activity: object): ReturnType<typeof request> =>
    request('POST', undefined, { ...activity, ...envelope });
  const create = (activity: object, quotes = false): Observable<{ id: string }> =>
    post(activity).pipe(
      map(({ id }) => sentWith('Teams', id)),
      tap(({ id }) => quotes && quoting.add(id)),
    );
  // Teams would split text with an attachment into two messages and return no id, so an attachment goes alone.
  const attach = (attachment: object): Observable<{ id: string }> =>
    create({ ...message('', false), text: undefined, attachments: [attachment] });

  return {
    channel: teams,
    chat: isPersonal ? 'private' : 'group',
    conversation,
    account,
    send: ({ text }, { reply, plain, buttons }) =>
      buttons ? attach(cardWith(text, buttons)) : create(message(text, reply, plain), reply),
    upload: (file, { reply, asDocument }) =>
      defer(() =>
        isPicture(file) && !asDocument ? attach(inlinePicture(file)) : create(message(listingOf(file), reply), reply),
      ),
    buttons: { check: checkButtons, fit: () => false },
    mention,
    editing: {
      edit: (id, { text }) => request('PUT', id, { ...message(text, quoting.has(id)), ...envelope, id }),
      remove: (id) => request('DELETE', id),
    },
    stream: native ? nativeStream({ create, post, message }) : undefined,
    typing: { everyMs: TYPING_EVERY_MS, show: () => post({ type: 'typing' }) },
    rates,
    classify(error, call) {
      const failure = classify(error);
      // A throttled call is nearly always over its conversation's rate, which need not stop the others.
      if (failure.kind === 'wait')
        return { ...failure, keys: rates(call).flatMap(({ key }) => (key === app ? [] : key)) };
      return call === 'upload' && failure.kind === 'tooLong' ? { ...failure, kind: 'badFile' } : failure;
    },
  };
}
