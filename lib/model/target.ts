import { choice } from '../support/options.js';
import type { Channel } from './channel.js';
import type { Content } from './messages.js';

export const CHATS = ['private', 'group'] as const;

/** Where a reply goes. */
export interface Target<C extends Content = Content> {
  readonly channel: Channel<C>;
  readonly chat: (typeof CHATS)[number];
  /** Which of a bot's accounts on the channel it is, for a configuration that tells them apart. */
  readonly account?: string | undefined;
}

/** A bare channel stands for a private chat. */
export function toTarget<C extends Content>(target: Target<C> | Channel<C>): Target<C> {
  if (!isTarget(target)) return { channel: target, chat: 'private' };
  return { channel: target.channel, chat: choice('chat', target.chat, CHATS), account: target.account };
}

/** Whether a chat can show a message growing. A transport needs a way to: `draft`, `stream` or `editing`. */
export function canPreview(target: Target | Channel): boolean {
  const { send, draft, stream, editing }: Record<string, unknown> = Object(target);
  return toTarget(target).channel.livePreview && Boolean(!send || draft || stream || editing);
}

/** Whether a preview begins as a new message, which notifies. A native draft does not, and only a private chat has those. */
export function previewNotifies(target: Target | Channel): boolean {
  const { send, draft }: Record<string, unknown> = Object(target);
  return send ? !draft : toTarget(target).chat === 'group';
}

const isTarget = <C extends Content>(value: Target<C> | Channel<C>): value is Target<C> => 'channel' in Object(value);
