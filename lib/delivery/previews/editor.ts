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

  /** Makes a draft's edit, if there are enough left. Each pause is longer than the one before, unless it `isPressing`. */
  editDraft(call: () => Call, isPressing: boolean, isStatus: boolean): Observable<Outcome<unknown>> {
    const { caller, used } = this;
    const { maxEdits } = this.editing;
    if (maxEdits === undefined) return caller.optional('edit', call);
    // The finished message needs an edit, and its buttons may need another.
    const forDrafts = maxEdits - (caller.settings.buttons ? 2 : 1);
    if (used >= forDrafts) return EMPTY;
    // The pauses grow as 1, 3, 5 and so on. The first n odd numbers add up to n², so together they take `spreadMs`.
    const spreadMs = isStatus ? STATUS_SPREAD_MS : SPREAD_MS;
    const pauseMs = isPressing ? 0 : Math.round((spreadMs * (2 * used + 1)) / forDrafts ** 2);
    return caller.optional('edit', call, undefined, this.changedAt + pauseMs - caller.clock.now()).pipe(
      tap((outcome) => {
        if (E.isLeft(outcome) && outcome.left.kind !== 'unsure') return;
        this.used += 1;
        this.changedAt = caller.clock.now();
      }),
    );
  }
}
