// A transport over any adapter of the Chat SDK, for a platform that has no transport here. README.md says what it loses.
import type { Thread } from 'chat';
import { commonMark, defineChannel, marksWriter, renderWith, ZERO_WIDTH_SPACE } from 'rxjs-reply/channel';
import type { Channel } from 'rxjs-reply/channel';
import { leavesDoubt, networkFailure, type Failure, type Rate, type Transport } from 'rxjs-reply/transport';

export interface ChatSdkOptions {
  /** The platform's limits and markup. An adapter states neither, and some cut a long message without a word. */
  readonly channel: Channel;
  /** Whether the adapter can edit and delete, which a preview needs. Those that cannot throw. */
  readonly edits?: boolean;
  /** An adapter states no rate either. */
  readonly rates?: readonly Rate[];
}

const UNSTATED_WAIT_MS = 60_000;

/** Some adapters throw the SDK's own errors, and others let those of the platform's client through. */
function classify(error: unknown, isChange: boolean): Failure {
  const { code, status, retryAfter, retryAfterMs, response } = Object(error);
  const askedMs = retryAfterMs ?? 1000 * Number(retryAfter ?? response?.headers?.['retry-after']);
  if (code === 'RATE_LIMITED' || status === 429 || askedMs > 0)
    return { kind: 'wait', ms: askedMs || UNSTATED_WAIT_MS };
  if (code === 'NETWORK_ERROR' || error instanceof TypeError) return networkFailure('The platform', error);
  // The error's own message is left out, since it may quote a token.
  const reason = `The adapter failed with ${status ?? code ?? 'no code'}.`;
  if (status === 404 && isChange) return { kind: 'gone', reason };
  return { kind: leavesDoubt(status) ? 'unsure' : 'fatal', reason };
}

export function chatSdkTransport(thread: Thread, { channel, edits = false, rates = [] }: ChatSdkOptions): Transport {
  const { adapter, id } = thread;
  // The text goes as `raw`. As `markdown` the adapter would convert it again, and `4*5*6` would arrive as `4_5_6`.
  const editing: Transport['editing'] = {
    edit: (messageId, { text }) => adapter.editMessage(id, messageId, { raw: text }),
    remove: (messageId) => adapter.deleteMessage(id, messageId),
  };
  return {
    channel,
    chat: thread.isDM ? 'private' : 'group',
    conversation: `chatSdk:${id}`,
    send: ({ text }) => adapter.postMessage(id, { raw: text }),
    editing: edits ? editing : undefined,
    typing: { everyMs: 4000, show: () => adapter.startTyping(id) },
    rates: () => rates,
    classify: (error, call) => classify(error, call === 'edit' || call === 'remove'),
  };
}

/** A channel to use it with: a comment on GitHub, in which `@name` notifies nobody. */
export const githubComment = defineChannel({
  id: 'github',
  textChunkLimit: 60_000,
  platformLimit: 65_536,
  render: renderWith(
    marksWriter({
      ...commonMark({ inText: (text) => text.replaceAll('<', '&lt;').replace(/\B@/g, `@${ZERO_WIDTH_SPACE}`) }),
      headingLevels: 6,
      quote: 'nested',
      bullets: ['-'],
      gfm: true,
    }),
  ),
});
