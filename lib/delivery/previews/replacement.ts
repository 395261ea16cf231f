import * as E from 'fp-ts/lib/Either.js';
import { concat, EMPTY, of, tap, type Observable } from 'rxjs';
import type { Draft, Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { FOR_CLEAN_UP } from '../calls/retryPolicy.js';
import { remove, type Editing } from '../calls/remove.js';
import type { Outgoing } from '../calls/send.js';
import { EditedMessage } from './editedMessage.js';
import type { Closing, Presence, Preview, Shown, NextTry } from './preview.js';

/**
 * Writes a reply into earlier messages, one after another, and removes those that are left over. The earlier text cannot
 * be put back, so nothing of it is overwritten or removed for anything but the new answer.
 */
export class Replacement implements Preview {
  readonly name = 'edits of earlier messages';
  isUsedUp = false;
  private readonly edits: EditedMessage;
  private readonly unused: string[];
  /** The id of the earlier message into which the current one is being written. */
  private held: string | undefined;
  private hasFinishedAny = false;

  constructor(
    private readonly caller: Caller,
    private readonly editing: Editing,
    private readonly showsDrafts: boolean,
  ) {
    this.edits = new EditedMessage(caller, editing);
    this.unused = [...caller.settings.replace];
  }

  get presence(): Presence {
    return this.edits.presence;
  }

  get shown(): Shown | undefined {
    return this.edits.shown;
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    if (!this.showsDrafts) return EMPTY;
    if (this.hasFinishedAny) return this.holding().show(newest, reply);
    // A status is removed if the reply ends on it, which would leave the chat with no answer at all.
    const draft = newest();
    if (draft.status) return EMPTY;
    const newestAnswer = (): Draft => {
      const next = newest();
      return next.status ? draft : next;
    };
    return this.holding().show(newestAnswer, reply);
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    return this.holding()
      .finish(outgoing)
      .pipe(
        tap((outcome) => {
          if (E.isLeft(outcome)) return;
          // A message that was sent anew stands below all the earlier ones, so the rest must follow it there.
          this.isUsedUp = outcome.right.id !== this.held || this.unused.length === 0;
          this.hasFinishedAny = true;
          this.held = undefined;
        }),
      );
  }

  /** A file or a new message comes next. It stands below all the earlier messages, so the rest must follow it there. */
  clear(): Observable<unknown> {
    this.isUsedUp = true;
    // The upload may yet fail, so the only answer in the chat stays until the reply's end.
    return this.hasFinishedAny ? this.edits.clear() : of(undefined);
  }

  close({ isOutdated, hasDelivered }: Closing): Observable<unknown> {
    const { caller, editing, edits } = this;
    const heldMustGo = hasDelivered && (isOutdated || this.isUsedUp || !edits.shown);
    const leftOver = hasDelivered || edits.shown ? this.unused : [];
    return concat(
      edits.close({ isOutdated: heldMustGo, hasDelivered }),
      ...leftOver.map((id) => remove(caller, editing, id, FOR_CLEAN_UP, { ifLeft: 'not-replaced' })),
    );
  }

  /** The earlier message to write into, which is the next unused one unless one is held. */
  private holding(): EditedMessage {
    if (this.held !== undefined) return this.edits;
    this.held = this.unused.shift();
    if (this.held !== undefined) this.edits.adopt(this.held);
    return this.edits;
  }
}
