import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, tap, type Observable } from 'rxjs';
import { sameContent, type Call, type Content } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import type { Editing } from '../calls/remove.js';

/** Where edits are limited, they are spread over this time. Few messages take longer to write. */
const SPREAD_MS = 120_000;
/** The same for a status, since a tool can take much longer. */
const STATUS_SPREAD_MS = 30 * 60_000;

/** The edits of one message: their nonces, and their pace where the platform allows only so many. */
export class Editor {
  /** Whether a change has timed out. It could still arrive after the last edit, so the message cannot be made final. */
  hasTimedOut = false;
  private last: { readonly content: Content; readonly nonce: string } | undefined;
  private used = 0;
  private changedAt: number;

  constructor(
    private readonly caller: Caller,
    private readonly editing: Editing,
    readonly id: string,
  ) {
    this.changedAt = editing.maxEdits === undefined ? 0 : caller.clock.now();
  }

  /** One try at a change. Tries in a row with the same content have the same nonce. */
  editTo(content: Content): Call {
    if (!this.last || !sameContent(content, this.last.content)) this.last = { content, nonce: newNonce() };
    return this.editing.edit(this.id, content, { nonce: this.last.nonce });
  }

  /** Whether a status must wait, so that the edits last through a long tool. */
  get isTooSoonForStatus(): boolean {
    return this.used < this.forDrafts && this.pauseLeftMs(STATUS_SPREAD_MS) > 0;
  }

  /** Makes a draft's edit, if there are enough left. Each pause is longer than the one before, unless it `isPressing`. */
  editDraft(call: () => Call, isPressing: boolean): Observable<Outcome<unknown>> {
    const { caller, forDrafts } = this;
    if (forDrafts === Infinity) return caller.optional('edit', call);
    if (this.used >= forDrafts) return EMPTY;
    return caller.optional('edit', call, undefined, isPressing ? 0 : this.pauseLeftMs(SPREAD_MS)).pipe(
      tap((outcome) => {
        if (E.isLeft(outcome) && outcome.left.kind !== 'unsure') return;
        this.used += 1;
        this.changedAt = caller.clock.now();
      }),
    );
  }

  /** The finished message needs an edit, and its buttons may need another. */
  private get forDrafts(): number {
    return (this.editing.maxEdits ?? Infinity) - (this.caller.settings.buttons ? 2 : 1);
  }

  /** The pauses grow as 1, 3, 5 and so on. The first n odd numbers add up to n², so together they take `spreadMs`. */
  private pauseLeftMs(spreadMs: number): number {
    return (
      this.changedAt + Math.round((spreadMs * (2 * this.used + 1)) / this.forDrafts ** 2) - this.caller.clock.now()
    );
  }
}
