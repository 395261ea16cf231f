import * as E from 'fp-ts/lib/Either.js';
import { map, tap, type Observable } from 'rxjs';
import { toContent, type SendOptions, type Sent } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import type { Persistence } from '../calls/persistence.js';
import { idOf } from '../calls/send.js';
import { shownBy, type Live, type Step, type Stream } from './liveStream.js';
import { DONE, type Verdict } from './preview.js';

/** A start whose answer was lost at `since`. */
interface LostStart {
  readonly step: Step;
  readonly options: SendOptions;
  readonly since: number;
}

/** Starts a native stream, and finds it again if the answer was lost. */
export class StreamStart {
  /** A start that has had no answer: not yet, or for good. */
  unanswered: 'opening' | 'lost' | undefined;
  private lost: LostStart | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly stream: Stream,
    private readonly onStarted: (live: Live) => void,
  ) {}

  /** A lost start that its nonce makes safe to repeat. */
  get repeatable(): LostStart | undefined {
    const { lost } = this;
    return lost && this.caller.remembersNonce(lost.since) ? lost : undefined;
  }

  /** One try, in a call that can be spared. */
  offer(latest: () => Step, options: SendOptions): Observable<Outcome<Verdict>> {
    let step: Step;
    const call = (): Sent => {
      step = latest();
      this.unanswered = 'opening';
      return this.stream.start(step.text, toContent(step.draft), options);
    };
    return this.caller.offer('startStream', call, 'stopStream').pipe(
      map((outcome) => {
        if (E.isRight(outcome)) {
          this.started(idOf(outcome.right), step);
          return DONE;
        }
        if (outcome.left.kind === 'unsure') this.lost ??= { step, options, since: this.caller.clock.now() };
        this.unanswered = this.lost && 'lost';
        return outcome;
      }),
    );
  }

  /** Repeats a lost start to learn its id. If that fails too, it is lost for good. */
  confirm({ step, options }: LostStart, persistence: Persistence): Observable<unknown> {
    return this.caller
      .insist('startStream', () => this.stream.start(step.text, toContent(step.draft), options), persistence)
      .pipe(
        tap(({ outcome }) => {
          this.lost = undefined;
          if (E.isRight(outcome)) this.started(idOf(outcome.right), step);
        }),
      );
  }

  /** Starts afresh, and tells whether that may leave a stream behind. */
  forget(): boolean {
    const wasLost = this.unanswered === 'lost';
    this.unanswered = this.lost = undefined;
    return wasLost;
  }

  private started(id: string, step: Step): void {
    this.forget();
    this.onStarted({ id, text: step.text, shown: shownBy(this.stream, step), openTasks: new Map() });
  }
}
