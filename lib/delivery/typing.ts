import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, ignoreElements, tap, type Observable } from 'rxjs';
import type { Caller } from './calls/caller.js';
import { FOR_CLEAN_UP } from './calls/retryPolicy.js';

/** The message may be the reply's last. Typing that was shown at once would then linger after the reply's end. */
const AFTER_MESSAGE_MS = 1000;

/** Shows the platform's "typing" sign, and shows it again before it lapses. */
export class Typing {
  /** When to show it next. */
  dueAt: number;
  private mayShow = false;

  constructor(
    private readonly caller: Caller,
    wanted: boolean,
  ) {
    this.dueAt = wanted && caller.transport.typing ? caller.clock.now() : Infinity;
  }

  show(): Observable<never> {
    const { caller } = this;
    const { typing } = caller.transport;
    if (!typing) return EMPTY;
    this.dueAt = caller.clock.now() + typing.everyMs;
    return caller
      .optional('typing', () => {
        this.dueAt = caller.clock.now() + typing.everyMs;
        return typing.show();
      })
      .pipe(
        tap((outcome) => {
          this.mayShow ||= E.isRight(outcome) || outcome.left.kind === 'unsure';
          if (E.isRight(outcome) || outcome.left.kind === 'wait') return;
          if (outcome.left.kind !== 'retry' && outcome.left.kind !== 'unsure') this.dueAt = Infinity;
          caller.absorb('typing-failed', outcome.left.reason);
        }),
        ignoreElements(),
      );
  }

  /** Takes away a sign that would not lapse soon by itself. */
  hide(): Observable<unknown> {
    const { caller } = this;
    const { typing } = caller.transport;
    if (!this.mayShow || !typing?.hide) return EMPTY;
    return caller
      .required('typing', () => typing.hide?.() ?? EMPTY, FOR_CLEAN_UP)
      .pipe(tap(({ outcome }) => E.isLeft(outcome) && caller.absorb('typing-left', outcome.left.reason)));
  }

  /** A new message clears the sign. */
  afterMessage(): void {
    if (this.dueAt < Infinity) this.dueAt = this.caller.clock.now() + AFTER_MESSAGE_MS;
  }
}
