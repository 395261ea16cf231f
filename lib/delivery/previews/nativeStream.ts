import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, EMPTY, map, of, type Observable } from 'rxjs';
import { sameContent, toContent } from '../../model/index.js';
import type { Call, Draft, Message, Receipt, Sent, Transport, Update } from '../../model/index.js';
import { newNonce, type Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { FOR_CLEAN_UP, FOR_MESSAGES, type Persistence } from '../calls/persistence.js';
import { flaggedIf, idOf } from '../calls/send.js';
import type { EditedMessage } from './editedMessage.js';
import { AGAIN, DONE, NO_ANSWER, type Presence, type Preview, type Verdict } from './strategy.js';

/** A repeated append repeats its text. */
const ONCE_FOR_SURE: Persistence = { ...FOR_MESSAGES, repeatable: false };

interface Live {
  readonly id: string;
  text: string;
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
  private live: Live | undefined;
  /** A start that has had no answer: not yet, or for good. */
  private unanswered: 'opening' | 'lost' | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly stream: NonNullable<Transport['stream']>,
    private readonly edits: EditedMessage,
  ) {}

  get presence(): Presence {
    return this.live ? 'posted' : (this.unanswered ?? this.edits.presence);
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<Verdict>> {
    const { live, edits } = this;
    if (this.unanswered) return EMPTY;
    const draft = newest();
    // A status comes and goes, which only edits can show. The answer then takes its place in the same message.
    if (!live && (draft.status || edits.presence !== 'absent')) return edits.show(newest, reply);
    if (live && !canReach(live, draft)) return this.handOver(live, draft, FOR_CLEAN_UP).pipe(map(() => AGAIN));
    const step = this.stepTo(draft);
    if (!step) return EMPTY;
    const latest = (): Step => (newest() === draft ? step : (this.stepTo(newest()) ?? step));
    return live ? this.append(live, latest) : this.start(latest, reply);
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { live, caller } = this;
    const byEdits = defer(() => this.edits.finish(message, reply)).pipe(flaggedIf(() => this.forgetLost()));
    if (!live) return byEdits;
    const mended = defer(() => this.handOver(live, message, FOR_MESSAGES)).pipe(concatMap(() => byEdits));
    if (!canReach(live, message)) return mended;

    const rest = message.text.slice(live.text.length);
    // A stream is sure to carry only text, so an edit puts any other fields in.
    const stopped = sameContent(message, { text: message.text })
      ? this.stop(live, FOR_MESSAGES).pipe(map(() => E.right({ message, id: live.id, maybeRepeated: false })))
      : mended;
    if (rest === '') return stopped;
    return caller
      .insist('appendStream', () => this.stream.append(live.id, rest, toContent(message)), ONCE_FOR_SURE)
      .pipe(
        concatMap(({ outcome }) => {
          if (E.isRight(outcome)) return stopped;
          live.broken = outcome.left;
          return outcome.left.kind === 'stopped' ? of(outcome) : mended;
        }),
      );
  }

  close(isOutdated: boolean): Observable<unknown> {
    const { live, edits } = this;
    if (this.unanswered) this.caller.note('preview-left', NO_ANSWER);
    if (live && isOutdated) edits.adopt(live.id, false);
    return concat(live ? this.stop(live, FOR_CLEAN_UP) : EMPTY, edits.close(isOutdated));
  }

  /** Nothing, unless the draft has settled text that goes on from what has been streamed. */
  private stepTo(draft: Draft): Step | undefined {
    const streamed = this.live?.text ?? '';
    const text = draft.status ? '' : this.caller.originOf(draft).settled();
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
        this.live = { id: idOf(outcome.right), text: step.text };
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
          return DONE;
        }
        const { kind } = outcome.left;
        if (kind === 'wait' || kind === 'retry' || kind === 'stopped') return outcome;
        live.broken = outcome.left;
        return AGAIN;
      }),
    );
  }

  private handOver(live: Live, update: Update, persistence: Persistence): Observable<unknown> {
    const reason = live.broken?.reason ?? 'Text that it had shown has changed.';
    if (!canReach(live, update)) this.caller.note('stream-ended', `The native stream goes on by edits: ${reason}`);
    return this.stop(live, persistence).pipe(map(() => this.edits.adopt(live.id, live.broken?.timedOut === true)));
  }

  private stop(live: Live, persistence: Persistence): Observable<unknown> {
    return this.caller
      .insist('stopStream', () => this.stream.stop(live.id), persistence)
      .pipe(
        map(({ outcome }) => {
          this.live = undefined;
          if (E.isRight(outcome) || outcome.left.kind === 'gone' || outcome.left.kind === 'stopped') return;
          this.caller.note('preview-left', `A native stream could not be closed: ${outcome.left.reason}`);
        }),
      );
  }
}

/** Whether appending can turn a stream into an update. */
const canReach = (live: Live, { text }: Update): boolean => !live.broken && text.startsWith(live.text);
