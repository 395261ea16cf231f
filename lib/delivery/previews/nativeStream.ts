import * as E from 'fp-ts/lib/Either.js';
import { concatMap, EMPTY, map, of, tap, type Observable } from 'rxjs';
import type { Content, Draft, Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import type { Editing } from '../calls/remove.js';
import { FOR_CLEAN_UP, FOR_CLOSING_STREAMS, FOR_DRAFTS, FOR_MESSAGES, type RetryPolicy } from '../calls/retryPolicy.js';
import { idOf, withPossibleCopies, type Outgoing } from '../calls/send.js';
import { EditedMessage } from './editedMessage.js';
import { FirstSend, type Made } from './firstSend.js';
import { HARMLESS, OpenStream } from './openStream.js';
import { AGAIN, DONE, isStatus, NO_ANSWER, SOON } from './preview.js';
import type { Closing, NextTry, Presence, Preview, Shown } from './preview.js';
import { finishStream, removeLater } from './streamEnd.js';
import { stepTo, type Step, type Stream } from './streamStep.js';
import { TaskCards } from './taskCards.js';
import { UneditedMessage } from './uneditedMessage.js';

type State =
  /** There is no stream. If the chat has the message at all, `edits` holds it. */
  | { readonly is: 'none' }
  /** The call that starts a stream is in flight. Only its answer gives the id to stop the stream by. */
  | { readonly is: 'opening' }
  /** A start had no answer, so a stream may be there. Repeating the start may still find it. */
  | { readonly is: 'unconfirmed'; readonly start: FirstSend<Step> }
  /** A stream may be there, but its id cannot be learnt. No other is started for this message. */
  | { readonly is: 'lost' }
  /** A stream is open, and must be stopped before the reply ends. */
  | { readonly is: 'open'; readonly open: OpenStream };

const NONE: State = { is: 'none' };

/** The platform's own stream. When that cannot show what it should, edits take the message over. */
export class NativeStream implements Preview {
  readonly name = 'a native stream';
  private state = NONE;
  /** Whether the start of this message's stream was repeated too late, and so may have made a second one. */
  private mayBeDoubled = false;
  private readonly edits: EditedMessage | UneditedMessage;
  private readonly cards: TaskCards;

  constructor(
    private readonly caller: Caller,
    private readonly stream: Stream,
    private readonly editing: Editing | undefined,
  ) {
    this.edits = editing ? new EditedMessage(caller, editing) : new UneditedMessage(caller);
    this.cards = new TaskCards(caller, stream);
  }

  get shown(): Shown | undefined {
    return this.open?.shown ?? this.edits.shown;
  }

  get presence(): Presence {
    const { state } = this;
    if (state.is === 'none') return this.edits.presence;
    if (state.is === 'open') return 'posted';
    return state.is === 'unconfirmed' && !state.start.canRecover ? 'lost' : state.is;
  }

  private get open(): OpenStream | undefined {
    return this.state.is === 'open' ? this.state.open : undefined;
  }

  private get mayBeLeftBehind(): boolean {
    return this.state.is === 'unconfirmed' || this.state.is === 'lost';
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    if (this.editing) return this.showDraft(newest, reply);
    // Nothing could take a status away again, so none is shown.
    const draft = newest();
    return draft.status ? EMPTY : this.showDraft(() => (newest().status ? draft : newest()), reply);
  }

  private showDraft(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    const { state } = this;
    if (state.is === 'none') return this.showWithoutStream(newest, reply);
    if (state.is === 'open') return this.showIn(state.open, newest, reply);
    return state.is === 'unconfirmed' && state.start.canRecover ? this.start(state.start) : EMPTY;
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    return this.recover(FOR_MESSAGES).pipe(
      concatMap(() => {
        const { open, mayBeLeftBehind, mayBeDoubled } = this;
        this.mayBeDoubled = false;
        return (open ? this.finishIn(open, outgoing) : this.edits.finish(outgoing)).pipe(
          tap((outcome) => E.isRight(outcome) && (this.state = NONE)),
          withPossibleCopies(mayBeDoubled || mayBeLeftBehind ? 1 : 0),
        );
      }),
    );
  }

  clear(): Observable<unknown> {
    const { edits, caller } = this;
    return this.recover(FOR_MESSAGES).pipe(
      concatMap(() => {
        const { open } = this;
        if (this.mayBeLeftBehind) caller.absorb('preview-left', NO_ANSWER);
        if (!open) return of(undefined);
        return open
          .stop(FOR_CLOSING_STREAMS)
          .pipe(tap((isOver) => (isOver ? edits.adopt(open.id) : removeLater(caller, open, this.editing))));
      }),
      tap(() => (this.state = NONE)),
      concatMap(() => edits.clear()),
    );
  }

  close(closing: Closing): Observable<unknown> {
    const { open, edits, caller } = this;
    // The reader is not known to have seen such a stream, so it is found only to be removed.
    if (this.state.is === 'unconfirmed' && this.state.start.canRecover)
      return this.recover(FOR_CLEAN_UP).pipe(concatMap(() => this.close({ ...closing, isOutdated: true })));
    if (this.mayBeLeftBehind) caller.absorb('preview-left', NO_ANSWER);
    if (!open) return edits.close(closing);
    return open.stop(FOR_CLEAN_UP).pipe(
      concatMap(() => {
        this.handToEdits(open);
        return edits.close({ ...closing, isOutdated: closing.isOutdated || !open.shown });
      }),
    );
  }

  private showWithoutStream(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    const { edits, caller, stream } = this;
    const draft = newest();
    if (this.cards.areBehind(draft, undefined)) {
      if (edits.presence === 'absent') return this.showCards(newest, reply);
      if (isStatus(edits.shown)) return edits.clear().pipe(map(() => AGAIN));
    }
    // A status must be taken back later, which needs revisions or edits. The answer then takes its place there.
    const needsEdits = draft.status && stream.whole !== 'revises';
    if (needsEdits || edits.presence !== 'absent') return edits.show(newest, reply);
    const latest = this.latestStep(draft, newest);
    if (!latest) return EMPTY;
    const start = new FirstSend<Step>(caller, 'startStream', reply, latest, ({ text, content }, options) =>
      stream.start(text, content, options),
    );
    return this.start(start);
  }

  private showIn(open: OpenStream, newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    const draft = newest();
    const againIfDone = map((isDone: boolean) => (isDone ? AGAIN : SOON));
    if (!open.brokenBy && !open.text && this.cards.areBehind(draft, open)) return this.showCards(newest, reply);
    const content = this.caller.mention.contentOf(draft);
    if (!open.canReach(content)) return this.goOnByEdits(open, content, FOR_DRAFTS).pipe(againIfDone);
    // The answer has begun to show, so the tools before it are done.
    if (open.text && open.openTasks.size > 0) return open.closeTasks(FOR_DRAFTS).pipe(againIfDone);
    const latest = this.latestStep(draft, newest);
    return latest ? open.append(latest) : EMPTY;
  }

  /** Nothing if the draft has nothing new. Else a function that gives the step to take once the call has its slot. */
  private latestStep(draft: Draft, newest: () => Draft): (() => Step) | undefined {
    const { caller, stream, open } = this;
    const step = stepTo(caller, stream, open, draft);
    return step && (() => (newest() === draft ? step : (stepTo(caller, stream, open, newest()) ?? step)));
  }

  private start(start: FirstSend<Step>): Observable<Outcome<NextTry>> {
    return start
      .tryOnce(() => (this.state = { is: 'opening' }))
      .pipe(
        map((outcome) => {
          if (E.isRight(outcome)) this.started(outcome.right);
          else this.state = start.mayShow ? { is: 'unconfirmed', start } : NONE;
          return E.isRight(outcome) ? DONE : outcome;
        }),
      );
  }

  /** Learns the id of an unconfirmed stream, if it can, and emits once. */
  private recover(policy: RetryPolicy): Observable<unknown> {
    if (this.state.is !== 'unconfirmed') return of(undefined);
    return this.state.start.recover(policy, (outcome) => {
      if (E.isRight(outcome)) this.started(outcome.right);
      else this.state = { is: 'lost' };
    });
  }

  private started({ id, shows, mayBeSecond }: Made<Step>): void {
    this.mayBeDoubled ||= mayBeSecond;
    const open = new OpenStream(this.caller, this.stream, id);
    open.took(shows);
    this.opened(open);
  }

  private opened(open: OpenStream): void {
    this.state = { is: 'open', open };
    this.caller.tell({ type: 'preview', id: open.id });
  }

  /** If no stream is open, the call for the cards starts one. */
  private showCards(newest: () => Draft, reply: boolean): Observable<Outcome<NextTry>> {
    const { open, cards, caller } = this;
    const place = open ?? { openTasks: new Map() };
    const onCall = (): void => {
      if (!open) this.state = { is: 'opening' };
    };
    return cards.show(newest, place, reply, onCall).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          if (open) return AGAIN;
          this.opened(new OpenStream(caller, this.stream, idOf(outcome.right), place.openTasks));
          caller.noteNewMessage();
          // A draft of the answer may have come while the call waited, and is not shown yet.
          return AGAIN;
        }
        const { kind, reason } = outcome.left;
        if (!open) this.state = kind === 'unsure' ? { is: 'lost' } : NONE;
        if (HARMLESS.has(kind) || kind === 'unsure') return outcome;
        // A stream can expire while a tool runs. The status then goes on by edits.
        if (open && kind === 'gone') open.brokenBy = outcome.left;
        else cards.giveUp(reason);
        return AGAIN;
      }),
    );
  }

  private finishIn(open: OpenStream, outgoing: Outgoing): Observable<Outcome<Receipt>> {
    return finishStream(this.caller, open, outgoing, {
      editing: this.editing,
      takeOver: (content) => this.goOnByEdits(open, content, FOR_CLOSING_STREAMS),
      finish: () => this.edits.finish(outgoing),
    });
  }

  /** Stops the stream, so that edits can bring its message to `content`. Emits false if the stop was skipped. */
  private goOnByEdits(open: OpenStream, content: Content, policy: RetryPolicy): Observable<boolean> {
    return open.stop(policy).pipe(
      tap((isOver) => {
        if (!isOver) return;
        if (!open.canReach(content))
          this.caller.absorb('stream-ended', open.brokenBy?.reason ?? 'Text that it had shown has changed.');
        this.handToEdits(open);
      }),
    );
  }

  private handToEdits({ id, shown, isUncertain, brokenBy }: OpenStream): void {
    this.state = NONE;
    this.edits.adopt(id, { shown, isUncertain, hasTimedOut: brokenBy?.timedOut === true });
  }
}
