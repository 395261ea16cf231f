import { choice, count, extraWithout, knownOptions, matching, within } from '../../lib/transport/index.js';
import type { Transport, TransportOptions } from '../../lib/transport/index.js';

/** A burst of `burst` events, and then `calls` in each `perMs`. */
export interface MatrixRate {
  readonly calls: number;
  readonly perMs: number;
  readonly burst: number;
}

export interface MatrixTransportOptions extends TransportOptions<Readonly<Record<string, unknown>>> {
  /** The room's id, which starts with `!`. An alias will not do. */
  readonly roomId: string;
  /** The id of a thread's first event. */
  readonly threadId?: string | undefined;
  /** The id of the event that is being answered. */
  readonly replyTo?: string | undefined;
  /** The id of a user to notify, once in each reply. */
  readonly mention?: string | undefined;
  /** Defaults to `group`. An id does not say which it is. */
  readonly chat?: Transport['chat'] | undefined;
  /** What the homeserver allows the bot, over all rooms. The default is Synapse's. */
  readonly rate?: MatrixRate | undefined;
}

export interface Settings extends MatrixTransportOptions {
  readonly chat: Transport['chat'];
  readonly rate: MatrixRate;
}

const OPTIONS = {
  roomId: true,
  threadId: true,
  replyTo: true,
  mention: true,
  chat: true,
  rate: true,
  linkPreview: true,
  extra: true,
  account: true,
};
const RESERVED = ['body', 'format', 'formatted_body', 'm.mentions', 'm.relates_to', 'm.new_content'];
const SYNAPSE_RATE = { calls: 1, perMs: 5000, burst: 10 };

function readRate(rate: MatrixRate): MatrixRate {
  const { calls, perMs, burst } = knownOptions(rate, { calls: true, perMs: true, burst: true });
  return { calls: count('calls', calls), perMs: count('perMs', perMs), burst: count('burst', burst) };
}

const eventId = (name: string, id: string | undefined): string | undefined =>
  id === undefined ? id : matching(name, id, /^\$\S+$/, "an event's id, which starts with $");

export function readOptions(options: MatrixTransportOptions): Settings {
  const { roomId, mention, account } = knownOptions(options, OPTIONS);
  return {
    roomId: matching('roomId', roomId, /^!\S+$/, "a room's id, which starts with !"),
    threadId: eventId('threadId', options.threadId),
    replyTo: eventId('replyTo', options.replyTo),
    mention: mention === undefined ? mention : matching('mention', mention, /^@\S+:\S+$/, 'like @name:server'),
    chat: choice('chat', options.chat, ['group', 'private']),
    rate: within('rate', options.rate ?? SYNAPSE_RATE, readRate),
    linkPreview: choice('linkPreview', options.linkPreview, [false, true]),
    extra: extraWithout(RESERVED, options.extra),
    account,
  };
}
