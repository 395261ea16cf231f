import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, EMPTY, map, of, tap, type Observable } from 'rxjs';
import { sameContent } from '../../model/index.js';
import type { Draft, Message, Receipt, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import { FOR_CLEAN_UP, FOR_MESSAGES, FOR_TIDYING, type Persistence } from '../calls/persistence.js';
import { remove, type Editing } from '../calls/remove.js';
import { flaggedIf, idOf, send } from '../calls/send.js';
import { EditedMessage } from './editedMessage.js';
import { append, canReach, HARMLESS, stepTo, type Live, type Step, type Stream } from './liveStream.js';
import {
  AGAIN,
  isStatus,
  NO_ANSWER,
  SOON,
  type Closing,
  type Presence,
  type Preview,
  type Shown,
  type Verdict,
} from './preview.js';
import { completeText, stopStream } from './streamEnd.js';
import { StreamStart } from './streamStart.js';
import { closeTasks, TaskCards } from './taskCards.js';

/** A draft is not worth many tries, since a message may be waiting. */
const FOR_DRAFTS: Persistence = {
  ...FOR_TIDYING,
  backOffMs: FOR_CLEAN_UP.backOffMs,
  waits: FOR_CLEAN_UP.waits,
  longestWaitMs: FOR_CLEAN_UP.longestWaitMs,
};

/** The platform's own stream. When that cannot show what it should, edits take the message over. */
export class NativeStream implements Preview {
  readonly name = 'a native stream';
  private readonly edits: EditedMessage;
  private readonly cards: TaskCards;
  private readonly start: StreamStart;
  private live: Live | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly stream: Stream,
    private readonly editing: Editing,
  ) {
    this.edits = new EditedMessage(caller, editing);
    this.cards = new TaskCards(caller, stream);
    this.start = new StreamStart(caller, stream, (live) => this.open(live));
  }

  get shown(): Shown | undefined {
    return this.live?.shown ?? this.edits.shown;
  }

  get presence(): Presence {
    if (this.start.repeatable) return 'unconfirmed';
    return this.live ? 'posted' : (this.start.unanswered ?? this.edits.presence);
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>> {
    const { live, edits, caller, stream } = this;
    const { repeatable } = this.start;
    if (repeatable) return this.start.offer(() => repeatable.step, repeatable.options);
    if (this.start.unanswered) return EMPTY;
    const draft = newest();
    if (this.cards.areBehind(draft, live) && !live?.broken && !live?.text) {
      if (live || edits.presence === 'absent') return this.showTools(newest, reply);
      if (isStatus(edits.shown)) return edits.clear().pipe(map(() => AGAIN));
    }
    // Any other status comes and goes, which takes revisions or edits. The answer then takes its place there.
    const needsEdits = draft.status && stream.whole !== 'revises';
    if (!live && (needsEdits || edits.presence !== 'absent')) return edits.show(newest, reply);
    if (live && !canReach(stream, live, draft))
      return this.handOver(live, draft, FOR_DRAFTS).pipe(map((isOver) => (isOver ? AGAIN : SOON)));
    // The answer has begun to show, so the tools before it are done.
    if (live?.text && live.openTasks.size > 0)
      return closeTasks(caller, stream, live, FOR_DRAFTS).pipe(map((wasTried) => (wasTried ? AGAIN : SOON)));
    const step = stepTo(caller, stream, live, draft);
    if (!step) return EMPTY;
    const latest = (): Step => (newest() === draft ? step : (stepTo(caller, stream, live, newest()) ?? step));
    return live ? append(caller, stream, live, latest) : this.start.offer(latest, { reply, nonce: newNonce() });
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { live, caller, stream } = this;
    const { repeatable } = this.start;
    if (repeatable) {
      let mayBeDoubled = false;
      return this.start.confirm(repeatable, FOR_MESSAGES).pipe(
        tap(() => (mayBeDoubled = !caller.remembersNonce(repeatable.since))),
        concatMap(() => this.finish(message, reply)),
        flaggedIf(() => mayBeDoubled),
      );
    }
    const byEdits = defer(() => this.edits.finish(message, reply)).pipe(flaggedIf(() => this.start.forget()));
    if (!live) return byEdits;
    const mended = defer(() => this.handOver(live, message, FOR_TIDYING)).pipe(
      concatMap((isOver) => (isOver ? byEdits : this.sendAnew(live, message, reply))),
    );
    if (!canReach(stream, live, message)) return mended;

    const finished = (): Outcome<Receipt> => {
      this.live = undefined;
      return E.right({ message, id: live.id, maybeRepeated: false });
    };
    return completeText(caller, stream, live, message).pipe(
      concatMap((outcome) => {
        if (E.isLeft(outcome)) {
          if (outcome.left.kind === 'stopped') return of(outcome);
          return outcome.left.skipped ? this.sendAnew(live, message, reply) : mended;
        }
        if (stream.whole) return of(finished());
        // An append is sure to carry only text, so an edit puts any other fields in.
        if (!sameContent(message, { text: message.text })) return mended;
        return this.stop(live, FOR_TIDYING).pipe(
          tap((isOver) => isOver || caller.putOff(() => this.stop(live, FOR_CLEAN_UP))),
          map(finished),
        );
      }),
    );
  }

  clear(): Observable<unknown> {
    const { live, edits, caller } = this;
    const { repeatable } = this.start;
    if (repeatable) return this.start.confirm(repeatable, FOR_MESSAGES).pipe(concatMap(() => this.clear()));
    if (this.start.forget()) caller.absorb('preview-left', NO_ANSWER);
    if (!live) return edits.clear();
    return this.stop(live, FOR_TIDYING).pipe(
      concatMap((isOver) => {
        this.live = undefined;
        if (isOver) edits.adopt(live.id, false);
        else this.removeLater(live);
        return edits.clear();
      }),
    );
  }

  close(closing: Closing): Observable<unknown> {
    const { live, edits, caller } = this;
    const { repeatable } = this.start;
    // The reader is not known to have seen it, so it is found only to be removed.
    if (repeatable)
      return this.start
        .confirm(repeatable, FOR_CLEAN_UP)
        .pipe(concatMap(() => this.close({ ...closing, isOutdated: true })));
    if (this.start.unanswered) caller.absorb('preview-left', NO_ANSWER);
    if (!live) return edits.close(closing);
    return this.stop(live, FOR_CLEAN_UP).pipe(
      concatMap(() => {
        this.live = undefined;
        edits.adopt(live.id, false, live.shown, live.inDoubt);
        return edits.close({ ...closing, isOutdated: closing.isOutdated || !live.shown });
      }),
    );
  }

  /** Does not wait for the stream's rates. The stream is taken away with the reply's clean-up. */
  private sendAnew(live: Live, message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { caller } = this;
    if (!caller.brake.is('halted')) caller.absorb('preview-replaced', "The stream's rate limit is used up.");
    return send(caller, message, reply).pipe(
      tap((outcome) => {
        if (E.isLeft(outcome)) return;
        this.live = undefined;
        this.removeLater(live);
      }),
      flaggedIf(() => true),
    );
  }

  private removeLater(live: Live): void {
    const { caller, editing } = this;
    caller.putOff(() => concat(this.stop(live, FOR_CLEAN_UP), remove(caller, editing, live.id, FOR_CLEAN_UP)));
  }

  private showTools(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>> {
    const { live, cards, caller } = this;
    const board = live ?? { openTasks: new Map() };
    const onCall = (): void => void (this.start.unanswered = live ? undefined : 'opening');
    return cards.show(newest, board, reply, onCall).pipe(
      map((outcome) => {
        this.start.unanswered = !live && E.isLeft(outcome) && outcome.left.kind === 'unsure' ? 'lost' : undefined;
        if (E.isRight(outcome)) {
          if (live) return AGAIN;
          this.open({ ...board, id: idOf(outcome.right), text: '' });
          caller.seat?.spoke();
          // The call may have passed over a draft of the answer.
          return AGAIN;
        }
        if (HARMLESS.has(outcome.left.kind) || outcome.left.kind === 'unsure') return outcome;
        cards.giveUp(outcome.left.reason);
        return AGAIN;
      }),
    );
  }

  private open(live: Live): void {
    this.live = live;
    this.caller.tell({ type: 'preview', id: live.id });
  }

  private handOver(live: Live, update: Update, persistence: Persistence): Observable<boolean> {
    const reason = live.broken?.reason ?? 'Text that it had shown has changed.';
    return this.stop(live, persistence).pipe(
      tap((isOver) => {
        if (!isOver) return;
        if (!canReach(this.stream, live, update)) this.caller.absorb('stream-ended', reason);
        this.live = undefined;
        this.edits.adopt(live.id, live.broken?.timedOut === true, live.shown, live.inDoubt);
      }),
    );
  }

  private stop(live: Live, persistence: Persistence): Observable<boolean> {
    return stopStream(this.caller, this.stream, live, persistence);
  }
}
