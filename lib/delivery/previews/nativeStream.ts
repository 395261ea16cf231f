import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, EMPTY, map, of } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Draft, Message } from '../../model/messages.js';
import { FOR_CLEAN_UP, FOR_MESSAGES } from '../calls/persistence.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import type { Persistence } from '../calls/persistence.js';
import type { EditedMessage } from './editedMessage.js';
import { AGAIN, DONE, UNCONFIRMED } from './strategy.js';
import type { Preview } from './strategy.js';
import { flaggedIf, idOf } from '../calls/send.js';
import type { Receipt, Transport } from '../../model/transport.js';

/** A repeated append repeats its text. */
const ONCE_FOR_SURE: Persistence = { ...FOR_MESSAGES, repeatable: false };

interface Live {
  readonly id: string;
  text: string;
  /** Why nothing more can be appended. */
  broken?: Setback;
}

/** The platform's own stream, which can only be appended to. When that will not do, edits take the message over. */
export class NativeStream implements Preview {
  readonly name = 'a native stream';
  private isStarting = false;
  private live: Live | undefined;
  /** A stream was started with no answer, so it may be there. */
  private unconfirmed = false;

  constructor(
    private readonly caller: Caller,
    private readonly stream: NonNullable<Transport['stream']>,
    private readonly edits: EditedMessage,
  ) {}

  get isVisible(): boolean {
    return this.live !== undefined || this.edits.isVisible;
  }

  get holdsMessage(): boolean {
    return this.live !== undefined || this.unconfirmed || this.edits.holdsMessage;
  }

  get isOpening(): boolean {
    return this.isStarting || this.edits.isOpening;
  }

  show(newest: () => Draft, reply: boolean): Observable<Outcome<'done' | 'again'>> {
    const { live } = this;
    if (this.unconfirmed) return EMPTY;
    // A status comes and goes, which only edits can show. The answer then takes its place in the same message.
    if (!live && (newest().status || this.edits.holdsMessage)) return this.edits.show(newest, reply);
    if (!live) return this.settled(newest()) === '' ? EMPTY : this.start(newest);
    if (live.broken || !newest().text.startsWith(live.text))
      return this.handOver(live, FOR_CLEAN_UP).pipe(map(() => AGAIN));
    return this.settled(newest()).length > live.text.length ? this.append(live, newest) : EMPTY;
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const { live, caller } = this;
    const byEdits = defer(() => this.edits.finish(message, reply)).pipe(flaggedIf(() => this.forgetDoubt()));
    if (!live) return byEdits;
    const mended = defer(() => this.handOver(live, FOR_MESSAGES)).pipe(concatMap(() => byEdits));
    if (live.broken || !message.text.startsWith(live.text)) return mended;

    const rest = message.text.slice(live.text.length);
    const stopped = defer(() => this.stop(live, FOR_MESSAGES)).pipe(
      map(() => E.right({ message, id: live.id, maybeRepeated: false })),
    );
    if (rest === '') return stopped;
    return caller
      .insist('appendStream', () => this.stream.append(live.id, rest), ONCE_FOR_SURE)
      .pipe(
        concatMap(({ outcome }) => {
          if (E.isRight(outcome)) return stopped;
          live.broken = outcome.left;
          return outcome.left.kind === 'stopped' ? of(outcome) : mended;
        }),
      );
  }

  close(): Observable<unknown> {
    return concat(
      defer(() => {
        if (this.unconfirmed) this.caller.onNote(UNCONFIRMED);
        return this.live ? this.stop(this.live, FOR_CLEAN_UP) : EMPTY;
      }),
      this.edits.close(),
    );
  }

  private settled(draft: Draft): string {
    return draft.status ? '' : this.caller.originOf(draft).settled();
  }

  private forgetDoubt(): boolean {
    const { unconfirmed } = this;
    this.unconfirmed = false;
    return unconfirmed;
  }

  private start(newest: () => Draft): Observable<Outcome<'done'>> {
    let text = this.settled(newest());
    const call = (): ReturnType<typeof this.stream.start> => {
      text = this.settled(newest()) || text;
      this.isStarting = true;
      return this.stream.start(text);
    };
    return this.caller.offer('startStream', call, 'stopStream').pipe(
      map((outcome) => {
        this.isStarting = false;
        if (E.isRight(outcome)) this.live = { id: idOf(outcome.right), text };
        else this.unconfirmed = outcome.left.kind === 'unsure';
        return E.isRight(outcome) ? DONE : outcome;
      }),
    );
  }

  private append(live: Live, newest: () => Draft): Observable<Outcome<'done' | 'again'>> {
    let text = this.settled(newest());
    const call = (): ReturnType<typeof this.stream.append> => {
      const latest = this.settled(newest());
      if (latest.startsWith(text)) text = latest;
      return this.stream.append(live.id, text.slice(live.text.length));
    };
    return this.caller.offer('appendStream', call).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          live.text = text;
          return DONE;
        }
        const { kind } = outcome.left;
        if (kind === 'wait' || kind === 'retry' || kind === 'stopped') return outcome;
        live.broken = outcome.left;
        return AGAIN;
      }),
    );
  }

  private handOver(live: Live, persistence: Persistence): Observable<unknown> {
    const reason = live.broken?.reason ?? 'Text that it had shown has changed.';
    this.caller.onNote({ code: 'stream-ended', message: `The native stream goes on by edits: ${reason}` });
    return this.stop(live, persistence).pipe(map(() => this.edits.adopt(live.id, live.broken?.timedOut === true)));
  }

  private stop(live: Live, persistence: Persistence): Observable<unknown> {
    return this.caller
      .insist('stopStream', () => this.stream.stop(live.id), persistence)
      .pipe(
        map(({ outcome }) => {
          this.live = undefined;
          if (E.isRight(outcome) || outcome.left.kind === 'gone' || outcome.left.kind === 'stopped') return;
          this.caller.onNote({
            code: 'preview-left',
            message: `A native stream could not be closed: ${outcome.left.reason}`,
          });
        }),
      );
  }
}
