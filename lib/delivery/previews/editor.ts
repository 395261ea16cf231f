import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, tap, type Observable } from 'rxjs';
import { sameContent, toContent, type Call, type Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import type { Editing } from '../calls/remove.js';

/** How long a message's edits are made to last. Few messages take longer to write. */
const SPREAD_MS = 120_000;

/** The edits of one message: their nonces, and their pace where the platform allows only so many. */
export class Editor {
  private last: { readonly update: Update; readonly nonce: string } | undefined;
  private used = 0;
  private changedAt: number;

  constructor(
    private readonly caller: Caller,
    private readonly editing: Editing,
    private readonly id: string,
  ) {
    this.changedAt = editing.maxEdits === undefined ? 0 : caller.clock.now();
  }

  /** One try at a change. */
  editTo(update: Update): Call {
    if (!this.last || !sameContent(update, this.last.update)) this.last = { update, nonce: newNonce() };
    return this.editing.edit(this.id, toContent(update), { nonce: this.last.nonce });
  }

  /** Makes a draft's edit, if one can be spared. Each pause is longer than the one before, unless it `isPressing`. */
  offer(call: () => Call, isPressing: boolean): Observable<Outcome<unknown>> {
    const { caller, used } = this;
    const { maxEdits } = this.editing;
    if (maxEdits === undefined) return caller.offer('edit', call);
    // The finished message needs an edit, and its buttons may need another.
    const forDrafts = maxEdits - (caller.settings.buttons.length > 0 ? 2 : 1);
    if (used >= forDrafts) return EMPTY;
    // The first n odd numbers add up to n².
    const pauseMs = isPressing ? 0 : Math.round((SPREAD_MS * (2 * used + 1)) / forDrafts ** 2);
    return caller.offer('edit', call, undefined, this.changedAt + pauseMs - caller.clock.now()).pipe(
      tap((outcome) => {
        if (E.isLeft(outcome) && outcome.left.kind !== 'unsure') return;
        this.used += 1;
        this.changedAt = caller.clock.now();
      }),
    );
  }
}
