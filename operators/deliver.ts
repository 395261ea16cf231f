import { asyncScheduler, map, Observable, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { onlyPartOf } from '../lib/blocks/inTurnUnlessVoid.js';
import { alternativesTo } from '../lib/chunks/alternatives.js';
import { withCaption } from '../lib/chunks/fileMessage.js';
import { linkList } from '../lib/chunks/linkList.js';
import { markdownOf } from '../lib/chunks/markdownOf.js';
import { chunkSettings } from '../lib/chunks/options.js';
import { withoutStaleOrigin } from '../lib/chunks/origin.js';
import { Delivery, type Arrival } from '../lib/delivery/delivery.js';
import type { DeliveryHooks } from '../lib/delivery/hooks.js';
import { checkDelivery, type DeliverOptions } from '../lib/delivery/options.js';
import type { Channel, Content, Markup, Receipt, Reset, Transport, Update } from '../lib/model/index.js';
import { REPLY_OPTIONS } from '../lib/reply/options.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { replyListeners } from '../lib/support/replyListeners.js';

/**
 * Sends a reply's messages to a chat, and shows its drafts there. It emits a receipt for each message.
 *
 * ```text
 * updates   -d--d--M----N|      d: drafts, M and N: messages
 * calls     -s--e--e----s--     s: send, e: edit
 * receipts  --------m----(n|)
 * ```
 *
 * One call is in flight at a time, so messages arrive in order. They are retried and wait out rate limits. Drafts are
 * disposable: only the newest waits, and one that fails never fails the reply. Nor does a file, whose
 * name goes in its place, or buttons that the platform refuses. The messages of text that is reset are removed again.
 *
 * When the source completes or fails, its messages are delivered first. After a permanent failure it makes no more
 * calls, reads the source to its end, and fails with a `DeliveryError` that holds the rest. Unsubscribing stops the
 * source and starts no call but for clean-up. `cancel` does the same, and completes within five seconds.
 */
export function deliver<C extends Content = Content>(
  transport: Transport<C>,
  options: DeliverOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): OperatorFunction<Update<C> | Reset<C>, Receipt<C>> {
  return deliverWith(transport, options, scheduler, {});
}

/** `deliver`, for an operator of this library that is built on it. */
export function deliverWith<C extends Content>(
  transport: Transport<C>,
  options: DeliverOptions,
  scheduler: SchedulerLike,
  hooks: DeliveryHooks<C>,
): OperatorFunction<Update<C> | Reset<C>, Receipt<C>> {
  const checked = checkDelivery(transport, knownOptions(options, REPLY_OPTIONS));
  const settings = { ...checked, buttons: hooks.lastButtons ?? checked.buttons };
  const newListeners = replyListeners(options, transport.conversation);
  const { channel } = transport;
  const markup: Markup = {
    alternativesTo: (update) => alternativesTo(update, channel),
    markdownOf,
    linkList: (links) => linkList(links, channel),
  };
  const toArrivals = map((value: Update | Reset) => arrivalOf(value, channel));

  return (source) =>
    new Observable<Receipt<C>>((subscriber) => {
      const delivery = new Delivery(transport, markup, settings, newListeners(), scheduler, hooks, subscriber);
      delivery.start(source.pipe(toArrivals));
    });
}

function arrivalOf(value: Update | Reset, channel: Channel): Arrival {
  checkValue(value);
  const { voids } = value;
  if (value.type === 'reset') return { voids, updates: [], part: undefined };
  const update = withoutStaleOrigin(value, channel);
  if (update.type === 'draft') return { voids, updates: [update], part: undefined };
  // Only a message that was made by hand still has its caption in its file.
  const updates = update.file?.caption ? withCaption(update, chunkSettings(channel, {})) : [update];
  return { voids, updates, part: onlyPartOf(value) };
}

function checkValue(value: unknown): void {
  const { type, text, file }: Record<string, unknown> = Object(value);
  if (type === 'message' && file && !ArrayBuffer.isView(Object(file).data))
    throw new TypeError(
      'file.data must be a Uint8Array. JSON cannot hold bytes, so store them as base64 and decode them.',
    );
  if (type === 'reset' || ((type === 'message' || type === 'draft') && typeof text === 'string')) return;
  throw new TypeError(
    'Expected a message or a draft. Pipe tokens through streamReply, or blocks through chunkForChannel.',
  );
}
