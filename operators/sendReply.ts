import { asyncScheduler, defer, finalize, lastValueFrom, type ObservableInput, type SchedulerLike } from 'rxjs';
import type { Content, ReplyInput, Transport } from '../lib/model/index.js';
import { closeUnread } from '../lib/reply/closeUnread.js';
import type { SentReply } from '../lib/reply/replyRecord.js';
import { openSource } from '../lib/sources/openSource.js';
import type { Options } from '../lib/support/options.js';
import { sendTo, type SendToOptions } from './sendTo.js';

/** The options of `sendTo` for code without observables, which can then pass its `signal` on to `fetch` as well. */
export type SendReplyOptions = Omit<SendToOptions, 'signal' | 'cancel'> &
  Options<{ signal: AbortSignal; cancel: AbortSignal }>;

/**
 * `sendTo` as a promise, for code that awaits. The source can also be an async iterable or a whole text. A stream is
 * closed even if the reply ends before its turn has come.
 *
 * @example
 * const { seen } = await sendReply(fromOpenAI(stream), telegramTransport(ctx.api, { chatId }));
 */
export async function sendReply<C extends Content = Content>(
  source: ObservableInput<ReplyInput>,
  transport: Transport<C>,
  options: SendToOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): Promise<SentReply<C>> {
  let wasOpened = false;
  const inputs = defer(() => {
    wasOpened = true;
    return openSource(source);
  });
  return lastValueFrom(
    inputs.pipe(
      sendTo(transport, options, scheduler),
      finalize(() => wasOpened || closeUnread(source)),
    ),
  );
}
