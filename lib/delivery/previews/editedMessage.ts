import * as E from 'fp-ts/lib/Either.js';
import { concatMap, EMPTY, from, map, of, tap, type Observable } from 'rxjs';
import { sameContent, toContent } from '../../model/index.js';
import type { Draft, Message, Receipt, SendOptions, Sent, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import { FOR_CLEAN_UP, FOR_FINISHING, FOR_MESSAGES, FOR_TIDYING, type Persistence } from '../calls/persistence.js';
import { remove, type Editing } from '../calls/remove.js';
import { flaggedIf, idOf, send } from '../calls/send.js';
import { ABSENT, doubted, posted, type Posted, type State } from './editedState.js';
import { Editor } from './editor.js';
import {
  DONE,
  isStatus,
  NO_ANSWER,
  type Closing,
  type Presence,
  type Preview,
  type Shown,
  type Verdict,
} from './preview.js';

/** A real message, edited until it is final. */
export class EditedMessage implements Preview {
  readonly name = 'edits';
  private isOpening = false;
  private state: State = ABSENT;
  /** An unconfirmed preview was sent again only after its nonce had lapsed, so there may be two. */
  private mayBeDoubled = false;

  constructor(
    private readonly caller: Caller,
    private readonly editing: Editing,
  ) {}

  get presence(): Presence {
    const { state } = this;
    if (this.isOpening) return 'opening';
    return state.is === 'unconfirmed' && !this.caller.remembersNonce(state.since) ? 'lost' : state.is;
  }

  get shown(): Shown | undefined {
    return this.state.is === 'posted' ? this.state.shown : undefined;
  }

  /** Takes over a message that was begun another way. */
  adopt(id: string, unsafe: boolean, shown?: Shown, inDoubt = false): void {
    const editor = new Editor(this.caller, this.editing, id);
    this.state = { is: 'posted', id, editor, shown, temporary: isStatus(shown) && !inDoubt, unsafe, inDoubt };
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>> {
    const { state } = this;
    if (state.is === 'posted') return sameContent(newest(), state.content) ? EMPTY : this.edit(state, newest);
    if (state.is === 'absent') return this.post(newest, { reply, nonce: newNonce() });
    const canRepeat = state.is === 'unconfirmed' && this.caller.remembersNonce(state.since);
    return canRepeat ? this.post(() => state.draft, state.options) : EMPTY;
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    this.mayBeDoubled = false;
    return this.confirm(FOR_MESSAGES).pipe(
      concatMap(() => this.makeFinal(message, reply)),
      flaggedIf(() => this.mayBeDoubled),
    );
  }

  clear(): Observable<unknown> {
    return this.confirm(FOR_MESSAGES).pipe(
      concatMap(() => {
        if (this.state.is === 'unconfirmed') this.caller.absorb('preview-left', NO_ANSWER);
        return this.discard();
      }),
      tap(() => this.forget()),
    );
  }

  close({ isOutdated }: Closing): Observable<unknown> {
    const mustGo = this.state.is === 'unconfirmed' && (isOutdated || this.state.draft.status);
    return (mustGo ? this.confirm(FOR_CLEAN_UP) : of(undefined)).pipe(
      concatMap(() => {
        if (this.state.is === 'unconfirmed') this.caller.absorb('preview-left', NO_ANSWER);
        if (this.state.is === 'posted' && this.state.inDoubt)
          this.caller.absorb('unconfirmed', 'What its preview shows is not known.');
        if (this.state.is === 'posted' && isOutdated) this.state = { ...this.state, temporary: true };
        return this.removeTemporary(FOR_CLEAN_UP);
      }),
    );
  }

  private post(newest: () => Draft, options: SendOptions): Observable<Outcome<Verdict>> {
    let draft = newest();
    const call = (): Sent => {
      draft = newest();
      this.isOpening = draft.status === true;
      return this.caller.transport.send(toContent(draft), options);
    };
    // Each preview will need a last edit, so no more begin than the rate for edits can finish.
    return this.caller.offer('send', call, 'edit').pipe(
      map((outcome) => {
        this.isOpening = false;
        if (E.isRight(outcome)) this.confirmed(idOf(outcome.right), draft);
        else if (outcome.left.kind === 'gone') this.state = { is: 'lost' };
        else if (outcome.left.kind === 'unsure' && this.state.is === 'absent') {
          this.state = { is: 'unconfirmed', draft, options, since: this.caller.clock.now() };
        }
        return E.isRight(outcome) ? DONE : outcome;
      }),
    );
  }

  private confirmed(id: string, draft: Draft): void {
    this.state = posted({ id, editor: new Editor(this.caller, this.editing, id) }, draft);
    this.caller.tell({ type: 'preview', id });
  }

  private edit(state: Posted, newest: () => Draft): Observable<Outcome<Verdict>> {
    let draft = newest();
    const endsStatus = isStatus(state.shown) && !draft.status;
    return state.editor
      .offer(() => this.editTo(state, (draft = newest())), endsStatus)
      .pipe(
        map((outcome) => {
          if (E.isRight(outcome)) {
            this.state = { ...state, ...posted(state, draft) };
            return DONE;
          }
          const { kind, timedOut = false } = outcome.left;
          if (kind === 'gone') this.state = { is: 'lost' };
          if (kind === 'unsure') this.state = doubted(state, draft, timedOut);
          return outcome;
        }),
      );
  }

  /** An answer may be on the screen before its edit is confirmed, so from the start it is no longer to be removed. */
  private editTo(state: Posted, update: Update): Observable<unknown> {
    if (update.type === 'message' || !update.status) this.state = { ...state, temporary: false };
    return from(state.editor.editTo(update)).pipe(tap({ error: () => (this.state = state) }));
  }

  /** Where a nonce makes it safe, sends an unconfirmed preview again to learn its id. */
  private confirm(persistence: Persistence): Observable<unknown> {
    const { state, caller } = this;
    if (state.is !== 'unconfirmed' || !caller.remembersNonce(state.since)) return of(undefined);
    return caller
      .insist('send', () => caller.transport.send(toContent(state.draft), state.options), persistence)
      .pipe(
        map(({ outcome }) => {
          this.mayBeDoubled = !caller.remembersNonce(state.since);
          if (E.isRight(outcome)) this.confirmed(idOf(outcome.right), state.draft);
          else if (outcome.left.kind === 'gone') this.state = ABSENT;
        }),
      );
  }

  private makeFinal(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { state, caller } = this;
    if (state.is !== 'posted' || state.unsafe) return this.replace(message, reply);
    const finished = (): Observable<Outcome<Receipt>> => {
      this.state = ABSENT;
      return of(E.right({ message, id: state.id, maybeRepeated: false }));
    };
    if (sameContent(message, state.content)) return finished();
    return caller
      .insist('edit', () => this.editTo(state, message), FOR_FINISHING)
      .pipe(
        concatMap(({ outcome }) => {
          if (E.isRight(outcome)) return finished();
          const { kind, reason } = outcome.left;
          if (kind === 'stopped') return of(outcome);
          if (kind === 'gone') this.state = ABSENT;
          caller.absorb('preview-replaced', reason);
          return this.replace(message, reply);
        }),
      );
  }

  /** Sends the message anew, and only then takes the preview away. */
  private replace(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    return send(this.caller, message, reply).pipe(
      concatMap((sent) => {
        if (E.isLeft(sent)) return of(sent);
        return this.discard().pipe(
          map(() => sent),
          flaggedIf(() => this.forget()),
        );
      }),
    );
  }

  private discard(): Observable<unknown> {
    if (this.state.is === 'posted') this.state = { ...this.state, temporary: true };
    return this.removeTemporary(FOR_TIDYING);
  }

  /** Starts afresh, and tells whether that may leave a preview behind. */
  private forget(): boolean {
    const { is } = this.state;
    this.state = ABSENT;
    return is === 'posted' || is === 'unconfirmed';
  }

  private removeTemporary(persistence: Persistence): Observable<unknown> {
    const { state } = this;
    if (state.is !== 'posted' || !state.temporary) return of(undefined);
    return remove(this.caller, this.editing, state.id, persistence).pipe(
      tap((isGone) => isGone && (this.state = ABSENT)),
    );
  }
}
