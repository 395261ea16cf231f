import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type Observable } from 'rxjs';
import type { Call, Content, Message, ToolUse } from '../../model/index.js';
import type { Caller, Tried } from '../calls/caller.js';
import type { CallFailure, Outcome } from '../calls/outcome.js';
import { FEW_TRIES, FOR_CLOSING_STREAMS, FOR_FINISHING, FOR_MESSAGES, type RetryPolicy } from '../calls/retryPolicy.js';
import { AGAIN, DONE, isStatus, type NextTry, type Shown } from './preview.js';
import type { Step, Stream, Streamed } from './streamStep.js';
import { closeTasks } from './taskCards.js';

/** An append that may have arrived is not repeated, because that would repeat its text. */
const FOR_LAST_APPEND: RetryPolicy = { ...FOR_FINISHING, repeatable: false };
/** The failures that may pass. */
const PASSING = new Set(['wait', 'retry', 'unsure']);

/** The failures that leave a stream as it was. */
export const HARMLESS = new Set(['wait', 'retry', 'stopped']);

/** A native stream that has started and has not been stopped, and the calls that can be made on it. */
export class OpenStream implements Streamed {
  text = '';
  shown: Shown | undefined;
  isUncertain = false;
  /** The failure after which nothing more can be appended. */
  brokenBy: CallFailure | undefined;

  constructor(
    private readonly caller: Caller,
    readonly stream: Stream,
    readonly id: string,
    /** The tools that it may show as running, by id. */
    readonly openTasks = new Map<string, ToolUse>(),
  ) {}

  /** Notes that the platform has taken a step. */
  took(step: Step): void {
    this.text = step.text;
    this.shown = { id: this.id, update: step.draft, isPartial: this.stream.whole !== 'revises' };
    this.isUncertain = false;
  }

  /** Whether appending can turn the stream into this content. */
  canReach({ text }: Content): boolean {
    return !this.brokenBy && (this.stream.whole === 'revises' || text.startsWith(this.text));
  }

  /** Brings the stream up to the latest step, in one optional call. */
  append(latest: () => Step): Observable<Outcome<NextTry>> {
    const { stream } = this;
    let step: Step;
    const call = (): Call => {
      step = latest();
      return stream.append(this.id, stream.whole ? step.text : step.text.slice(this.text.length), step.content);
    };
    return this.caller.optional('appendStream', call).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          this.took(step);
          return DONE;
        }
        if (HARMLESS.has(outcome.left.kind)) return outcome;
        const isUnsure = outcome.left.kind === 'unsure';
        this.isUncertain ||= isUnsure;
        if (isUnsure && stream.whole) {
          // The next call sends all the text again. That text must go on from this one, in case this one arrived.
          this.text = step.text;
          return outcome;
        }
        this.brokenBy = outcome.left;
        return AGAIN;
      }),
    );
  }

  /** Gives the stream the last of a message's text. For one that takes the whole text, that call also stops it. */
  complete(message: Message, content: Content): Observable<Outcome<unknown>> {
    const { caller, stream, id } = this;
    const rest = content.text.slice(this.text.length);
    if (!stream.whole && rest === '') return of(E.right(undefined));
    // Without edits, giving up would leave the stream in the chat above a second copy.
    const tries = caller.transport.editing && FEW_TRIES;
    // Such a stream's rate counts each call, so its stop always waits a little. Sending anew would show the text twice.
    const policy = { ...(stream.whole === 'extends' ? FOR_MESSAGES : FOR_FINISHING), ...tries };
    const stop = (): Observable<Tried<unknown>> =>
      caller.required('stopStream', () => stream.stop(id, content), policy);
    const tried = stream.whole
      ? this.closeTasks(FOR_CLOSING_STREAMS).pipe(concatMap(stop))
      : caller.required('appendStream', () => stream.append(id, rest, content), { ...FOR_LAST_APPEND, ...tries });
    return tried.pipe(
      map(({ outcome }) => {
        if (E.isRight(outcome)) this.shown = { id, update: message, isPartial: false };
        else this.brokenBy = outcome.left;
        this.isUncertain = E.isLeft(outcome) && (this.isUncertain || outcome.left.kind === 'unsure');
        return outcome;
      }),
    );
  }

  /** Emits false if the call was skipped. */
  closeTasks(policy: RetryPolicy): Observable<boolean> {
    return closeTasks(this.caller, this.stream, this, policy);
  }

  /** Closes the stream's tasks, and then the stream. Emits false if a call was skipped or put off, and is still to be made. */
  stop(policy: RetryPolicy): Observable<boolean> {
    const { caller, stream } = this;
    const isOver = ({ outcome }: Tried<unknown>): boolean => {
      if (E.isRight(outcome)) return true;
      const { kind, reason, skipped } = outcome.left;
      if ((skipped && !policy.isCleanUp) || (policy.mayPutOff && PASSING.has(kind))) return false;
      // The stream has expired or its message was deleted, and only an edit can tell which.
      if (kind === 'gone' && this.shown && !isStatus(this.shown)) this.isUncertain = true;
      const isClosed = !skipped && (kind === 'gone' || kind === 'stopped');
      if (!isClosed) caller.absorb('preview-left', `Its stream could not be closed. ${reason}`);
      return true;
    };
    return this.closeTasks(policy).pipe(
      concatMap((wasTried) =>
        wasTried || policy.isCleanUp
          ? caller.required('stopStream', () => stream.stop(this.id), policy).pipe(map(isOver))
          : of(false),
      ),
    );
  }
}
