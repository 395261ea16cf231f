import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, ignoreElements, tap, type Observable } from 'rxjs';
import type { Caller } from './calls/caller.js';

/** The end of a reply comes just after its last message, and typing shown in between would linger. */
const AFTER_MESSAGE_MS = 1000;

/** Keeps the platform's "typing" sign lit. */
export class Typing {
  /** When to show it next. */
  dueAt: number;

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
      .offer('typing', () => {
        this.dueAt = caller.clock.now() + typing.everyMs;
        return typing.show();
      })
      .pipe(
        tap((outcome) => {
          if (E.isRight(outcome) || outcome.left.kind === 'wait') return;
          if (outcome.left.kind !== 'retry' && outcome.left.kind !== 'unsure') this.dueAt = Infinity;
          caller.absorb('typing-failed', outcome.left.reason);
        }),
        ignoreElements(),
      );
  }

  /** A message puts the sign out. */
  afterMessage(): void {
    if (this.dueAt < Infinity) this.dueAt = this.caller.clock.now() + AFTER_MESSAGE_MS;
  }
}
