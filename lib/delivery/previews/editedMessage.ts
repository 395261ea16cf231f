import * as E from 'fp-ts/lib/Either.js';
import { concatMap, EMPTY, from, map, of, tap, type Observable } from 'rxjs';
import { sameContent, type Call, type Content, type Draft, type Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { remove, type Editing } from '../calls/remove.js';
import { FOR_CLEAN_UP, FOR_FINISHING, FOR_MESSAGES, FOR_TIDYING, type RetryPolicy } from '../calls/retryPolicy.js';
import { asMaybeRepeated, send, withPossibleCopies, type Outgoing } from '../calls/send.js';
import { ABSENT, isInChat, uncertainAfter, showing, type InChat, type State } from './editedState.js';
import { Editor } from './editor.js';
import { FirstSend, type Made } from './firstSend.js';
import { DONE, isStatus, NO_ANSWER, NOT_KNOWN, SOON } from './preview.js';
import type { Closing, NextTry, Presence, Preview, Shown } from './preview.js';

/** What is known of a message that was begun another way. */
interface Adopted {
  readonly shown?: Shown | undefined;
  readonly isUncertain?: boolean;
  readonly hasTimedOut?: boolean;
}

/** A real message, edited until it is final. */
export class EditedMessage implements Preview {
  readonly name = 'edits';
  private state: State = ABSENT;
  /** Whether the send of this message's preview was repeated too late, and so may have made a second one. */
  private mayBeDoubled = false;

  constructor(
    private readonly caller: Caller,
    private readonly editing: Editing,
  ) {}

  get presence(): Presence {
    const { state } = this;
    if (state.is === 'uncertain') return 'posted';
    return state.is === 'unconfirmed' && !state.send.canRecover ? 'lost' : state.is;
  }

  get shown(): Shown | undefined {
    return isInChat(this.state) ? this.state.shown : undefined;
  }

  /** Takes over a message that was begun as a stream, or by an earlier reply. */
  adopt(id: string, { shown, isUncertain = false, hasTimedOut = false }: Adopted = {}): void {
    const editor = new Editor(this.caller, this.editing, id);
    editor.hasTimedOut = hasTimedOut;
    const isOnlyStatus = isStatus(shown) && !isUncertain;
    this.state = { is: isUncertain ? 'uncertain' : 'posted', editor, shown, isOnlyStatus };
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    const { state, caller } = this;
    if (isInChat(state)) return this.edit(state, newest);
    if (state.is === 'unconfirmed' && state.send.canRecover) return this.post(state.send);
    if (state.is !== 'absent') return EMPTY;
    const first = new FirstSend<Draft>(caller, 'send', reply, newest, (draft, options) =>
      caller.transport.send(caller.mention.contentOf(draft), options),
    );
    return this.post(first);
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    return this.recover(FOR_MESSAGES).pipe(
      concatMap(() => {
        const { state, mayBeDoubled } = this;
        this.mayBeDoubled = false;
        const copies = (mayBeDoubled ? 1 : 0) + (state.is === 'unconfirmed' ? state.send.possibleCopies : 0);
        return this.makeFinal(outgoing).pipe(withPossibleCopies(copies));
      }),
    );
  }

  clear(): Observable<unknown> {
    return this.recover(FOR_MESSAGES).pipe(
      concatMap(() => {
        if (this.state.is === 'unconfirmed') this.caller.absorb('preview-left', NO_ANSWER);
        return this.discard();
      }),
    );
  }

  close({ isOutdated }: Closing): Observable<unknown> {
    const mustGo = this.state.is === 'unconfirmed' && (isOutdated || this.state.send.mayShow?.status);
    return (mustGo ? this.recover(FOR_CLEAN_UP) : of(false)).pipe(
      concatMap(() => {
        const { state, caller } = this;
        if (state.is === 'unconfirmed') caller.absorb('preview-left', NO_ANSWER);
        if (state.is === 'uncertain') caller.absorb('unconfirmed', NOT_KNOWN);
        if (!isInChat(state) || !(isOutdated || state.isOnlyStatus)) return EMPTY;
        // A message that could not be removed still counts for `seen`.
        return remove(caller, this.editing, state.editor.id, FOR_CLEAN_UP).pipe(
          tap((isGone) => isGone && (this.state = ABSENT)),
        );
      }),
    );
  }

  private post(first: FirstSend<Draft>): Observable<Outcome<NextTry>> {
    const onCall = (draft: Draft): void => {
      if (draft.status) this.state = { is: 'opening' };
    };
    return first.tryOnce(onCall).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) this.confirm(outcome.right);
        else if (outcome.left.kind === 'gone') this.state = { is: 'lost' };
        else this.state = first.mayShow ? { is: 'unconfirmed', send: first } : ABSENT;
        return E.isRight(outcome) ? DONE : outcome;
      }),
    );
  }

  /** Learns the id of an unconfirmed preview, if it can, and emits once. */
  private recover(policy: RetryPolicy): Observable<unknown> {
    if (this.state.is !== 'unconfirmed') return of(undefined);
    return this.state.send.recover(policy, (outcome) => {
      if (E.isRight(outcome)) this.confirm(outcome.right);
      else if (outcome.left.kind === 'gone') this.state = ABSENT;
    });
  }

  private confirm({ id, shows, mayBeSecond }: Made<Draft>): void {
    const { caller } = this;
    this.mayBeDoubled ||= mayBeSecond;
    this.state = showing(new Editor(caller, this.editing, id), shows, caller.mention.contentOf(shows));
    caller.tell({ type: 'preview', id });
  }

  private edit(state: InChat, newest: () => Draft): Observable<Outcome<NextTry>> {
    const { editor } = state;
    const { mention } = this.caller;
    let draft = newest();
    let content = mention.contentOf(draft);
    if (isShowing(state, content)) return EMPTY;
    const call = (): Call => {
      draft = newest();
      content = mention.contentOf(draft);
      return editor.editTo(content);
    };
    const endsStatus = isStatus(state.shown) && !draft.status;
    // Its pause can last minutes. Waiting that out inside a call would hold up the answer's first draft.
    if (draft.status && editor.isTooSoonForStatus) return of(SOON);
    return editor.editDraft(call, endsStatus).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          this.state = showing(editor, draft, content);
          return DONE;
        }
        if (outcome.left.kind === 'gone') this.state = { is: 'lost' };
        if (outcome.left.kind === 'unsure') this.state = uncertainAfter(state, draft);
        if (outcome.left.timedOut) editor.hasTimedOut = true;
        return outcome;
      }),
    );
  }

  private makeFinal(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    const { state, caller } = this;
    if (!isInChat(state) || state.editor.hasTimedOut) return this.sendAnew(outgoing);
    const { message } = outgoing;
    const content = caller.mention.contentOf(message);
    const isPreview = !caller.settings.replace.includes(state.editor.id);
    if (isPreview && this.editing.needsNewMessage?.(content)) return this.sendAnew(outgoing);
    const finished = (): Observable<Outcome<Receipt>> => {
      this.state = ABSENT;
      return of(E.right({ message, id: state.editor.id, maybeRepeated: false }));
    };
    if (isShowing(state, content)) return finished();
    const call = (): Call => {
      // If the reply ends before this edit is answered, the answer may be on the screen and must not be removed.
      this.state = { ...state, isOnlyStatus: false };
      return from(state.editor.editTo(content)).pipe(tap({ error: () => (this.state = state) }));
    };
    return caller.required('edit', call, FOR_FINISHING).pipe(
      concatMap(({ outcome }) => {
        if (E.isRight(outcome)) return finished();
        const { kind, reason } = outcome.left;
        if (kind === 'stopped') return of(outcome);
        if (kind === 'gone') this.state = ABSENT;
        caller.absorb('preview-replaced', reason);
        return this.sendAnew(outgoing);
      }),
    );
  }

  /** Removes the preview only after the message has arrived, so that the reader always has one of them. */
  private sendAnew(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    return send(this.caller, outgoing).pipe(
      concatMap((sent) =>
        E.isLeft(sent) ? of(sent) : this.discard().pipe(map((isGone) => (isGone ? sent : asMaybeRepeated(sent)))),
      ),
    );
  }

  /** Removes the preview if it can, and starts afresh either way. Emits whether the chat is known to be rid of it. */
  private discard(): Observable<boolean> {
    const { state } = this;
    const removal = isInChat(state)
      ? remove(this.caller, this.editing, state.editor.id, FOR_TIDYING)
      : of(state.is !== 'unconfirmed');
    return removal.pipe(tap(() => (this.state = ABSENT)));
  }
}

const isShowing = (state: InChat, content: Content): boolean =>
  state.is === 'posted' && sameContent(content, state.content);
