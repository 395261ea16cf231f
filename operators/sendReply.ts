import {
  asyncScheduler,
  defer,
  isObservable,
  tap,
  type Observable,
  type ObservableInput,
  type SchedulerLike,
} from 'rxjs';
import type { DeliveryResult } from '../lib/delivery/hooks.js';
import { DEFAULT_STALL_MS, type DeliverOptions } from '../lib/delivery/options.js';
import type { Content, Receipt, ReplyInput, Transport } from '../lib/model/index.js';
import { closeUnread } from '../lib/reply/closeUnread.js';
import { aheadOfHolding } from '../lib/reply/holding.js';
import { REPLY_OPTIONS } from '../lib/reply/options.js';
import { replyError, type Culprit, type SentReply } from '../lib/reply/outcome.js';
import { Transcript } from '../lib/reply/transcript.js';
import { openSource } from '../lib/sources/openSource.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { deliverWith } from './deliver.js';
import { replyPipe, type StreamReplyOptions } from './streamReply.js';

export type { SentReply };
export type SendReplyOptions = StreamReplyOptions & DeliverOptions;

/**
 * `streamReply` and `deliver` in one call, for code that awaits. The source can also be a whole text. It is opened
 * only once `overlap` gives the reply its turn. A stream is closed even if the reply ends before that.
 *
 * If the platform, the channel, the source, `filter` or `transform` fails, it rejects with a `DeliveryError` whose `code`
 * says which, and which holds what was delivered. What was thrown is its `cause`.
 *
 * @example
 * const { seen } = await sendReply(fromOpenAI(stream), telegramTransport(ctx.api, { chatId }));
 */
export async function sendReply<C extends Content = Content>(
  source: ObservableInput<ReplyInput>,
  transport: Transport<C>,
  options: SendReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): Promise<SentReply<C>> {
  const { signal, humanDelay, stallMs = DEFAULT_STALL_MS } = knownOptions(options, REPLY_OPTIONS);
  const transcript = new Transcript();
  const receipts: Receipt<C>[] = [];
  const culprits = new Map<unknown, Culprit>();
  let finish: SentReply['finish'] = 'complete';
  let seen = '';
  let stopped = false;
  let wasOpened = false;

  const onEnd = (result: DeliveryResult): void => {
    [seen, stopped] = [result.seen, stopped || result.stoppedBy !== undefined];
  };
  const noteFinish = (input: ReplyInput): void => {
    if (typeof input === 'object' && input?.type === 'message_end') finish = input.finish ?? 'complete';
  };
  const noteStop = (): void => void (stopped ||= signal?.aborted === true);
  const outcome = (): SentReply<C> => ({ markdown: transcript.markdown(), seen, receipts, stopped, finish });

  const toReceipts = deliverWith<C>(transport, options, scheduler, { onEnd });
  const blame =
    (culprit: Culprit) =>
    (error: unknown): void =>
      void culprits.set(error, culprit);
  const inputs = isObservable(source) ? (source as Observable<ReplyInput>) : defer(() => openSource(source));
  const delivery = inputs.pipe(
    aheadOfHolding(tap({ subscribe: () => (wasOpened = true), next: noteFinish, error: blame('source') })),
    replyPipe(transport, { ...options, stallMs }, scheduler, transcript.record(noteStop), blame('filter')),
    // Once the model is done, only pauses are left to cut short.
    tap({ complete: () => humanDelay && noteStop() }),
    toReceipts,
  );

  try {
    await delivery.forEach((receipt) => receipts.push(receipt));
  } catch (cause) {
    throw replyError(cause, culprits.get(cause), outcome());
  } finally {
    if (!wasOpened) closeUnread(source);
  }
  return outcome();
}
