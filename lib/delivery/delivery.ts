import { defer, finalize, noop, Subject, Subscription, takeUntil, tap, timer } from 'rxjs';
import type { Observable, SchedulerLike, Subscriber } from 'rxjs';
import type { Message, Origins, Receipt, StoppedBy, Transport, Update } from '../model/index.js';
import { aborts, hasAborted } from '../support/aborts.js';
import type { ReplyListeners } from '../support/replyListeners.js';
import { errorOf, thrown } from './breakdown.js';
import type { WriteLinks } from './buttons.js';
import { Caller } from './calls/caller.js';
import { Lane } from './calls/lane.js';
import type { DeliveryHooks } from './hooks.js';
import { Meanwhile } from './meanwhile.js';
import type { DeliverSettings } from './options.js';
import { Outbox } from './outbox.js';
import { Fallback } from './previews/fallback.js';
import { previewsFor } from './previews/kinds.js';
import { Seat } from './seat.js';

/** How long the call in flight may still take once a reply is left, and a cancelled reply with its clean-up. */
const GRACE_MS = 3000;
const DEADLINE_MS = 5000;
/** A reply looks for itself whether the floor is free: on a serverless platform, one request cannot wake another. */
const ASK_FLOOR_EVERY_MS = 50;

type SourceEnd = { readonly error: unknown } | 'complete';

/** The delivery of one reply, from its turn in the conversation to its end: which call comes next. */
export class Delivery {
  private phase: 'queued' | 'running' | 'cleaning' | 'settled' = 'queued';
  private sourceEnd: SourceEnd | undefined;
  private isCancelled = false;
  /** The first stop that came. */
  private firstStop: StoppedBy | undefined;
  private cancelFailure: { readonly error: unknown } | undefined;
  /** The messages that the source emitted during the `onHalt` hook. */
  private readonly flushed: Message[] = [];
  /** The last message that has waited a tick to see whether the source ends with it. */
  private yielded: Message | undefined;

  /** Tells a call that is waiting for its turn, and can be spared, to give way. */
  private readonly interruptions = new Subject<void>();
  private readonly arrivals = new Subject<void>();
  /** The timers and listeners that last until the reply has settled. */
  private readonly watches = new Subscription();
  private readonly caller: Caller;
  private readonly preview: Fallback;
  private readonly meanwhile: Meanwhile;
  private readonly outbox: Outbox;
  private readonly seat: Seat | undefined;
  private readonly lane = new Lane(
    () => this.nextJob(),
    (cause) => (this.outbox.breakdown ??= thrown(cause)),
  );

  constructor(
    transport: Transport,
    origins: Origins,
    writeLinks: WriteLinks,
    settings: DeliverSettings,
    listeners: ReplyListeners,
    scheduler: SchedulerLike,
    private readonly hooks: DeliveryHooks,
    private readonly subscriber: Subscriber<Receipt>,
  ) {
    const { conversation } = transport;
    this.seat =
      conversation === undefined ? undefined : new Seat(conversation, scheduler, () => this.cancel('interrupt'));
    this.caller = new Caller(transport, origins, settings, listeners, scheduler, this.interruptions, this.seat);
    this.preview = new Fallback(this.caller, previewsFor(this.caller));
    this.meanwhile = new Meanwhile(this.caller, this.preview);
    this.outbox = new Outbox(this.caller, this.preview, writeLinks, (receipt) => this.hand(receipt));
  }

  start(source: Observable<Update>): void {
    const { seat, caller } = this;
    const { cancel, signal, overlap } = caller.settings;
    if (cancel) {
      const next = (): void => this.cancel('cancel');
      const error = (cause: unknown): void => {
        this.cancelFailure = { error: cause };
        next();
      };
      this.watches.add(aborts(cancel).subscribe({ next, error }));
    }
    if (this.phase !== 'queued') return;
    if (overlap === 'interrupt') seat?.interruptEarlier();
    if (overlap === 'allow') seat?.hurryStopped();
    const mustWait = seat && (overlap !== 'allow' || seat.followsStop);
    if (signal) {
      const next = (): void => {
        if (mustWait && this.phase === 'queued') this.halt('signal');
        else if (!this.sourceEnd) this.firstStop ??= 'signal';
      };
      // Its error is for `streamReply` to report, and arrives here as the source's.
      this.watches.add(aborts(signal).subscribe({ next, error: noop }));
    }
    if (mustWait) this.openInTurn(source, seat, caller.clock.now());
    else this.open(source);
  }

  /** Stops the source, and makes no more calls but those that clean up. */
  leave(by: StoppedBy = 'cancel'): void {
    if (this.phase === 'settled') return;
    this.seat?.markStopping();
    this.halt(by);
  }

  private halt(by: StoppedBy): void {
    const { brake } = this.caller;
    if (brake.is('halted')) return;
    this.firstStop ??= by;
    // Without its answer nothing could close what this call opens, so only a deadline gives it up.
    const mayCut = (): boolean => this.isCancelled || this.preview.current?.presence !== 'opening';
    this.after(GRACE_MS, () => mayCut() && brake.moveTo('cut'));
    brake.moveTo('halted');
    this.wake(true);
  }

  /** Leaves, and settles by a deadline. */
  private cancel(by: StoppedBy): void {
    if (this.phase === 'settled' || this.isCancelled) return;
    this.isCancelled = true;
    this.after(DEADLINE_MS, () => this.caller.brake.moveTo('over'));
    this.leave(by);
  }

  private openInTurn(source: Observable<Update>, seat: Seat, since: number): void {
    const { clock, settings, listeners } = this.caller;
    const allEarlier = settings.overlap !== 'allow';
    // A timer comes after every promise that is due, so code that awaits an earlier reply has heard of its end.
    seat.whenTurn(allEarlier, () =>
      this.after(0, () => {
        if (!seat.hasTurn(allEarlier)) return this.openInTurn(source, seat, since);
        listeners.onEvent?.({ type: 'wait', cause: 'overlap', ms: clock.now() - since });
        this.open(source);
      }),
    );
  }

  private after(ms: number, work: () => unknown): void {
    if (this.phase !== 'settled') this.watches.add(this.caller.scheduler.schedule(() => void work(), ms));
  }

  private open(source: Observable<Update>): void {
    if (this.phase !== 'queued') return;
    this.phase = 'running';
    this.meanwhile.hear();
    const { settings, transport } = this.caller;
    if (settings.replace.length > 0 && !transport.editing)
      this.caller.absorb('not-replaced', 'This chat has no edits.');
    const halt = this.caller.brake.at('halted').pipe(tap(() => this.hooks.onHalt?.()));
    source.pipe(takeUntil(halt)).subscribe({
      next: (update) => this.push(update),
      error: (error: unknown) => this.end({ error }),
      complete: () => this.end('complete'),
    });
    this.lane.resume();
  }

  private push(update: Update): void {
    const isMessage = update.type === 'message';
    if (this.caller.brake.is('halted')) {
      if (isMessage) this.flushed.push(update);
      return;
    }
    if (isMessage) this.outbox.waiting.push(update);
    this.meanwhile.hear(isMessage ? undefined : update);
    // A draft is read only when its call's turn comes, so a newer one keeps that place in the queue.
    this.wake(isMessage || this.meanwhile.isShowingTyping);
  }

  /** The source has ended. That is passed on once everything has been delivered. */
  private end(how: SourceEnd): void {
    // A source that has the same signal may hear of it first, and fail with its reason.
    if (hasAborted(this.caller.settings.cancel)) return this.cancel('cancel');
    if (this.caller.brake.is('halted')) return;
    if (hasAborted(this.caller.settings.signal)) this.firstStop ??= 'signal';
    this.sourceEnd = how;
    this.outbox.source = how === 'complete' ? how : 'failed';
    this.wake(true);
  }

  private wake(interrupt: boolean): void {
    if (interrupt) this.interruptions.next();
    this.arrivals.next();
    this.lane.resume();
  }

  private nextJob(): Observable<unknown> | undefined {
    if (this.phase === 'cleaning' || this.phase === 'settled') return undefined;
    const { caller, outbox } = this;
    if (caller.wasStopped && !caller.brake.is('halted')) this.stop();
    if (caller.brake.is('halted')) return this.cleanUp();
    const message = outbox.next();
    if (message) return this.send(message);
    if (this.sourceEnd) return outbox.sendButtons() ?? this.cleanUp();

    this.seat?.yieldFloor();
    // After a breakdown the source is only read to its end, so that the error can hold the rest of the reply.
    if (outbox.breakdown) return undefined;
    if (!outbox.mayPreview) this.meanwhile.dropDraft();
    const next = this.meanwhile.next(outbox.quotes, () => outbox.waiting.length > 0);
    return typeof next === 'number' ? this.idle(next) : next;
  }

  private send(message: Message): Observable<unknown> | undefined {
    const { outbox } = this;
    if (outbox.mayBeLast && this.yielded !== message) {
      // A source mostly completes in the same tick as its last message, whose send can then carry the buttons.
      this.yielded = message;
      return timer(0, this.caller.scheduler).pipe(takeUntil(this.arrivals));
    }
    return outbox.mayGo(message) ? outbox.send(message) : this.idle(ASK_FLOOR_EVERY_MS);
  }

  private idle(ms: number): Observable<unknown> | undefined {
    return ms < Infinity ? this.caller.clock.after(ms).pipe(takeUntil(this.arrivals)) : undefined;
  }

  private hand(receipt: Receipt): void {
    this.meanwhile.afterMessage();
    this.subscriber.next(receipt);
  }

  private stop(): void {
    this.sourceEnd = undefined;
    this.firstStop ??= 'reader';
    this.caller.brake.moveTo('halted');
    this.caller.absorb('stopped', 'The reader pressed the stop button.');
  }

  private cleanUp(): Observable<unknown> {
    this.phase = 'cleaning';
    this.seat?.yieldFloor();
    const isAllSent = this.outbox.waiting.length === 0;
    // A status has replaced whatever the preview shows, even if it was never shown itself.
    const isOutdated = isAllSent && this.meanwhile.draft?.status === true;
    const isWhole = isAllSent && this.sourceEnd === 'complete';
    return defer(() => this.preview.close({ isOutdated, isWhole })).pipe(finalize(() => this.settle()));
  }

  private settle(): void {
    const { caller, outbox, sourceEnd, subscriber } = this;
    const { breakdown, receipts, waiting } = outbox;
    this.phase = 'settled';
    this.watches.unsubscribe();
    caller.turns.release();
    this.seat?.leave();

    const { onEvent } = caller.listeners;
    const { onEnd } = this.hooks;
    const seen = onEvent || onEnd || breakdown ? outbox.seen() : '';
    const wasCutShort = caller.brake.is('halted') && (!sourceEnd || (waiting.length > 0 && !breakdown));
    const stoppedBy = wasCutShort || this.firstStop === 'signal' ? this.firstStop : undefined;
    const result = { seen, receipts, undelivered: [...waiting, ...this.flushed], stoppedBy };
    onEnd?.(result);
    onEvent?.({ type: 'settled', seen, stopped: stoppedBy !== undefined, ...(stoppedBy && { stoppedBy }) });
    const sourceFailure = typeof sourceEnd === 'object' ? sourceEnd : undefined;
    const failure = sourceFailure ?? this.cancelFailure;
    if (breakdown) subscriber.error(errorOf(breakdown, sourceFailure, result));
    else if (failure) subscriber.error(failure.error);
    else subscriber.complete();
  }
}
