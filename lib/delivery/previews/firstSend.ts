import * as E from 'fp-ts/lib/Either.js';
import { map, of, type Observable } from 'rxjs';
import type { SendOptions, Sent } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import type { RetryPolicy } from '../calls/retryPolicy.js';
import { idOf } from '../calls/send.js';

/** Each preview must be finished later, so no more begin than the rate of that last call can serve. */
const LAST_CALLS = { send: 'edit', startStream: 'stopStream' } as const;

/** The message that a first send has made, and what it was sent with. */
export interface Made<T> {
  readonly id: string;
  readonly shows: T;
  /** The platform may have forgotten the nonce of an unanswered try by now, so the chat may have that message too. */
  readonly mayBeSecond: boolean;
}

/**
 * The call that makes a preview's message. If its answer is lost, the message may be in the chat with no id to finish or
 * remove it by. Where the platform remembers nonces, the same call made again returns that id, and no second message.
 */
export class FirstSend<T> {
  /** How many messages the unanswered tries may have made. It is more than one if they outlasted the nonce. */
  possibleCopies = 1;
  private readonly options: SendOptions;
  /** What the first unanswered try was sent with, and when it started. */
  private lost: { readonly shows: T; readonly at: number } | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly name: keyof typeof LAST_CALLS,
    reply: boolean,
    private readonly newest: () => T,
    private readonly request: (shows: T, options: SendOptions) => Sent,
  ) {
    this.options = { reply, nonce: newNonce() };
  }

  /** What the chat may show, if a try has gone unanswered. */
  get mayShow(): T | undefined {
    return this.lost?.shows;
  }

  /** Whether a try has gone unanswered, and repeating it is still safe. */
  get canRecover(): boolean {
    return this.lost !== undefined && this.caller.remembersNonce(this.lost.at);
  }

  /** Tries once, as an optional call. After an unanswered try it sends the same again, and not the newest. */
  tryOnce(onCall: (shows: T) => void): Observable<Outcome<Made<T>>> {
    let shows: T;
    let at: number;
    const call = (): Sent => {
      shows = this.lost?.shows ?? this.newest();
      at = this.caller.clock.now();
      onCall(shows);
      return this.request(shows, this.options);
    };
    return this.caller.optional(this.name, call, LAST_CALLS[this.name]).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) return E.right(this.made(outcome.right, shows));
        if (outcome.left.kind === 'unsure') this.lost ??= { shows, at };
        return outcome;
      }),
    );
  }

  /** Repeats an unanswered try to learn the id, if that is safe, and tells `onOutcome` how it went. It emits once. */
  recover(policy: RetryPolicy, onOutcome: (outcome: Outcome<Made<T>>) => void): Observable<unknown> {
    const { lost } = this;
    if (!lost || !this.canRecover) return of(undefined);
    return this.caller
      .required(this.name, () => this.request(lost.shows, this.options), policy)
      .pipe(
        map(({ outcome }) => {
          if (E.isRight(outcome)) return onOutcome(E.right(this.made(outcome.right, lost.shows)));
          this.possibleCopies = outcome.left.possibleCopies ?? 1;
          return onOutcome(outcome);
        }),
      );
  }

  private made(sent: Parameters<typeof idOf>[0], shows: T): Made<T> {
    return { id: idOf(sent), shows, mayBeSecond: this.lost !== undefined && !this.canRecover };
  }
}
