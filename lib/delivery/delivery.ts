import * as E from 'fp-ts/lib/Either.js';
import { defer, finalize, Subject, takeUntil, tap, timer } from 'rxjs';
import type { Observable, SchedulerLike, Subscriber } from 'rxjs';
import { ChannelError } from '../model/index.js';
import type { Draft, Message, OriginOf, Receipt, Transport, Update } from '../model/index.js';
import { messageOf, withoutSecrets } from '../support/redact.js';
import { Caller } from './calls/caller.js';
import { Lane } from './calls/lane.js';
import type { Outcome, Setback } from './calls/outcome.js';
import { DeliveryError } from './deliveryError.js';
import type { DeliverSettings } from './options.js';
import { Fallback } from './previews/fallback.js';
import { previewsFor } from './previews/kinds.js';
import { Typing } from './typing.js';

const NEXT_TRY_MS = { again: 0, soon: 2000, done: Infinity };

/** The delivery of one reply: what is waiting, and which call comes next. */
export class Delivery {
  private readonly waiting: Message[] = [];
  private readonly receipts: Receipt[] = [];
  /** The newest draft of the message after those waiting, and when to show it. */
  private draft: Draft | undefined;
  private draftDueAt = Infinity;
  /** How the source ended, once it has. */
  private sourceEnd: { readonly error: unknown } | 'complete' | undefined;
  private failure: Pick<Setback, 'reason' | 'cause'> | undefined;
  private phase: 'running' | 'closing' | 'cleaning' = 'running';
  private isShowingTyping = false;

  /** Tells a call that is waiting for its turn, and can be spared, to give way. */
  private readonly interruptions = new Subject<void>();
  private readonly arrivals = new Subject<void>();
  private readonly caller: Caller;
  private readonly preview: Fallback;
  private readonly typing: Typing;
  private readonly lane = new Lane(
    () => this.nextJob(),
    (cause) =>
      (this.failure ??= { reason: `Delivery was broken off: ${messageOf(cause)}`, cause: withoutSecrets(cause) }),
  );

  constructor(
    private readonly transport: Transport,
    private readonly originOf: OriginOf,
    private readonly settings: DeliverSettings,
    private readonly scheduler: SchedulerLike,
    private readonly subscriber: Subscriber<Receipt>,
    private readonly leaveSource: () => void,
  ) {
    this.caller = new Caller(transport, originOf, settings.budget, scheduler, settings.onNote, this.interruptions);
    this.preview = new Fallback(this.caller, previewsFor(this.caller));
    this.typing = new Typing(this.caller, settings.typing);
  }

  start(): void {
    this.lane.resume();
  }

  push(update: Update): void {
    const isMessage = update.type === 'message';
    if (isMessage) this.waiting.push(update);
    this.draft = isMessage ? undefined : update;
    this.draftDueAt = isMessage ? Infinity : -Infinity;
    // A draft is read only when its call's turn comes, so a newer one keeps that place in the queue.
    this.wake(isMessage || this.isShowingTyping);
  }

  /** The source has ended. That is passed on once everything has been delivered. */
  end(how: { readonly error: unknown } | 'complete'): void {
    this.sourceEnd ??= how;
    this.wake(true);
  }

  /** Makes no more calls but those that clean up. */
  cancel(): void {
    if (this.phase !== 'running') return;
    this.phase = 'closing';
    if (this.preview.current?.presence !== 'opening') this.lane.abandon();
  }

  private wake(interrupt: boolean): void {
    if (interrupt) this.interruptions.next();
    this.arrivals.next();
    this.lane.resume();
  }

  private nextJob(): Observable<unknown> | undefined {
    if (this.phase === 'cleaning') return undefined;
    if (this.phase === 'running' && this.caller.wasStopped) this.stop();
    const [message] = this.waiting;
    if (this.phase === 'closing' || (this.sourceEnd && (this.failure || !message))) return this.cleanUp();
    // After a failure the source is only read to its end, so that the error can hold the rest of the reply.
    if (this.failure) return undefined;
    if (message) return this.finish(message);

    const now = this.scheduler.now();
    if (this.draft && this.draftDueAt <= now) return this.showDraft(this.draft);
    const presence = this.preview.current?.presence;
    const typingDueAt = presence === 'posted' || presence === 'floating' ? Infinity : this.typing.dueAt;
    if (typingDueAt <= now) return this.showTyping();
    const dueAt = Math.min(this.draftDueAt, typingDueAt);
    return dueAt < Infinity ? timer(dueAt - now, this.scheduler).pipe(takeUntil(this.arrivals)) : undefined;
  }

  /** Whether the next message quotes the one that is being answered. */
  private get quotes(): boolean {
    const { replyToMode } = this.settings;
    return replyToMode === 'all' || (replyToMode === 'first' && this.receipts.length === 0);
  }

  private showDraft(draft: Draft): Observable<unknown> {
    const planRefresh = (): void =>
      void (this.draftDueAt = this.scheduler.now() + (this.preview.current?.refreshMs ?? Infinity));
    const newest = (): Draft => {
      if (this.waiting.length > 0) return draft;
      planRefresh();
      return this.draft ?? draft;
    };
    planRefresh();
    return defer(() => this.preview.show(newest, this.quotes)).pipe(
      tap((verdict) => {
        if (this.draft) this.draftDueAt = Math.min(this.draftDueAt, this.scheduler.now() + NEXT_TRY_MS[verdict]);
      }),
    );
  }

  private showTyping(): Observable<unknown> {
    this.isShowingTyping = true;
    return defer(() => this.typing.show()).pipe(finalize(() => (this.isShowingTyping = false)));
  }

  private finish(message: Message): Observable<unknown> {
    return defer(() => this.preview.finish(message, this.quotes)).pipe(tap((sent) => this.settle(message, sent)));
  }

  private settle(message: Message, outcome: Outcome<Receipt>): void {
    if (E.isRight(outcome)) {
      this.waiting.shift();
      this.receipts.push(outcome.right);
      this.typing.afterMessage();
      if (outcome.right.maybeRepeated) {
        this.caller.note('maybe-repeated', 'The chat may also show an earlier copy or preview of a message.');
      }
      return this.subscriber.next(outcome.right);
    }
    if (outcome.left.kind === 'stopped') return;
    const smaller = outcome.left.kind === 'tooLong' ? this.originOf(message).smaller() : [];
    if (smaller.length === 0) {
      const reason = `The reply could not be delivered to ${this.transport.channel.id}: ${outcome.left.reason}`;
      this.failure = { reason, cause: outcome.left.cause };
      return;
    }
    this.waiting.splice(0, 1, ...smaller);
    this.caller.onNote({
      code: 'sent-smaller',
      key: 'textChunkLimit',
      message: 'A message was refused as too long, so it goes in parts.',
    });
  }

  private stop(): void {
    this.phase = 'closing';
    this.sourceEnd = 'complete';
    this.leaveSource();
    this.caller.note('stopped', 'The reader stopped the reply.');
  }

  private cleanUp(): Observable<unknown> {
    this.phase = 'cleaning';
    // A status has replaced whatever the preview shows, even if it was never shown itself.
    const isOutdated = this.draft?.status === true && this.waiting.length === 0;
    return defer(() => this.preview.close(isOutdated)).pipe(finalize(() => this.conclude()));
  }

  private conclude(): void {
    const { failure, sourceEnd, subscriber } = this;
    const sourceFailure = typeof sourceEnd === 'object' ? sourceEnd : undefined;
    if (!failure) return sourceFailure ? subscriber.error(sourceFailure.error) : subscriber.complete();
    const { cause } = failure;
    const blame = sourceFailure?.error instanceof ChannelError ? '' : 'Its source also failed: ';
    const also = sourceFailure ? ` ${blame}${messageOf(sourceFailure.error)}` : '';
    subscriber.error(
      new DeliveryError(failure.reason + also, this.receipts, this.waiting, cause === undefined ? {} : { cause }),
    );
  }
}
