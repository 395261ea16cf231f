import * as E from 'fp-ts/lib/Either.js';
import { concat, map } from 'rxjs';
import type { Observable } from 'rxjs';
import type { Draft, Message } from '../../model/messages.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { EditedMessage } from './editedMessage.js';
import { NativeDraft } from './nativeDraft.js';
import { noPreview } from './strategy.js';
import type { Preview, Verdict } from './strategy.js';
import { NativeStream } from './nativeStream.js';
import type { Receipt } from '../../model/transport.js';

const MOST_FAILURES_IN_A_ROW = 3;

/** The best preview that the transport has, and the next best whenever that one keeps failing. */
export class Previews {
  private readonly all: Preview[];
  private readonly none: Preview;
  private level = 0;
  private failures = 0;
  /** A preview that was given up while it held the message being written, and so still has to finish it. */
  private holder: Preview | undefined;

  constructor(private readonly caller: Caller) {
    const { draft, stream, editing } = caller.transport;
    const edits = editing && new EditedMessage(caller, editing);
    const native = draft
      ? new NativeDraft(caller, draft)
      : stream && edits && new NativeStream(caller, stream, edits);
    this.all = [native, edits].filter((preview) => preview !== undefined);
    this.none = noPreview(caller);
  }

  get current(): Preview {
    return this.holder ?? this.all[this.level] ?? this.none;
  }

  show(newest: () => Draft, reply: boolean): Observable<Verdict> {
    return (this.holder ? this.none : this.current).show(newest, reply).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return this.absorb(outcome.left);
        this.failures = 0;
        return outcome.right;
      }),
    );
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    return this.current.finish(message, reply).pipe(
      map((outcome) => {
        if (E.isRight(outcome)) this.holder = undefined;
        return outcome;
      }),
    );
  }

  close(): Observable<unknown> {
    // A stream closes the edits that it is built on.
    const [first] = this.all;
    return first instanceof NativeStream ? first.close() : concat(...this.all.map((preview) => preview.close()));
  }

  private absorb({ kind, reason }: Setback): Verdict {
    if (kind === 'stopped') return 'done';
    if (kind === 'wait') return 'again';
    const { current, caller } = this;
    this.failures += 1;
    if (kind !== 'fatal' && (this.failures < MOST_FAILURES_IN_A_ROW || current.isInDoubt)) {
      caller.onNote({ code: 'draft-dropped', message: `A draft was not shown: ${reason}` });
      return current.isInDoubt ? 'soon' : 'done';
    }
    this.failures = 0;
    this.level += 1;
    const next = this.current;
    if (current.holdsMessage) this.holder = current;
    caller.onNote({
      code: 'preview-fallback',
      message: `The reply goes on with ${next.name} in place of ${current.name}: ${reason}`,
    });
    return 'again';
  }
}
