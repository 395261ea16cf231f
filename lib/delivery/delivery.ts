import { defer, finalize, Subject, Subscription, takeUntil, timer } from 'rxjs';
import type { Observable, SchedulerLike, Subscriber } from 'rxjs';
import type { Message, Origins, Receipt, Transport, Update } from '../model/index.js';
import { aborts } from '../support/aborts.js';
import { errorOf, thrown } from './breakdown.js';
import type { WriteLinks } from './buttons.js';
import { Caller } from './calls/caller.js';
import { Lane } from './calls/lane.js';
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
    scheduler: SchedulerLike,
    private readonly subscriber: Subscriber<Receipt>,
  ) {
    const { conversation } = transport;
    this.seat = conversation === undefined ? undefined : new Seat(conversation, scheduler, this);
    this.caller = new Caller(transport, origins, settings, scheduler, this.interruptions, this.seat);
    this.preview = new Fallback(this.caller, previewsFor(this.caller));
    this.meanwhile = new Meanwhile(this.caller, this.preview);
    this.outbox = new Outbox(this.caller, this.preview, writeLinks, (receipt) => this.hand(receipt));
  }

  start(source: Observable<Update>): void {
    const { seat, caller } = this;
    const { cancel, overlap, onEvent } = caller.settings;
    if (cancel?.aborted) this.cancel();
    if (this.phase !== 'queued') return;
    if (cancel) this.watches.add(aborts(cancel).subscribe(() => this.cancel()));
    if (!seat || overlap === 'allow') return this.open(source);

    const since = caller.clock.now();
    if (overlap === 'interrupt') seat.cancelEarlier();
    // A timer comes after every promise that is due, so code that awaits an earlier reply has heard of its end.
    seat.whenFirst(() =>
      this.after(0, () => {
        onEvent?.({ type: 'wait', cause: 'overlap', ms: caller.clock.now() - since });
        this.open(source);
      }),
    );
  }

  /** Stops the source, and makes no more calls but those that clean up. */
  leave(): void {
    const { brake } = this.caller;
    if (this.phase === 'settled' || brake.is('halted')) return;
    // Without its answer nothing could close what this call opens, so only a deadline gives it up.
    const mayCut = (): boolean => this.isCancelled || this.preview.current?.presence !== 'opening';
    this.after(GRACE_MS, () => mayCut() && brake.moveTo('cut'));
    brake.moveTo('halted');
    this.wake(true);
  }

  /** Leaves, and settles by a deadline. */
  cancel(): void {
    if (this.phase === 'settled' || this.isCancelled) return;
    this.isCancelled = true;
    this.after(DEADLINE_MS, () => this.caller.brake.moveTo('over'));
    this.leave();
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
    source.pipe(takeUntil(this.caller.brake.at('halted'))).subscribe({
      next: (update) => this.push(update),
      error: (error: unknown) => this.end({ error }),
      complete: () => this.end('complete'),
    });
    this.lane.resume();
  }

  private push(update: Update): void {
    const isMessage = update.type === 'message';
    if (isMessage) this.outbox.waiting.push(update);
    this.meanwhile.hear(isMessage ? undefined : update);
    // A draft is read only when its call's turn comes, so a newer one keeps that place in the queue.
    this.wake(isMessage || this.meanwhile.isShowingTyping);
  }

  /** The source has ended. That is passed on once everything has been delivered. */
  private end(how: SourceEnd): void {
    // A source that has the same signal may hear of it first, and fail with its reason.
    if (this.caller.settings.cancel?.aborted) return this.cancel();
    if (this.caller.brake.is('halted')) return;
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

    const { onEvent } = caller.settings;
    const seen = onEvent || breakdown ? outbox.seen() : '';
    const stopped = caller.brake.is('halted') && (!sourceEnd || (waiting.length > 0 && !breakdown));
    onEvent?.({ type: 'settled', seen, stopped });
    const sourceFailure = typeof sourceEnd === 'object' ? sourceEnd : undefined;
    if (breakdown) subscriber.error(errorOf(breakdown, sourceFailure, { receipts, waiting, seen }));
    else if (sourceFailure) subscriber.error(sourceFailure.error);
    else subscriber.complete();
  }
}
