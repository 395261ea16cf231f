import { asyncScheduler, count, filter, map, merge, pipe, Subject, tap } from 'rxjs';
import type { OperatorFunction, SchedulerLike } from 'rxjs';
import { DraftDemand } from '../lib/delivery/draftDemand.js';
import { DEFAULT_STALL_MS, type DeliverOptions } from '../lib/delivery/options.js';
import type { Button, Content, ReplyInput, Transport } from '../lib/model/index.js';
import { REPLY_OPTIONS } from '../lib/reply/options.js';
import { ReplyRecord, type ReplyOutcome, type SentReply } from '../lib/reply/replyRecord.js';
import { aborts, sharedStop } from '../lib/support/aborts.js';
import { eachSubscription } from '../lib/support/eachSubscription.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { within, type Options } from '../lib/support/options.js';
import { citeSources } from './citeSources.js';
import { deliverWith } from './deliver.js';
import { defaultToolStallMs } from './failOnStall.js';
import { citesAfterTransform } from './replyStages.js';
import { replyPipe, type StreamReplyOptions } from './streamReply.js';

export type SendToOptions = StreamReplyOptions &
  Omit<DeliverOptions, 'buttons'> &
  Options<{
    /** They go under the reply's last message. A function chooses them by how the model ended. */
    buttons: readonly Button[] | ((outcome: ReplyOutcome) => readonly Button[]);
  }>;

/**
 * Sends a reply to a chat: `streamReply` and `deliver` in one operator. It emits one `SentReply`, and completes.
 *
 * ```text
 * tokens  -a-b-c|
 * calls   -s---e--e      s: send, e: edit
 *         sendTo(chat)
 * result  ---------(R|)  R: { seen, markdown, receipts, finish, … }
 * ```
 *
 * The source is subscribed to only when the reply has its turn, and after any cancelled reply in the same chat has
 * settled. Unsubscribing cancels the reply, so under `switchMap` a new question takes the place of the last.
 *
 * If the platform, the channel, the source, `filter` or `transform` fails, it fails with a `DeliveryError` whose `code`
 * says which, and which holds what was delivered. What was thrown is its `cause`.
 *
 * @example
 * questions$.pipe(switchMap((question) => ask(question).pipe(sendTo(chat, { signal: stop$ }))));
 */
export function sendTo<C extends Content = Content>(
  transport: Transport<C>,
  options: SendToOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<ReplyInput, SentReply<C>> {
  knownOptions(options, REPLY_OPTIONS);
  return eachSubscription(() => sendOnce(transport, options, scheduler));
}

function sendOnce<C extends Content>(
  transport: Transport<C>,
  options: SendToOptions,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyInput, SentReply<C>> {
  const { stallMs = DEFAULT_STALL_MS, humanDelay: pacing, buttons: given, approval } = options;
  const buttons = typeof given === 'function' ? undefined : given;
  const record = new ReplyRecord<C>();
  const demand = new DraftDemand(scheduler);
  const replyId = options.replyId ?? (options.onEvent && crypto.randomUUID());
  const signal = sharedStop(options.signal);
  // A cancel ends the pauses too, so that the messages which were waiting in them are among the `undelivered`.
  const halted = new Subject<void>();
  const humanDelay =
    pacing === undefined
      ? undefined
      : within('humanDelay', pacing, (own) => ({ ...own, signal: merge(aborts(own.signal ?? signal), halted) }));

  const toUpdates = replyPipe(transport, { ...options, stallMs, replyId, signal, humanDelay }, scheduler, {
    model: record.watchModel(),
    answer: record.watchAnswer(citesAfterTransform(options) ? citeSources() : undefined),
    loop: record.takeLoop,
    blame: record.blameUser,
    ready: demand.ready,
  });
  const toChat = deliverWith(
    transport,
    {
      ...options,
      buttons,
      replyId,
      // `failOnStall` ends a silent model. So delivery need only give up typing when not even a tool can be running.
      stallMs: Math.max(stallMs, options.toolStallMs ?? defaultToolStallMs(stallMs)),
      // Once the model is done, a signal has only pauses left to cut short.
      signal: signal && aborts(signal).pipe(filter(() => !record.isModelDone || pacing !== undefined)),
    },
    scheduler,
    {
      lastButtons: typeof given === 'function' ? () => given(record.outcome(true)) : approval && (() => buttons ?? []),
      demand,
      onHalt: () => halted.next(),
      onEnd: record.takeDelivery,
    },
  );
  const error = (cause: unknown): never => {
    throw record.errorFor(cause);
  };
  // `catchError` and `concatWith` hold on to their source, and so to all that the pipe was built from.
  return pipe(
    toUpdates,
    toChat,
    tap({ error }),
    count(),
    map(() => record.result()),
  );
}
