import { choice, extraWithout, knownOptions, matching, refuse } from '../../lib/transport/index.js';
import type { TransportOptions } from '../../lib/transport/index.js';

const RESERVED = ['type', 'id', 'text', 'textFormat', 'attachments', 'from', 'conversation', 'replyToId'];

/** Further fields of each message, such as an entity that labels it as written by AI. */
export interface TeamsExtra {
  readonly entities?: readonly object[];
  readonly channelData?: object;
  readonly [field: string]: unknown;
}

/** A user or a bot, as an activity names one. */
export interface TeamsAccount {
  readonly id: string;
  readonly name?: string | undefined;
}

export interface TeamsTransportOptions extends Omit<TransportOptions<TeamsExtra>, 'linkPreview'> {
  /** Such as `activity.conversation`. In a channel its id already names the thread. */
  readonly conversation: {
    readonly id: string;
    /** `personal`, `groupChat` or `channel`. The SDK's type for it is not assignable to `string`. */
    readonly conversationType?: unknown;
  };
  /** The bot itself, such as `activity.recipient`. */
  readonly bot: TeamsAccount;
  /** The id of the message that is being answered. Quotes and streams need it. */
  readonly replyTo?: string | undefined;
  /** The id of a channel's post, to reply in its thread. */
  readonly threadId?: string | undefined;
  /** Previews with Teams' own stream, and else by edits. By default it does in a personal chat, given `replyTo`. */
  readonly native?: boolean | undefined;
  /** A user to notify, once in each reply, such as `activity.from`. */
  readonly mention?: TeamsAccount | undefined;
}

const OPTIONS = {
  conversation: true,
  bot: true,
  replyTo: true,
  threadId: true,
  native: true,
  mention: true,
  extra: true,
  account: true,
};

export interface Settings extends TeamsTransportOptions {
  /** The conversation's id, with the thread's appended if there is one. */
  readonly conversationId: string;
  readonly isPersonal: boolean;
  readonly extra: TeamsExtra;
}

/** An id goes into addresses, keys and notes. A token has no colon, and so cannot pass for one. */
const checkId = (name: string, value: unknown, example: string): string =>
  matching(name, value, /^\w+:[\w:@.;=+-]+$/, `a Teams id, such as activity.${example}.id`);

export function readOptions(options: TeamsTransportOptions): Settings {
  const { conversation, bot, replyTo, threadId, native, mention, extra } = knownOptions(options, OPTIONS);
  const id = checkId('conversation.id', conversation?.id, 'conversation');
  checkId('bot.id', bot?.id, 'recipient');
  if (replyTo !== undefined) matching('replyTo', replyTo, /^[\w:|.-]+$/, "a message's id, such as activity.id");
  if (threadId !== undefined) matching('threadId', threadId, /^[1-9]\d*$/, "a post's id, which is a string of digits");
  if (mention !== undefined) {
    matching('mention.id', mention?.id, /^\S+$/, "a user's id, such as activity.from.id");
    matching('mention.name', mention.name, /^(?=.*\S).{1,256}$/, 'the name to show, such as activity.from.name');
  }
  if (native === true && replyTo === undefined) refuse('replyTo', 'set with native, such as to activity.id', replyTo);
  const { conversationType = id.startsWith('a:') ? 'personal' : 'groupChat' } = conversation;
  const isPersonal = conversationType === 'personal';
  return {
    ...options,
    conversationId: threadId === undefined ? id : `${id.split(';')[0]};messageid=${threadId}`,
    isPersonal,
    native: choice('native', native ?? (isPersonal && replyTo !== undefined), [false, true]),
    extra: extraWithout(RESERVED, extra),
  };
}
