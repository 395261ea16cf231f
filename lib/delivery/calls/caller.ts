import * as E from 'fp-ts/lib/Either.js';
import {
  catchError,
  concatMap,
  defaultIfEmpty,
  defer,
  filter,
  map,
  of,
  switchMap,
  take,
  takeUntil,
  timeout,
  timer,
} from 'rxjs';
import type { Observable, ObservableInput, SchedulerLike } from 'rxjs';
import type { CallName, Note, OriginOf, Rate, Transport } from '../../model/index.js';
import type { Budget, BudgetUser } from '../budget/budget.js';
import { checkCall, checkRate } from '../options.js';
import { setbackOf, type Outcome, type Setback } from './outcome.js';
import { FOR_MESSAGES } from './persistence.js';

/** The last outcome of a call that was tried until it worked or could not. */
export interface Tried<T> {
  readonly outcome: Outcome<T>;
  /** When a try first failed that may have had an effect nobody heard of. */
  readonly doubtedAt: number | undefined;
}

const DEFAULT_TIMEOUT_MS = 30_000;
/**
 * A message waits for the call in flight, so those that can be spared get little time. One that makes a message is
 * not among them: without its answer, nothing could finish or remove that message.
 */
const SPARE_TIMEOUTS_MS: Partial<Record<CallName, number>> = {
  typing: 3000,
  draft: 10_000,
  edit: 10_000,
  appendStream: 10_000,
};
/** A wait of zero would turn a platform that keeps refusing into a busy loop. */
const SHORTEST_WAIT_MS = 100;

/** Discord, whose nonces set the pattern, promises only "a few minutes". */
const NONCE_LIFE_MS = 120_000;

export const newNonce = (): string => crypto.randomUUID().replaceAll('-', '').slice(0, 24);

/** Makes one reply's calls: within the budget, with a time-out, and with each error turned into an outcome. */
export class Caller implements BudgetUser {
  /** Whether any call has found that the reader pressed the platform's stop button. */
  wasStopped = false;
  /** Stands in for the rates of a transport that has none, so that a wait still holds up this reply. */
  private ownRates: Rate[] | undefined;

  constructor(
    readonly transport: Transport,
    readonly originOf: OriginOf,
    private readonly budget: Budget,
    readonly scheduler: SchedulerLike,
    readonly onNote: (note: Note) => void,
    /** Emits when the reply has something better to do than a call that can be spared. */
    private readonly interruptions: Observable<unknown>,
  ) {}

  /**
   * Makes a call that can be spared, once. If it is interrupted while it waits for its turn, it completes without a
   * value. `later` is a call that this one commits the reply to, and whose rate it also draws on.
   */
  offer<T>(name: CallName, call: () => ObservableInput<T>, later?: CallName): Observable<Outcome<T | undefined>> {
    return defer(() => {
      let started = false;
      const own = this.ratesOf(name);
      const extra = later ? this.ratesOf(later).filter(({ key }) => own.every((rate) => rate.key !== key)) : [];
      const limit = Math.min(this.timeoutMs, SPARE_TIMEOUTS_MS[name] ?? Infinity);
      return this.budget.acquire([...own, ...extra], false, this).pipe(
        takeUntil(this.interruptions.pipe(filter(() => !started))),
        switchMap(() => {
          started = true;
          return this.run(name, call, limit);
        }),
        take(1),
      );
    });
  }

  /** Makes a call that matters, and tries again for as long as `persistence` allows. */
  insist<T>(
    name: CallName,
    call: () => ObservableInput<T>,
    persistence = FOR_MESSAGES,
  ): Observable<Tried<T | undefined>> {
    const attempt = (failures: number, waits: number, doubtedBefore?: number): Observable<Tried<T | undefined>> =>
      defer(() => this.budget.acquire(this.ratesOf(name), true, this)).pipe(
        switchMap(() => this.run(name, call, this.timeoutMs)),
        take(1),
        concatMap((outcome) => {
          const failure = E.isLeft(outcome) ? outcome.left : undefined;
          const doubtedAt = doubtedBefore ?? (failure?.kind === 'unsure' ? this.scheduler.now() : undefined);
          if (failure?.kind === 'wait' && waits < persistence.waits && failure.ms <= persistence.longestWaitMs) {
            return timer(failure.ms, this.scheduler).pipe(concatMap(() => attempt(failures, waits + 1, doubtedAt)));
          }
          const mayRetry = failure?.kind === 'retry' || (failure?.kind === 'unsure' && persistence.repeatable);
          const pause = persistence.backOffMs[failures];
          if (!mayRetry || pause === undefined) return of({ outcome, doubtedAt });
          this.note('retrying', `The ${name} call failed, and is tried again in ${pause} ms: ${failure.reason}`);
          return timer(pause, this.scheduler).pipe(concatMap(() => attempt(failures + 1, waits, doubtedAt)));
        }),
      );
    return attempt(0, 0);
  }

  note(code: Note['code'], message: string): void {
    this.onNote({ code, message });
  }

  /** Whether a send that has been in doubt since this time could be repeated just now without making a second message. */
  remembersNonce(doubtedAt: number): boolean {
    return this.transport.idempotent === true && this.scheduler.now() - doubtedAt <= NONCE_LIFE_MS;
  }

  private get timeoutMs(): number {
    return this.transport.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  private ratesOf(name: CallName): readonly Rate[] {
    const rates = this.transport.rates?.(name) ?? [];
    rates.forEach(checkRate);
    return rates.length > 0 ? rates : (this.ownRates ??= [{ key: `reply:${newNonce()}`, calls: Infinity, perMs: 0 }]);
  }

  private run<T>(name: CallName, call: () => ObservableInput<T>, limit: number): Observable<Outcome<T | undefined>> {
    const reason = `The platform did not answer within ${limit} ms.`;
    const timedOut: Setback = { kind: 'unsure', reason, timedOut: true };
    return defer(() => checkCall(name, call())).pipe(
      defaultIfEmpty(undefined),
      map((value) => E.right<Setback, T | undefined>(value)),
      catchError((error: unknown) => of(this.outcomeOf(error, name))),
      timeout({ first: limit, scheduler: this.scheduler, with: () => of(E.left(timedOut)) }),
    );
  }

  private outcomeOf(error: unknown, name: CallName): Outcome<undefined> {
    const failure = setbackOf(error, this.transport, name);
    if (failure.kind === 'unchanged') return E.right(undefined);
    this.wasStopped ||= failure.kind === 'stopped';
    if (failure.kind !== 'wait') return E.left(failure);

    const ms = Math.max(SHORTEST_WAIT_MS, failure.ms || 0);
    const keys = failure.keys ?? this.ratesOf(name).map(({ key }) => key);
    this.budget.pause(keys, Math.min(ms, FOR_MESSAGES.longestWaitMs), this);
    this.note('rate-limited', `The platform asked for a wait of ${ms} ms before the next ${name} call.`);
    return E.left({ ...failure, ms });
  }
}
