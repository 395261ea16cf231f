import * as E from 'fp-ts/lib/Either.js';
import { catchError, concat, concatMap, defaultIfEmpty, defer, of, tap } from 'rxjs';
import type { Observable, ObservableInput, SchedulerLike } from 'rxjs';
import type {
  AbsorbedEvent,
  Button,
  CallName,
  EventDetails,
  Message,
  Note,
  Origins,
  Transport,
} from '../../model/index.js';
import type { ReplyListeners } from '../../support/replyListeners.js';
import { Brake, type BrakeStage } from '../brake.js';
import type { BudgetUser } from '../budget/budget.js';
import { ReplyClock } from '../replyClock.js';
import { Mention } from '../mention.js';
import { noteOf } from '../notes.js';
import type { DeliverSettings } from '../options.js';
import type { Seat } from '../seat.js';
import { checkCall } from './checks.js';
import { NONCE_LIFE_MS } from './nonce.js';
import { GAVE_WAY, HALTED, setbackOf, type Outcome, type Setback } from './outcome.js';
import { FOR_MESSAGES, SHORTEST_WAIT_MS, timeoutOf } from './persistence.js';
import { firstAnswer, duringTurn } from './steps.js';
import { Turns } from './turns.js';

/** The last outcome of a call that was tried until it worked or could not. */
export interface Tried<T> {
  readonly outcome: Outcome<T>;
  /** When a try first failed that may have had an effect nobody heard of. */
  readonly doubtedAt: number | undefined;
}

/** What the send of a reply's last message can take along. */
export interface Cargo {
  buttonsFor(message: Message): readonly Button[] | undefined;
  onCarried(): void;
}

type Request<T> = () => ObservableInput<T>;

/** Makes one reply's calls: within the budget, with a time-out, and with each error turned into an outcome. */
export class Caller implements BudgetUser {
  /** Whether any call has found that the reader pressed the platform's stop button. */
  wasStopped = false;
  readonly brake = new Brake();
  readonly turns = new Turns(this);
  readonly clock: ReplyClock;
  readonly mention: Mention;
  readonly origins: Origins;
  cargo: Cargo | undefined;
  private chores: Observable<unknown>[] | undefined;

  constructor(
    readonly transport: Transport,
    origins: Origins,
    readonly settings: DeliverSettings,
    readonly listeners: ReplyListeners,
    readonly scheduler: SchedulerLike,
    /** Emits when the reply has something better to do than a call that can be spared. */
    private readonly interruptions: Observable<unknown>,
    readonly seat: Seat | undefined,
  ) {
    this.clock = new ReplyClock(scheduler);
    this.mention = new Mention(transport.mention, origins);
    this.origins = transport.mention ? this.mention : origins;
  }

  get onNote(): (note: Note) => void {
    return this.listeners.onNote;
  }

  /**
   * Makes a call that can be spared, once, no sooner than `waitMs`. If it is interrupted before its turn, it completes
   * without a value. `later` is a call that this one commits the reply to, and whose rate it also draws on.
   */
  offer<T>(name: CallName, call: Request<T>, later?: CallName, waitMs = 0): Observable<Outcome<T | undefined>> {
    const run = (): Observable<Outcome<T | undefined>> =>
      this.run(name, call, timeoutOf(this.transport, name), 'cut', 1);
    return defer(() => duringTurn(this.turns.spare(name, later, waitMs), this.interruptions, run));
  }

  /** Makes a call that matters, and tries again for as long as `persistence` allows. */
  insist<T>(name: CallName, call: Request<T>, persistence = FOR_MESSAGES): Observable<Tried<T | undefined>> {
    const { brake, clock } = this;
    const [lastStart, lastAnswer] = persistence.isCleanUp ? (['over', 'over'] as const) : (['halted', 'cut'] as const);
    const limit = timeoutOf(this.transport) + (persistence.extraMs ?? 0);
    let failures = 0;
    let waits = 0;
    let doubtedAt: number | undefined;

    const run = (isTurn: boolean): Observable<Outcome<T | undefined>> =>
      isTurn ? this.run(name, call, limit, lastAnswer, failures + waits + 1) : of(GAVE_WAY);
    const turnAfter = (waitMs: number): Observable<boolean> =>
      defer(() => this.turns.urgent(name, waitMs, persistence.givesWay));
    const nextTurn = (failure: Setback): Observable<boolean> | undefined => {
      if (failure.skipped) return undefined;
      if (failure.kind === 'wait') {
        return ++waits <= persistence.waits && failure.ms <= persistence.longestWaitMs
          ? turnAfter(failure.ms)
          : undefined;
      }
      const mayRetry = failure.kind === 'retry' || (failure.kind === 'unsure' && persistence.repeatable);
      const ms = persistence.backOffMs[failures++];
      if (!mayRetry || ms === undefined) return undefined;
      if (!brake.is(lastStart)) this.tell({ type: 'wait', cause: 'back-off', call: name, ms, reason: failure.reason });
      return clock.after(ms).pipe(concatMap(() => turnAfter(0)));
    };
    const attempt = (turn: Observable<boolean>): Observable<Tried<T | undefined>> =>
      defer(() => duringTurn(turn, brake.at(lastStart), run)).pipe(
        defaultIfEmpty(HALTED),
        concatMap((outcome) => {
          if (E.isRight(outcome)) return of({ outcome, doubtedAt });
          if (outcome.left.kind === 'unsure') doubtedAt ??= clock.now();
          const next = nextTurn(outcome.left);
          if (next) return attempt(next);
          if (doubtedAt !== undefined && brake.is('halted'))
            this.absorb('unconfirmed', `The ${name} call had no answer.`);
          return of({ outcome, doubtedAt });
        }),
      );
    return attempt(turnAfter(0));
  }

  /** Tells of an event that is rare enough to be built whether or not anyone listens. */
  tell(event: EventDetails): void {
    this.listeners.onEvent?.(event);
    const note = noteOf(event);
    if (note) this.listeners.onNote(note);
  }

  absorb(code: AbsorbedEvent['code'], reason: string): void {
    this.tell({ type: 'absorbed', code, reason });
  }

  /** Leaves a call for the reply's clean-up, so that no message waits for it. */
  putOff(chore: () => Observable<unknown>): void {
    (this.chores ??= []).push(defer(chore));
  }

  doChores(): Observable<unknown> {
    return defer(() => concat(...(this.chores ?? [])));
  }

  /** Whether a send that has been in doubt since this time could be repeated just now without making a second message. */
  remembersNonce(doubtedAt: number): boolean {
    return this.transport.idempotent === true && this.clock.now() - doubtedAt <= NONCE_LIFE_MS;
  }

  private run<T>(
    name: CallName,
    call: Request<T>,
    limit: number,
    lastAnswer: BrakeStage,
    attempt: number,
  ): Observable<Outcome<T | undefined>> {
    const { onEvent } = this.listeners;
    const since = onEvent ? this.clock.now() : 0;
    return firstAnswer(() => checkCall(name, call()), limit, this.scheduler, this.brake.at(lastAnswer)).pipe(
      catchError((error: unknown) => of(this.outcomeOf(error, name))),
      tap((result) => {
        const failure = E.isLeft(result) ? result.left : undefined;
        const outcome = !failure || failure.kind === 'unchanged' ? 'ok' : failure.kind;
        onEvent?.({ type: 'call', call: name, outcome, ms: this.clock.now() - since, attempt });
        if (failure?.kind === 'wait') this.pause(name, failure);
        if (!failure && (name === 'send' || name === 'startStream' || name === 'upload')) this.seat?.spoke();
      }),
    );
  }

  private outcomeOf(error: unknown, name: CallName): Outcome<undefined> {
    const failure = setbackOf(error, this.transport, name);
    if (failure.kind === 'unchanged') return E.right(undefined);
    this.wasStopped ||= failure.kind === 'stopped';
    return E.left(failure.kind === 'wait' ? { ...failure, ms: Math.max(SHORTEST_WAIT_MS, failure.ms || 0) } : failure);
  }

  private pause(call: CallName, { ms, keys }: Extract<Setback, { kind: 'wait' }>): void {
    const paused = keys ?? this.turns.ratesOf(call).map(({ key }) => key);
    this.settings.budget.pause(paused, Math.min(ms, FOR_MESSAGES.longestWaitMs), this);
    this.tell({ type: 'wait', cause: 'rate-limit', call, ms });
  }
}
