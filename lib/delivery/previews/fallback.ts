import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, EMPTY, map, of, tap, type Observable } from 'rxjs';
import type { Draft, Message, Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { send } from '../calls/send.js';
import { isStatus, type Closing, type Preview, type Shown, type Verdict } from './preview.js';

const MOST_FAILURES_IN_A_ROW = 3;

/** Uses the first of some previews, the next whenever one keeps failing, and in the end none. */
export class Fallback {
  private level = 0;
  private failures = 0;
  private hasShownAnswer = false;
  /** A preview that was given up while it held the message being written, and so still has to finish it. */
  private holder: Preview | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly previews: readonly Preview[],
  ) {}

  get current(): Preview | undefined {
    return this.holder ?? this.previews[this.level];
  }

  get shown(): Shown | undefined {
    return this.current?.shown;
  }

  show(newest: () => Draft, reply: boolean): Observable<Verdict> {
    const { current } = this;
    if (!current || this.holder) return EMPTY;
    const { mention } = this.caller;
    if (!mention.isDue) return this.showIn(current, newest, reply);
    if (!this.hidesMention) {
      return this.showIn(current, () => mention.addTo(newest()), reply).pipe(
        tap(() => (this.hasShownAnswer ||= this.shown !== undefined && !isStatus(this.shown))),
      );
    }
    const draft = newest();
    return draft.status ? this.showIn(current, () => draft, reply) : this.clear().pipe(map(() => 'again'));
  }

  /** Whether the mention would come by an edit of a status, which notifies nobody. */
  private get hidesMention(): boolean {
    return this.caller.mention.isDue && !this.hasShownAnswer && isStatus(this.shown);
  }

  private showIn(current: Preview, newest: () => Draft, reply: boolean): Observable<Verdict> {
    return current.show(newest, reply).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return this.absorb(current, outcome.left);
        this.failures = 0;
        return outcome.right;
      }),
    );
  }

  finish(message: Message, reply: boolean): Observable<Outcome<Receipt>> {
    const whole = this.caller.mention.addTo(message);
    const finish = (): Observable<Outcome<Receipt>> =>
      this.current?.finish(whole, reply) ?? send(this.caller, whole, reply);
    const finished = this.hidesMention ? this.clear().pipe(concatMap(finish)) : finish();
    return finished.pipe(tap((outcome) => E.isRight(outcome) && this.moveOn()));
  }

  /** Takes the preview away, and emits once. */
  clear(): Observable<unknown> {
    return (this.current?.clear() ?? of(undefined)).pipe(tap(() => this.moveOn()));
  }

  close(closing: Closing): Observable<unknown> {
    return concat(...this.previews.map((preview) => preview.close(closing)), this.caller.doChores());
  }

  private moveOn(): void {
    this.holder = undefined;
    if (this.current?.isSpent) this.level += 1;
  }

  private absorb(failed: Preview, { kind, reason }: Setback): Verdict {
    if (kind === 'stopped' || this.caller.brake.is('halted')) return 'done';
    if (kind === 'wait') return 'again';
    const { name, presence } = failed;
    this.failures += 1;
    if (kind !== 'fatal' && (this.failures < MOST_FAILURES_IN_A_ROW || presence === 'unconfirmed')) {
      this.caller.absorb('draft-dropped', reason);
      return presence === 'unconfirmed' ? 'soon' : 'done';
    }
    this.failures = 0;
    const next = this.previews[++this.level]?.name ?? 'no preview';
    if (presence !== 'absent' && presence !== 'floating') this.holder = failed;
    this.caller.absorb('preview-fallback', `${reason} (The reply goes on with ${next} in place of ${name}.)`);
    return 'again';
  }
}
