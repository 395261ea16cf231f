import * as E from 'fp-ts/lib/Either.js';
import { concat, EMPTY, map, tap, type Observable } from 'rxjs';
import type { Draft, Message, Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { send } from '../calls/send.js';
import type { Preview, Verdict } from './strategy.js';

const MOST_FAILURES_IN_A_ROW = 3;

/** Uses the first of some previews, the next whenever one keeps failing, and in the end none. */
export class Fallback {
  private level = 0;
  private failures = 0;
  /** A preview that was given up while it held the message being written, and so still has to finish it. */
  private holder: Preview | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly previews: readonly Preview[],
  ) {}

  get current(): Preview | undefined {
    return this.holder ?? this.previews[this.level];
  }

  show(newest: () => Draft, reply: boolean): Observable<Verdict> {
    const { current } = this;
    if (!current || this.holder) return EMPTY;
    return current.show(newest, reply).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return this.absorb(current, outcome.left);
        this.failures = 0;
        return outcome.right;
      }),
    );
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const finished = this.current?.finish(message, reply) ?? send(this.caller, message, reply);
    return finished.pipe(tap((outcome) => E.isRight(outcome) && (this.holder = undefined)));
  }

  close(isOutdated: boolean): Observable<unknown> {
    return concat(...this.previews.map((preview) => preview.close(isOutdated)));
  }

  private absorb(failed: Preview, { kind, reason }: Setback): Verdict {
    if (kind === 'stopped') return 'done';
    if (kind === 'wait') return 'again';
    const { name, presence } = failed;
    this.failures += 1;
    if (kind !== 'fatal' && (this.failures < MOST_FAILURES_IN_A_ROW || presence === 'unconfirmed')) {
      this.caller.note('draft-dropped', `A draft was not shown: ${reason}`);
      return presence === 'unconfirmed' ? 'soon' : 'done';
    }
    this.failures = 0;
    const next = this.previews[++this.level]?.name ?? 'no preview';
    if (presence !== 'absent' && presence !== 'floating') this.holder = failed;
    this.caller.note('preview-fallback', `The reply goes on with ${next} in place of ${name}: ${reason}`);
    return 'again';
  }
}
