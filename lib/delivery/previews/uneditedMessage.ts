import * as E from 'fp-ts/lib/Either.js';
import { defer, EMPTY, map, of, tap, type Observable } from 'rxjs';
import type { Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { asMaybeRepeated, send, type Outgoing } from '../calls/send.js';
import { CANNOT_REMOVE, NOT_KNOWN, type Closing, type Presence, type Shown } from './preview.js';

/** What is known of a stream that has stopped. */
interface Stopped {
  readonly shown?: Shown | undefined;
  readonly isUncertain?: boolean;
}

/**
 * Stands in for `EditedMessage` behind a stream whose transport has no `editing`. What the stream left stays in the chat,
 * so a message that it did not finish is sent below it.
 */
export class UneditedMessage {
  private left: ({ readonly id: string } & Stopped) | undefined;

  constructor(private readonly caller: Caller) {}

  get presence(): Presence {
    return this.left ? 'posted' : 'absent';
  }

  get shown(): Shown | undefined {
    return this.left?.shown;
  }

  adopt(id: string, stopped: Stopped = {}): void {
    this.left = { id, ...stopped };
  }

  show(): Observable<never> {
    return EMPTY;
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    const { left } = this;
    return send(this.caller, outgoing).pipe(
      tap((outcome) => E.isRight(outcome) && this.leave()),
      map((outcome) => (left ? asMaybeRepeated(outcome) : outcome)),
    );
  }

  clear(): Observable<unknown> {
    return defer(() => of(this.leave()));
  }

  close({ isOutdated }: Closing): Observable<unknown> {
    if (this.left?.isUncertain) this.caller.absorb('unconfirmed', NOT_KNOWN);
    if (this.left && isOutdated) this.caller.absorb('preview-left', CANNOT_REMOVE);
    return EMPTY;
  }

  private leave(): void {
    if (this.left) this.caller.absorb('preview-left', CANNOT_REMOVE);
    this.left = undefined;
  }
}
