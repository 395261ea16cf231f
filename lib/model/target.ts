import type { Channel } from './channel.js';
import { choice } from '../support/options.js';

export const CHATS = ['private', 'group'] as const;

/** Where a reply goes. */
export interface Target {
  readonly channel: Channel;
  readonly chat: (typeof CHATS)[number];
  /** Which of a bot's accounts on the channel it is, for a configuration that tells them apart. */
  readonly account?: string | undefined;
}

/** A bare channel stands for a private chat. */
export function toTarget(target: Target | Channel): Target {
  if (!isTarget(target)) return { channel: target, chat: 'private' };
  return { channel: target.channel, chat: choice('chat', target.chat, CHATS), account: target.account };
}

const isTarget = (value: Target | Channel): value is Target => 'channel' in Object(value);
