import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defaultIfEmpty, defer, of, tap } from 'rxjs';
import type { Observable, ObservableInput, SchedulerLike } from 'rxjs';
import type { AbsorbedCode, CallName, EventDetails, Markup, ToolUse, Transport } from '../../model/index.js';
import type { ReplyListeners } from '../../support/replyListeners.js';
import { Mention } from '../mention.js';
import { noteOf } from '../notes.js';
import type { DeliverSettings } from '../options.js';
import { SteadyClock } from '../budget/clock.js';
import { StopState, type StopStage } from '../stopState.js';
import type { Turn } from '../turn.js';
import { checkCall } from './checks.js';
import { NONCE_LIFE_MS } from './nonce.js';
import { failureOf, HALTED, warnOfCopies, RATE_USED_UP, type CallFailure, type Outcome } from './outcome.js';
import { Pacer } from './pacer.js';
import { FOR_MESSAGES, SHORTEST_WAIT_MS, timeoutOf } from './retryPolicy.js';
import { firstAnswer, withSlot } from './steps.js';

/** The last outcome of a call that was tried until it worked or could not. */
export interface Tried<T> {
  readonly outcome: Outcome<T>;
  /** When the first try that went unanswered was started. That try may still have had its effect. */
  readonly unansweredAt: number | undefined;
}

type Request<T> = () => ObservableInput<T>;

/**
 * Makes one reply's calls: within the budget, with a time-out, and with each error turned into an outcome. It also holds
 * what every part of that reply's delivery shares.
 */
export class Caller {
  /** Whether any call has found that the reader pressed the platform's stop button. */
  readerHasStopped = false;
  /** The tools of the newest status, even if that was never shown. */
  tools: readonly ToolUse[] = [];
  readonly stop = new StopState();
  readonly clock: SteadyClock;
  readonly pacer: Pacer;
  readonly mention: Mention;
  private leftForCleanUp: Observable<unknown>[] | undefined;

  constructor(
    readonly transport: Transport,
    readonly markup: Markup,
    readonly settings: DeliverSettings,
    readonly listeners: ReplyListeners,
    readonly scheduler: SchedulerLike,
    /** Emits when the reply has something better to do than an optional call. */
    private readonly interruptions: Observable<unknown>,
    readonly turn: Turn | undefined,
  ) {
    this.clock = new SteadyClock(scheduler);
    this.pacer = new Pacer(transport, settings.budget, listeners, this.clock, scheduler);
    this.mention = new Mention(transport.mention);
  }

  /**
   * Makes a call that the reply can do without, such as typing or a draft. It is tried once, no sooner than `waitMs`. If
   * it is interrupted before it has a slot, it completes without a value. `later` names a call that must then follow,
   * such as the last edit of a preview, and whose rates it uses too.
   */
  optional<T>(name: CallName, call: Request<T>, later?: CallName, waitMs = 0): Observable<Outcome<T | undefined>> {
    const run = (): Observable<Outcome<T | undefined>> =>
      this.run(name, call, timeoutOf(this.transport, name), 'callGivenUp', 1);
    return defer(() => withSlot(this.pacer.optional(name, later, waitMs), this.interruptions, run));
  }

  /** Makes a call that the reply needs, and tries again for as long as `policy` allows. */
  required<T>(name: CallName, call: Request<T>, policy = FOR_MESSAGES): Observable<Tried<T | undefined>> {
    const { stop, clock } = this;
    const startsUntil = policy.isCleanUp ? 'cleanUpGivenUp' : 'halted';
    const awaitedUntil = policy.isCleanUp ? 'cleanUpGivenUp' : 'callGivenUp';
    const limit = timeoutOf(this.transport) + (policy.extraMs ?? 0);
    let failures = 0;
    let waits = 0;
    let startedAt = 0;
    let unansweredAt: number | undefined;
    let possibleCopies = 0;

    const run = (hasSlot: boolean): Observable<Outcome<T | undefined>> => {
      startedAt = clock.now();
      return hasSlot ? this.run(name, call, limit, awaitedUntil, failures + waits + 1) : of(RATE_USED_UP);
    };
    const slotAfter = (waitMs: number): Observable<boolean> =>
      defer(() => this.pacer.required(name, waitMs, policy.skipIfSlow));
    const slotForRetry = (failure: CallFailure): Observable<boolean> | undefined => {
      if (failure.skipped) return undefined;
      if (failure.kind === 'wait')
        return ++waits <= policy.waits && failure.ms <= policy.longestWaitMs ? slotAfter(failure.ms) : undefined;
      const mayRetry = failure.kind === 'retry' || (failure.kind === 'unsure' && policy.repeatable);
      const ms = policy.backOffMs[failures++];
      if (!mayRetry || ms === undefined) return undefined;
      if (!stop.hasReached(startsUntil))
        this.tell({ type: 'wait', cause: 'back-off', call: name, ms, reason: failure.reason });
      return clock.after(ms).pipe(concatMap(() => slotAfter(0)));
    };
    const attempt = (slot: Observable<boolean>): Observable<Tried<T | undefined>> =>
      defer(() => withSlot(slot, stop.when(startsUntil), run)).pipe(
        defaultIfEmpty(HALTED),
        concatMap((outcome) => {
          if (E.isRight(outcome)) return of({ outcome, unansweredAt });
          if (outcome.left.kind === 'unsure') {
            if (unansweredAt === undefined || !this.remembersNonce(unansweredAt)) possibleCopies += 1;
            unansweredAt ??= startedAt;
          }
          const next = slotForRetry(outcome.left);
          if (next) return attempt(next);
          if (possibleCopies > 0 && (name === 'send' || name === 'upload')) {
            this.absorb('unconfirmed', warnOfCopies(possibleCopies));
            return of({ outcome: E.left({ ...outcome.left, possibleCopies }), unansweredAt });
          }
          if (unansweredAt !== undefined && stop.isHalted)
            this.absorb('unconfirmed', `The ${name} call had no answer.`);
          return of({ outcome, unansweredAt });
        }),
      );
    return attempt(slotAfter(0));
  }

  /** Reports an event, and its note if it has one. An event of every call goes to `onEvent?.()` instead, to cost nothing. */
  tell(event: EventDetails): void {
    this.listeners.onEvent?.(event);
    const note = noteOf(event);
    if (note) this.listeners.onNote(note);
  }

  /** Reports a failure that does not fail the reply. */
  absorb(code: AbsorbedCode, reason: string): void {
    this.tell({ type: 'absorbed', code, reason });
  }

  /** Leaves a call for the reply's clean-up, so that no message waits for it. */
  leaveForCleanUp(call: () => Observable<unknown>): void {
    (this.leftForCleanUp ??= []).push(defer(call));
  }

  cleanUpCalls(): Observable<unknown> {
    return defer(() => concat(...(this.leftForCleanUp ?? [])));
  }

  /** Whether an unanswered send that started at this time can be repeated now without making a second message. */
  remembersNonce(unansweredAt: number): boolean {
    const { idempotent } = this.transport;
    if (!idempotent) return false;
    return this.clock.now() - unansweredAt <= (idempotent === true ? NONCE_LIFE_MS : idempotent.forMs);
  }

  /** A call has made a new message in the chat. */
  noteNewMessage(): void {
    this.turn?.sendQueue.noteMessage(this.turn);
  }

  private run<T>(
    name: CallName,
    call: Request<T>,
    limit: number,
    awaitedUntil: StopStage,
    attempt: number,
  ): Observable<Outcome<T | undefined>> {
    const { onEvent } = this.listeners;
    const since = onEvent ? this.clock.now() : 0;
    const ofError = (error: unknown): Outcome<undefined> => this.outcomeOf(error, name);
    return firstAnswer(
      () => checkCall(name, call()),
      ofError,
      limit,
      this.scheduler,
      this.stop.when(awaitedUntil),
    ).pipe(
      tap((result) => {
        const failure = E.isLeft(result) ? result.left : undefined;
        const outcome = !failure || failure.kind === 'unchanged' ? 'ok' : failure.kind;
        onEvent?.({ type: 'call', call: name, outcome, ms: this.clock.now() - since, attempt });
        if (failure?.kind === 'wait') this.pause(name, failure);
        if (!failure && (name === 'send' || name === 'startStream' || name === 'upload')) this.noteNewMessage();
      }),
    );
  }

  private outcomeOf(error: unknown, name: CallName): Outcome<undefined> {
    const failure = failureOf(error, this.transport, name);
    if (failure.kind === 'unchanged') return E.right(undefined);
    this.readerHasStopped ||= failure.kind === 'stopped';
    return E.left(failure.kind === 'wait' ? { ...failure, ms: Math.max(SHORTEST_WAIT_MS, failure.ms || 0) } : failure);
  }

  private pause(call: CallName, { ms, keys }: Extract<CallFailure, { kind: 'wait' }>): void {
    this.pacer.pause(call, Math.min(ms, FOR_MESSAGES.longestWaitMs), keys);
    this.tell({ type: 'wait', cause: 'rate-limit', call, ms });
  }
}
