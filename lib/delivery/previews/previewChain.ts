import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, EMPTY, map, of, tap, type Observable } from 'rxjs';
import type { Draft, Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, CallFailure } from '../calls/outcome.js';
import { send, type Outgoing } from '../calls/send.js';
import { isStatus, type Closing, type Preview, type Shown, type NextTry } from './preview.js';

const MOST_FAILURES_IN_A_ROW = 3;

/** The kinds of preview that a reply can use, best first. When one keeps failing it uses the next, and in the end none. */
export class PreviewChain {
  private level = 0;
  private failures = 0;
  /** Whether a preview of the answer has been in the chat, with the mention. */
  private hasShownAnswer = false;
  /** A preview that was given up while it held the message being written, and so still has to finish it. */
  private givenUp: Preview | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly previews: readonly Preview[],
  ) {}

  get current(): Preview | undefined {
    return this.givenUp ?? this.previews[this.level];
  }

  /** Whether the chat has a message for the one that is being written. */
  get isPosted(): boolean {
    return this.current?.presence === 'posted';
  }

  get shown(): Shown | undefined {
    return this.current?.shown;
  }

  /** What is still shown once the previews have closed. That may be in one that is no longer in use. */
  get leftInChat(): Shown | undefined {
    return this.shown ?? this.previews.find(({ isUsedUp }) => isUsedUp)?.shown;
  }

  show(newest: () => Draft, reply: boolean): Observable<NextTry> {
    const { current } = this;
    if (!current || this.givenUp) return EMPTY;
    if (!this.caller.mention.isDue) return this.showIn(current, newest, reply);
    if (!this.hidesMention) {
      return this.showIn(current, newest, reply).pipe(
        tap(() => (this.hasShownAnswer ||= this.shown !== undefined && !isStatus(this.shown))),
      );
    }
    const draft = newest();
    return draft.status ? this.showIn(current, () => draft, reply) : this.clear().pipe(map(() => 'again'));
  }

  /** Whether the mention would arrive by an edit of a status. An edit notifies nobody, so the status has to go first. */
  private get hidesMention(): boolean {
    return this.caller.mention.isDue && !this.hasShownAnswer && isStatus(this.shown);
  }

  private showIn(current: Preview, newest: () => Draft, reply: boolean): Observable<NextTry> {
    return current.show(newest, reply).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return this.noteFailure(current, outcome.left);
        this.failures = 0;
        return outcome.right;
      }),
    );
  }

  finish(outgoing: Outgoing): Observable<Outcome<Receipt>> {
    const finish = (): Observable<Outcome<Receipt>> => this.current?.finish(outgoing) ?? send(this.caller, outgoing);
    const finished = this.hidesMention ? this.clear().pipe(concatMap(finish)) : finish();
    return finished.pipe(tap((outcome) => E.isRight(outcome) && this.moveOn()));
  }

  /** Takes the preview away, and emits once. */
  clear(): Observable<unknown> {
    return (this.current?.clear() ?? of(undefined)).pipe(tap(() => this.moveOn()));
  }

  close(closing: Closing): Observable<unknown> {
    return concat(...this.previews.map((preview) => preview.close(closing)), this.caller.cleanUpCalls());
  }

  private moveOn(): void {
    this.givenUp = undefined;
    if (this.current?.isUsedUp) this.level += 1;
  }

  private noteFailure(failed: Preview, { kind, reason }: CallFailure): NextTry {
    if (kind === 'stopped' || this.caller.stop.isHalted) return 'done';
    if (kind === 'wait') return 'again';
    const { name, presence } = failed;
    this.failures += 1;
    if (kind !== 'fatal' && (this.failures < MOST_FAILURES_IN_A_ROW || presence === 'unconfirmed')) {
      this.caller.absorb('draft-dropped', reason);
      return presence === 'unconfirmed' ? 'soon' : 'done';
    }
    this.failures = 0;
    const next = this.previews[++this.level]?.name ?? 'no preview';
    if (presence !== 'absent' && presence !== 'nativeDraft') this.givenUp = failed;
    this.caller.absorb('preview-fallback', `${reason} (The reply goes on with ${next} in place of ${name}.)`);
    return 'again';
  }
}
