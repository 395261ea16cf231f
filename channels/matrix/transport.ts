import { switchMap, tap } from 'rxjs';
import { KnownFailure, type Transport } from '../../lib/transport/index.js';
import { matrix, type MatrixContent } from './channel.js';
import type { MatrixClient } from './client.js';
import { captionFits, editEvent, fileEvent, relation, textEvent, withMention } from './events.js';
import { classify } from './failure.js';
import { readOptions, type MatrixRate, type MatrixTransportOptions } from './options.js';
import { Room, TYPING_TIMEOUT_MS } from './room.js';

export type { MatrixClient, MatrixContent, MatrixRate, MatrixTransportOptions };

const TYPING_EVERY_MS = 0.8 * TYPING_TIMEOUT_MS;

function userOf(client: MatrixClient): string {
  const userId = typeof client?.http?.authedRequest === 'function' && client.getUserId();
  if (userId) return userId;
  throw new RangeError('client must be a MatrixClient of matrix-js-sdk that has a userId.');
}

/** A room or a thread. In an encrypted room it encrypts through the client, or sends nothing. */
export function matrixTransport(client: MatrixClient, options: MatrixTransportOptions): Transport<MatrixContent> {
  const userId = userOf(client);
  const settings = readOptions(options);
  const { roomId, threadId, mention, rate } = settings;
  const room = new Room(client, roomId, userId);
  const bot = `matrix:${userId}`;
  const eventRates = [
    { ...rate, key: bot },
    // The bot may just have spent one event on joining this room.
    { ...rate, key: `${bot}:${roomId}`, burst: Math.max(1, rate.burst - 1) },
  ];
  /** Typing has no limit. The key is there to be paused if a server throttles it all the same. */
  const typingRate = { key: `${bot}:typing`, calls: Infinity, perMs: 0 };
  /** The message that has notified the user, so that its edits do not do so again. */
  let notifiedBy: string | undefined;

  return {
    channel: matrix,
    chat: settings.chat,
    conversation: threadId ? `${bot}:${roomId}:${threadId}` : `${bot}:${roomId}`,
    account: settings.account,
    idempotent: true,
    send(content, { reply, nonce, plain }) {
      const event = textEvent(plain ? { ...content, html: undefined } : content, settings);
      return room
        .send({ ...event, ...relation(reply, settings) }, nonce)
        .pipe(tap(({ id }) => content.mentioned && (notifiedBy = id)));
    },
    upload: (file, sending) =>
      room
        .store(file)
        .pipe(
          switchMap((stored) =>
            room.send(
              { ...fileEvent(file, stored, sending, settings), ...relation(sending.reply, settings) },
              sending.nonce,
            ),
          ),
        ),
    captions: { fit: captionFits },
    mention: mention ? { add: (content) => withMention(content, mention) } : undefined,
    editing: {
      edit: (id, content, { nonce }) =>
        room.send(editEvent(id, content, notifiedBy !== id, settings), nonce).pipe(
          tap(() => content.mentioned && (notifiedBy = id)),
          // The server takes an edit of a deleted message, which no reader will see.
          switchMap(() => room.isRedacted(id)),
          tap((isGone) => {
            if (isGone) throw new KnownFailure({ kind: 'gone', reason: 'The message was deleted.' });
          }),
        ),
      remove: (id, { nonce }) => room.redact(id, nonce),
    },
    typing: { everyMs: TYPING_EVERY_MS, show: () => room.setTyping(true) },
    rates: (call) => (call === 'typing' ? [typingRate] : eventRates),
    classify,
  };
}
