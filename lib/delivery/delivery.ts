import { concat, defer, filter, finalize, Subject, takeUntil, tap, timer } from 'rxjs';
import type { Observable, SchedulerLike, Subscriber, Subscription } from 'rxjs';
import type { Message, Markup, Receipt, Transport, Update } from '../model/index.js';
import { hasAborted } from '../support/aborts.js';
import type { ReplyListeners } from '../support/replyListeners.js';
import { sentence } from '../support/text.js';
import { Caller } from './calls/caller.js';
import { JobRunner } from './calls/jobRunner.js';
import { DraftsAndTyping } from './draftsAndTyping.js';
import { errorOf, thrown, type DeliveryFailure } from './failure.js';
import type { DeliveryHooks } from './hooks.js';
import { LONGEST_WITHOUT_PROGRESS_MS, overBacklog, withoutProgress } from './limits.js';
import type { DeliverSettings } from './options.js';
import { Outbox } from './outbox.js';
import { previewsFor } from './previews/kinds.js';
import { PreviewChain } from './previews/previewChain.js';
import { Sender } from './sender.js';
import { SentMessages } from './sentMessages.js';
import { Stopper } from './stopper.js';
import { Turn } from './turn.js';

/** A reply asks again and again whether it may send, because on a serverless platform no other request can wake it. */
const ASK_TO_SEND_EVERY_MS = 50;

/** One value of the source. */
export interface Arrival {
  /** The number of a text part whose earlier messages are void. */
  readonly voids: number | undefined;
  /** A message or a draft. A file's message may have its caption after it, and a `Reset` has none. */
  readonly updates: readonly Update[];
  /** The number of the text part that they are made of, if that can still be reset. */
  readonly part: number | undefined;
}

type SourceEnd = 'complete' | { readonly error: unknown };

/** A halt leads from any of the first three states to `cleaning`, as soon as the call in flight has ended. */
type State =
  /** It waits for its turn in the conversation, and has not opened its source. */
  | { readonly is: 'queued' }
  /** The source is open, and its drafts and messages go to the chat as they come. */
  | { readonly is: 'reading' }
  /** The source has ended, and the messages that still wait are being sent. */
  | { readonly is: 'draining'; readonly end: SourceEnd }
  /** No more messages are sent, and the previews are being closed or removed. */
  | { readonly is: 'cleaning' }
  /** The subscriber has been told how it ended, and nothing is left running. */
  | { readonly is: 'settled' };

/** The delivery of one reply, from its turn in the conversation to its end. It decides which call comes next. */
export class Delivery {
  private state: State = { is: 'queued' };
  /** The position in the reply of the last message that waited a tick for its buttons. */
  private pausedAt: number | undefined;
  /** Runs from the first try at a message until one arrives. */
  private progressTimer: Subscription | undefined;

  /** Tells an optional call that still waits for the budget to give up, because there is something better to do. */
  private readonly interruptions = new Subject<void>();
  /** Ends an idle wait. */
  private readonly arrivals = new Subject<void>();
  private readonly caller: Caller;
  private readonly previews: PreviewChain;
  private readonly draftsAndTyping: DraftsAndTyping;
  private readonly outbox: Outbox;
  private readonly sent: SentMessages;
  private readonly sender: Sender;
  private readonly stopper: Stopper;
  private readonly jobs = new JobRunner(
    () => this.nextJob(),
    (cause) => (this.outbox.failure ??= thrown(cause)),
  );

  constructor(
    transport: Transport,
    markup: Markup,
    settings: DeliverSettings,
    listeners: ReplyListeners,
    scheduler: SchedulerLike,
    private readonly hooks: DeliveryHooks,
    private readonly subscriber: Subscriber<Receipt>,
  ) {
    const { conversation } = transport;
    const interrupt = (): void => this.stopper.cancel('interrupt');
    const turn =
      conversation === undefined ? undefined : new Turn(conversation, settings.overlap, scheduler, interrupt);
    this.caller = new Caller(transport, markup, settings, listeners, scheduler, this.interruptions, turn);
    this.previews = new PreviewChain(this.caller, previewsFor(this.caller));
    this.draftsAndTyping = new DraftsAndTyping(this.caller, this.previews, hooks.demand);
    this.stopper = new Stopper(this.caller, this.previews, () => this.wake(true));
    this.outbox = new Outbox(this.caller);
    this.sent = new SentMessages(this.caller);
    this.sender = new Sender(this.caller, this.previews, this.outbox, this.sent, (receipt) =>
      this.noteReceipt(receipt),
    );
    subscriber.add(() => this.stopper.leave('cancel'));
  }

  start(source: Observable<Arrival>): void {
    const { stopper } = this;
    const { turn, clock, listeners } = this.caller;
    stopper.watchCancel();
    if (this.state.is !== 'queued') return;
    const mustWait = turn !== undefined && !turn.claim(this.caller.settings.turns, listeners.onNote);
    stopper.watchSignal(() => {
      if (mustWait && this.state.is === 'queued') stopper.halt('signal');
      else if (this.state.is === 'queued' || this.state.is === 'reading') stopper.record('signal');
    });
    if (this.state.is !== 'queued') return;
    if (!mustWait) return this.open(source);
    const since = clock.now();
    turn.wait(() => {
      listeners.onEvent?.({ type: 'wait', cause: 'overlap', ms: clock.now() - since });
      this.open(source);
    });
  }

  private noteReceipt(receipt: Receipt): void {
    this.clearProgressTimer();
    this.draftsAndTyping.afterMessage();
    this.subscriber.next(receipt);
  }

  private open(source: Observable<Arrival>): void {
    if (this.state.is !== 'queued') return;
    this.state = { is: 'reading' };
    this.draftsAndTyping.noteUpdate();
    const { settings, transport, stop } = this.caller;
    if (settings.replace.length > 0 && !transport.editing)
      this.caller.absorb('not-replaced', 'This chat has no edits.');
    const halt = stop.when('halted').pipe(tap(() => this.hooks.onHalt?.()));
    source.pipe(takeUntil(halt)).subscribe({
      next: (arrival) => this.receive(arrival),
      error: (error: unknown) => this.endSource({ error }),
      complete: () => this.endSource('complete'),
    });
    this.jobs.resume();
  }

  private receive({ voids, updates, part }: Arrival): void {
    const voidPart = voids === undefined ? undefined : this.outbox.reset(voids);
    if (voidPart) this.sent.noteReset(voidPart);
    for (const update of updates) this.push(update, part);
    if (voidPart) this.wake(true);
  }

  private push(update: Update, part: number | undefined): void {
    const isMessage = update.type === 'message';
    if (isMessage) this.outbox.add(update, part);
    if (this.caller.stop.isHalted) return;
    const tooMuch = isMessage && overBacklog(this.outbox.waiting.length, this.outbox.waitingChars);
    if (tooMuch) return this.giveUp(tooMuch);
    if (!isMessage && update.tools) this.caller.tools = update.tools;
    this.draftsAndTyping.noteUpdate(isMessage ? undefined : update);
    // A draft's call reads the newest draft only when it starts, so a newer draft need not interrupt its wait.
    this.wake(isMessage || this.draftsAndTyping.isShowingTyping);
  }

  /** The subscriber hears of the source's end only once everything has been delivered. */
  private endSource(end: SourceEnd): void {
    const { settings, stop } = this.caller;
    // A halt ends the pauses of `humanDelay`, and the source may then end too. Its last buttons are among the `undelivered`.
    if (stop.isHalted) return this.outbox.endSource(end === 'complete');
    // A source that was given the same signal may hear of it first, and end because of it.
    if (hasAborted(settings.cancel)) return this.stopper.cancel('cancel');
    if (hasAborted(settings.signal)) this.stopper.record('signal');
    this.state = { is: 'draining', end };
    this.outbox.endSource(end === 'complete');
    this.wake(true);
  }

  private wake(interrupt: boolean): void {
    if (interrupt) this.interruptions.next();
    this.arrivals.next();
    this.jobs.resume();
  }

  private nextJob(): Observable<unknown> | undefined {
    const { state, caller, outbox, sender } = this;
    if (state.is === 'cleaning' || state.is === 'settled') return undefined;
    const removals = sender.takeBack();
    if (removals) return removals;
    // The message that it was timing may have been void.
    if (outbox.waiting.length === 0) this.clearProgressTimer();
    if (caller.stop.isHalted) return this.cleanUp(state.is === 'draining' ? state.end : undefined);
    if (caller.readerHasStopped) return this.stopForReader();
    const buttons = sender.sendButtons();
    if (buttons) return buttons;
    const message = sender.next();
    if (message) return this.send(message);
    if (state.is === 'draining') return this.cleanUp(state.end);

    caller.turn?.sendQueue.leave(caller.turn);
    // After a failure the source is only read to its end, so that the error can hold the rest of the reply.
    if (outbox.failure) return undefined;
    // The `…` that comes with a reset is only there to cover a preview, and is not worth a new message.
    const coversNothing =
      this.draftsAndTyping.draft?.voids !== undefined && this.previews.current?.presence === 'absent';
    if (!sender.mayPreview || coversNothing) this.draftsAndTyping.dropDraft();
    const next = this.draftsAndTyping.next(this.sent.nextQuotes, () => outbox.waiting.length > 0);
    return typeof next === 'number' ? this.idle(next) : next;
  }

  private send(message: Message): Observable<unknown> | undefined {
    const { outbox, sender, sent } = this;
    if (outbox.mayGetButtons && this.pausedAt !== sent.count) {
      // Buttons, or the source's end, mostly come in the same tick as the message before, whose send can then carry them.
      this.pausedAt = sent.count;
      const isDecided = this.arrivals.pipe(filter(() => !outbox.mayGetButtons || this.caller.stop.isHalted));
      return timer(0, this.caller.scheduler).pipe(takeUntil(isDecided));
    }
    // A draft of the answer shows that text comes next, which ends an album.
    const { draft } = this.draftsAndTyping;
    const gatherMs = message.file && (!draft || draft.status) ? sender.gatherMs : 0;
    if (gatherMs > 0) return this.idle(gatherMs);
    if (!sender.maySend(message)) return this.idle(ASK_TO_SEND_EVERY_MS);
    const { scheduler } = this.caller;
    this.progressTimer ??= scheduler.schedule(() => this.giveUp(withoutProgress()), LONGEST_WITHOUT_PROGRESS_MS);
    return sender.send(message);
  }

  private clearProgressTimer(): void {
    this.progressTimer?.unsubscribe();
    this.progressTimer = undefined;
  }

  /** Stops the model at a limit. If the chat had failed before, that is still the cause which the bot must mend. */
  private giveUp(limit: DeliveryFailure): void {
    const earlier = this.outbox.failure;
    this.outbox.failure = earlier ? { ...earlier, reason: `${sentence(earlier.reason)} ${limit.reason}` } : limit;
    this.stopper.halt();
  }

  private idle(ms: number): Observable<unknown> | undefined {
    return ms < Infinity ? this.caller.clock.after(ms).pipe(takeUntil(this.arrivals)) : undefined;
  }

  /** The reader has not seen the reply's end, so it counts as cut short even if the source had ended. */
  private stopForReader(): Observable<unknown> {
    this.stopper.record('reader');
    this.caller.stop.moveTo('halted');
    this.caller.absorb('stopped', 'The reader pressed the stop button.');
    return this.cleanUp(undefined);
  }

  /** There is no `end` if the reply was stopped before its source had ended. */
  private cleanUp(end: SourceEnd | undefined): Observable<unknown> {
    const { turn } = this.caller;
    this.state = { is: 'cleaning' };
    turn?.sendQueue.leave(turn);
    const isAllSent = this.outbox.waiting.length === 0;
    // A status has replaced whatever the preview shows, even if it was never shown itself.
    const isOutdated = isAllSent && this.draftsAndTyping.draft?.status === true;
    if (this.sent.voidCount > 0) this.caller.absorb('not-taken-back', 'The chat has no other answer.');
    const hasDelivered = this.sent.count > 0;
    this.clearProgressTimer();
    const closing = defer(() => this.previews.close({ isOutdated, hasDelivered }));
    return concat(closing, this.draftsAndTyping.hideTyping()).pipe(finalize(() => this.settle(end)));
  }

  private settle(end: SourceEnd | undefined): void {
    const { caller, outbox, stopper, subscriber } = this;
    const { undelivered } = outbox;
    // Buttons that were not valid fail the reply only now, so that they cost no text.
    const failure = outbox.failure ?? outbox.buttons.failure;
    const { receipts } = this.sent;
    this.state = { is: 'settled' };
    stopper.dispose();
    caller.pacer.release();
    caller.turn?.leave();

    const { onEvent } = caller.listeners;
    const { onEnd } = this.hooks;
    const seen = onEvent || onEnd || failure ? this.sent.seen(this.previews.leftInChat) : '';
    const wasCutShort = caller.stop.isHalted && (!end || (undelivered.length > 0 && !failure));
    const stoppedBy = wasCutShort || stopper.by === 'signal' ? stopper.by : undefined;
    const result = { seen, receipts, undelivered, stoppedBy };
    onEnd?.(result);
    onEvent?.({ type: 'settled', seen, stopped: stoppedBy !== undefined, ...(stoppedBy && { stoppedBy }) });
    const sourceFailure = typeof end === 'object' ? end : undefined;
    const other = sourceFailure ?? stopper.failure;
    if (failure) subscriber.error(errorOf(failure, sourceFailure, result));
    else if (other) subscriber.error(other.error);
    else subscriber.complete();
  }
}
