import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, EMPTY, map, of, tap, type Observable } from 'rxjs';
import { sameContent, toContent } from '../../model/index.js';
import type { Call, Draft, Message, Receipt, Sent, Transport, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { FOR_CLEAN_UP, FOR_FINISHING, FOR_TIDYING, type Persistence } from '../calls/persistence.js';
import { remove, type Editing } from '../calls/remove.js';
import { flaggedIf, idOf, send } from '../calls/send.js';
import { EditedMessage } from './editedMessage.js';
import {
  AGAIN,
  DONE,
  NO_ANSWER,
  SOON,
  type Closing,
  type Presence,
  type Preview,
  type Shown,
  type Verdict,
} from './strategy.js';

/** A repeated append repeats its text. */
const ONCE_FOR_SURE: Persistence = { ...FOR_FINISHING, repeatable: false };
/** A draft is not worth many tries, since a message may be waiting. */
const FOR_DRAFTS: Persistence = {
  ...FOR_TIDYING,
  backOffMs: FOR_CLEAN_UP.backOffMs,
  waits: FOR_CLEAN_UP.waits,
  longestWaitMs: FOR_CLEAN_UP.longestWaitMs,
};

interface Live {
  readonly id: string;
  text: string;
  shown: Shown;
  /** Why nothing more can be appended. */
  broken?: Setback;
}

/** A draft, and the start of its text that is safe to stream. */
interface Step {
  readonly draft: Draft;
  readonly text: string;
}

/** The platform's own stream, which can only be appended to. When that will not do, edits take the message over. */
export class NativeStream implements Preview {
  readonly name = 'a native stream';
  private readonly edits: EditedMessage;
  private live: Live | undefined;
  /** A start that has had no answer: not yet, or for good. */
  private unanswered: 'opening' | 'lost' | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly stream: NonNullable<Transport['stream']>,
    private readonly editing: Editing,
  ) {
    this.edits = new EditedMessage(caller, editing);
  }

  get shown(): Shown | undefined {
    return this.live?.shown ?? this.edits.shown;
  }

  get presence(): Presence {
    return this.live ? 'posted' : (this.unanswered ?? this.edits.presence);
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>> {
    const { live, edits } = this;
    if (this.unanswered) return EMPTY;
    const draft = newest();
    // A status comes and goes, which only edits can show. The answer then takes its place in the same message.
    if (!live && (draft.status || edits.presence !== 'absent')) return edits.show(newest, reply);
    if (live && !canReach(live, draft))
      return this.handOver(live, draft, FOR_DRAFTS).pipe(map((isOver) => (isOver ? AGAIN : SOON)));
    const step = this.stepTo(draft);
    if (!step) return EMPTY;
    const latest = (): Step => (newest() === draft ? step : (this.stepTo(newest()) ?? step));
    return live ? this.append(live, latest) : this.start(latest, reply);
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { live, caller } = this;
    const byEdits = defer(() => this.edits.finish(message, reply)).pipe(flaggedIf(() => this.forgetLost()));
    if (!live) return byEdits;
    const mended = defer(() => this.handOver(live, message, FOR_TIDYING)).pipe(
      concatMap((isOver) => (isOver ? byEdits : this.sendAnew(live, message, reply))),
    );
    if (!canReach(live, message)) return mended;

    const rest = message.text.slice(live.text.length);
    // A stream is sure to carry only text, so an edit puts any other fields in.
    const stopped = sameContent(message, { text: message.text })
      ? this.stop(live, FOR_TIDYING).pipe(
          map((isOver) => {
            if (!isOver) caller.putOff(() => this.stop(live, FOR_CLEAN_UP));
            this.live = undefined;
            return E.right({ message, id: live.id, maybeRepeated: false });
          }),
        )
      : mended;
    if (rest === '') return stopped;
    return caller
      .insist('appendStream', () => this.stream.append(live.id, rest, toContent(message)), ONCE_FOR_SURE)
      .pipe(
        concatMap(({ outcome }) => {
          if (E.isRight(outcome)) {
            live.shown = { update: message, isPartial: false };
            return stopped;
          }
          live.broken = outcome.left;
          if (outcome.left.kind === 'stopped') return of(outcome);
          return outcome.left.skipped ? this.sendAnew(live, message, reply) : mended;
        }),
      );
  }

  close(closing: Closing): Observable<unknown> {
    const { live, edits, caller } = this;
    if (this.unanswered) caller.absorb('preview-left', NO_ANSWER);
    if (live?.broken?.kind === 'unsure') caller.absorb('unconfirmed', 'An append had no answer.');
    if (live) edits.adopt(live.id, false, live.shown);
    this.live = undefined;
    return concat(live ? this.stop(live, FOR_CLEAN_UP) : EMPTY, edits.close(closing));
  }

  /** Does not wait for the stream's rates. The stream is taken away with the reply's clean-up. */
  private sendAnew(live: Live, message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { caller, editing } = this;
    if (!caller.brake.is('halted')) caller.absorb('preview-replaced', "The stream's rate limit is used up.");
    return send(caller, message, reply).pipe(
      tap((outcome) => {
        if (E.isLeft(outcome)) return;
        this.live = undefined;
        caller.putOff(() => concat(this.stop(live, FOR_CLEAN_UP), remove(caller, editing, live.id, FOR_CLEAN_UP)));
      }),
      flaggedIf(() => true),
    );
  }

  /** Nothing, unless the draft has settled text that goes on from what has been streamed. */
  private stepTo(draft: Draft): Step | undefined {
    const streamed = this.live?.text ?? '';
    const text = draft.status ? '' : this.caller.origins.originOf(draft).settled();
    return text.length > streamed.length && text.startsWith(streamed) ? { draft, text } : undefined;
  }

  private forgetLost(): boolean {
    const wasLost = this.unanswered === 'lost';
    this.unanswered = undefined;
    return wasLost;
  }

  private start(latest: () => Step, reply: boolean): Observable<Outcome<Verdict>> {
    let step: Step;
    const call = (): Sent => {
      step = latest();
      this.unanswered = 'opening';
      return this.stream.start(step.text, toContent(step.draft), { reply, nonce: newNonce() });
    };
    return this.caller.offer('startStream', call, 'stopStream').pipe(
      map((outcome) => {
        this.unanswered = E.isLeft(outcome) && outcome.left.kind === 'unsure' ? 'lost' : undefined;
        if (E.isLeft(outcome)) return outcome;
        this.live = { id: idOf(outcome.right), text: step.text, shown: { update: step.draft, isPartial: true } };
        this.caller.tell({ type: 'preview', id: this.live.id });
        return DONE;
      }),
    );
  }

  private append(live: Live, latest: () => Step): Observable<Outcome<Verdict>> {
    let step: Step;
    const call = (): Call => {
      step = latest();
      return this.stream.append(live.id, step.text.slice(live.text.length), toContent(step.draft));
    };
    return this.caller.offer('appendStream', call).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          live.text = step.text;
          live.shown = { update: step.draft, isPartial: true };
          return DONE;
        }
        const { kind } = outcome.left;
        if (kind === 'wait' || kind === 'retry' || kind === 'stopped') return outcome;
        live.broken = outcome.left;
        return AGAIN;
      }),
    );
  }

  private handOver(live: Live, update: Update, persistence: Persistence): Observable<boolean> {
    const reason = live.broken?.reason ?? 'Text that it had shown has changed.';
    return this.stop(live, persistence).pipe(
      tap((isOver) => {
        if (!isOver) return;
        if (!canReach(live, update)) this.caller.absorb('stream-ended', reason);
        this.live = undefined;
        this.edits.adopt(live.id, live.broken?.timedOut === true, live.shown, live.broken?.kind === 'unsure');
      }),
    );
  }

  /** Emits false if the call was skipped, and is still to be made. */
  private stop({ id }: Live, persistence: Persistence): Observable<boolean> {
    return this.caller
      .insist('stopStream', () => this.stream.stop(id), persistence)
      .pipe(
        map(({ outcome }) => {
          if (E.isRight(outcome)) return true;
          const { kind, reason, skipped } = outcome.left;
          if (skipped && !persistence.isCleanUp) return false;
          const isClosed = !skipped && (kind === 'gone' || kind === 'stopped');
          if (!isClosed) this.caller.absorb('preview-left', `Its stream could not be closed. ${reason}`);
          return true;
        }),
      );
  }
}

/** Whether appending can turn a stream into an update. */
const canReach = (live: Live, { text }: Update): boolean => !live.broken && text.startsWith(live.text);
