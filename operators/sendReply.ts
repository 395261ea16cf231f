import { asyncScheduler, defer, fromEvent, NEVER, of, takeUntil, tap } from 'rxjs';
import type { Observable, ObservableInput, SchedulerLike } from 'rxjs';
import { DeliveryError } from '../lib/delivery/deliveryError.js';
import type { DeliverOptions } from '../lib/delivery/options.js';
import { GatheredText } from '../lib/filters/gatheredText.js';
import type { Content, Note, Receipt, ReplyEvent, ReplyInput, Transport } from '../lib/model/index.js';
import { openSource } from '../lib/sources/openSource.js';
import { listener, refuse, type Options } from '../lib/support/options.js';
import { messageOf, withoutSecrets } from '../lib/support/redact.js';
import { deliver } from './deliver.js';
import { shapeReply, withoutHiddenText, type StreamReplyOptions } from './streamReply.js';

export type SendReplyOptions = StreamReplyOptions &
  DeliverOptions &
  Options<{
    /** Aborting it stops the model. The text so far is still delivered. */
    signal: AbortSignal;
  }>;

export interface SentReply<C extends Content = Content> {
  /** The answer as the model wrote it, without reasoning, control tokens or void text. A blank line parts its text parts. */
  readonly markdown: string;
  readonly receipts: readonly Receipt<C>[];
  /** Whether `signal` or the platform's stop button cut it short. */
  readonly stopped: boolean;
}

/**
 * `streamReply` and `deliver` in one call, for code that awaits. The source can also be a whole text.
 *
 * If the platform, the channel or the source fails, it rejects with a `DeliveryError` that says which, and what was
 * delivered. The source's own error, or a `ChannelError`, is then the `cause`.
 *
 * @example
 * const { markdown } = await sendReply(fromOpenAI(stream), telegramTransport(ctx.api, { chatId }));
 */
export async function sendReply<C extends Content = Content>(
  source: ObservableInput<ReplyInput>,
  transport: Transport<C>,
  options: SendReplyOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): Promise<SentReply<C>> {
  const receipts: Receipt<C>[] = [];
  const parts: string[] = [];
  const openPart = new GatheredText();
  const sourceErrors = new Set<unknown>();
  let stopped = false;

  const tell = listener('onNote', options.onNote);
  const onNote = (note: Note): void => {
    stopped ||= note.code === 'stopped';
    tell(note);
  };
  const record = (event: ReplyEvent): void => {
    if (event.type === 'text_delta') openPart.add(event.text);
    else if (event.type === 'text_end') parts.push(openPart.take());
    else if (event.type === 'text_reset') openPart.take();
  };
  const toReceipts = deliver(transport, { ...options, onNote }, scheduler);
  const delivery = defer(() => openSource(source)).pipe(
    tap({ error: (error: unknown) => sourceErrors.add(error) }),
    takeUntil(aborts(options.signal).pipe(tap(() => (stopped = true)))),
    withoutHiddenText(options, () => stopped),
    tap(record),
    shapeReply(transport, options, scheduler),
    toReceipts,
  );

  try {
    await delivery.forEach((receipt) => receipts.push(receipt));
  } catch (cause) {
    if (cause instanceof DeliveryError && !sourceErrors.has(cause)) throw cause;
    const what = sourceErrors.has(cause) ? "The reply's source failed" : 'The reply could not be made into messages';
    throw new DeliveryError(`${what}: ${messageOf(cause)}`, receipts, [], { cause: withoutSecrets(cause) });
  }
  parts.push(openPart.take());
  return { markdown: parts.filter((part) => part.trim() !== '').join('\n\n'), receipts, stopped };
}

function aborts(signal: AbortSignal | undefined): Observable<unknown> {
  if (signal === undefined) return NEVER;
  if (typeof signal?.aborted !== 'boolean') refuse('signal', 'an AbortSignal', signal);
  return signal.aborted ? of(signal.reason) : fromEvent(signal, 'abort');
}
