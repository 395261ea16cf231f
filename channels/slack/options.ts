import type { ChatPostMessageArguments, MessageAttachment } from '@slack/web-api';
import {
  choice,
  extraWithout,
  knownOptions,
  matching,
  refuse,
  within,
  type TransportOptions,
} from '../../lib/transport/index.js';

/** Parameters that the transport sets, or that Slack refuses beside `markdown_text`. */
const RESERVED = ['channel', 'thread_ts', 'markdown_text', 'text', 'blocks'] as const;

export type SlackExtra = Partial<Omit<ChatPostMessageArguments, (typeof RESERVED)[number]>> & {
  // The SDK's type is a union, and Omit keeps only what all of its members have.
  readonly username?: string;
  readonly attachments?: MessageAttachment[];
};

/** Whom a stream answers. The ids accept `undefined` because those of Slack's events do, but both are needed. */
export interface SlackRecipient {
  readonly userId: string | undefined;
  readonly teamId: string | undefined;
}

export interface SlackTransportOptions extends TransportOptions<SlackExtra> {
  /** The conversation's id, such as `event.channel`. */
  readonly channel: string;
  /** The `ts` of the thread's first message. Every message of the reply goes into that thread. */
  readonly threadTs?: string | undefined;
  /** Previews with Slack's own stream, which needs `threadTs`. Outside a direct message, name the recipient. */
  readonly native?: boolean | SlackRecipient | undefined;
  /** The id of a user to notify, once in each reply. */
  readonly mention?: string | undefined;
  /** The words after the app's name that a thread shows while the reply is worked on. Default: `is working…`. */
  readonly typingText?: string | undefined;
}

const OPTIONS = {
  channel: true,
  threadTs: true,
  native: true,
  mention: true,
  typingText: true,
  linkPreview: true,
  extra: true,
  account: true,
};

export const USER = /^[UW][A-Z\d]+$/;

/** A direct message's id, or a user's, to which Slack opens one. */
export const isDirect = (channel: string): boolean => /^[DUW][A-Z\d]+$/.test(channel);

/** An id goes into keys and notes, so a token must not pass for one. */
const checkId = (name: string, value: unknown): string =>
  matching(name, value, /^(?!x(?:ox[a-z]|app)-\d|xoxe\.)\S+$/, 'a Slack id');

function checkNative({ channel, threadTs, native = false }: SlackTransportOptions): void {
  if (native === false) return;
  if (threadTs === undefined) refuse('threadTs', 'set with native, such as to event.thread_ts ?? event.ts', threadTs);
  if (native !== true) {
    within('native', native, (recipient) => {
      const { userId, teamId } = knownOptions(recipient, { userId: true, teamId: true });
      checkId('userId', userId);
      checkId('teamId', teamId);
    });
  } else if (!isDirect(channel)) refuse('native', '{ userId, teamId } outside a direct message', native);
}

export function readOptions(
  options: SlackTransportOptions,
): SlackTransportOptions & { readonly linkPreview: boolean; readonly extra: SlackExtra } {
  const { channel, threadTs, mention, linkPreview, extra } = knownOptions(options, OPTIONS);
  checkId('channel', channel);
  // As a number, a ts loses its last zeros and names another message.
  if (threadTs !== undefined) matching('threadTs', threadTs, /^\d+\.\d+$/, 'a string such as "1700000000.000100"');
  if (mention !== undefined) matching('mention', mention, USER, 'a user\'s id, such as "U012AB3CD"');
  if (options.typingText !== undefined) matching('typingText', options.typingText, /\S/, 'a string that is not blank');
  checkNative(options);
  return {
    ...options,
    linkPreview: choice('linkPreview', linkPreview, [false, true]),
    extra: extraWithout(RESERVED, extra),
  };
}
