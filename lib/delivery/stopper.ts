import { noop, Subscription } from 'rxjs';
import type { StoppedBy } from '../model/index.js';
import { aborts } from '../support/aborts.js';
import type { Caller } from './calls/caller.js';
import type { PreviewChain } from './previews/previewChain.js';

/** How long the call in flight may still take once a reply has halted. */
const GRACE_MS = 3000;
/** How long a cancelled reply may take to settle, clean-up included. */
const DEADLINE_MS = 5000;

/** Listens for whatever stops a reply, and moves its `StopState` on as the time limits pass. */
export class Stopper {
  /** The first stop that came. */
  by: StoppedBy | undefined;
  /** What the `cancel` observable failed with. */
  failure: { readonly error: unknown } | undefined;
  private hasDeadline = false;
  /** The timers and listeners. It is closed once the reply has settled. */
  private readonly watches = new Subscription();

  constructor(
    private readonly caller: Caller,
    private readonly previews: PreviewChain,
    private readonly onHalted: () => void,
  ) {}

  watchCancel(): void {
    const { cancel } = this.caller.settings;
    if (!cancel) return;
    const next = (): void => this.cancel('cancel');
    const error = (cause: unknown): void => {
      this.failure = { error: cause };
      next();
    };
    this.watches.add(aborts(cancel).subscribe({ next, error }));
  }

  watchSignal(onSignal: () => void): void {
    const { signal } = this.caller.settings;
    // `streamReply` reports the signal's error, which then arrives here as an error of the source.
    if (signal) this.watches.add(aborts(signal).subscribe({ next: onSignal, error: noop }));
  }

  /** Notes a stop that leaves delivery running. */
  record(by: StoppedBy): void {
    this.by ??= by;
  }

  /** Stops the source, and lets no call start except for clean-up. There is no `by` if a limit was passed. */
  halt(by?: StoppedBy): void {
    const { stop } = this.caller;
    if (stop.isHalted) return;
    this.by ??= by;
    this.after(GRACE_MS, () => {
      // Without its answer, nothing could close what this call opens. So only a reply with a deadline gives it up.
      if (this.hasDeadline || this.previews.current?.presence !== 'opening') stop.moveTo('callGivenUp');
    });
    stop.moveTo('halted');
    this.onHalted();
  }

  /** Halts, and makes the conversation's other replies wait until this one has settled. */
  leave(by: StoppedBy): void {
    if (this.watches.closed) return;
    this.caller.turn?.markStopping();
    this.halt(by);
  }

  /** Leaves, and settles by the deadline. */
  cancel(by: StoppedBy): void {
    if (this.watches.closed || this.hasDeadline) return;
    this.hasDeadline = true;
    this.after(DEADLINE_MS, () => this.caller.stop.moveTo('cleanUpGivenUp'));
    this.leave(by);
  }

  dispose(): void {
    this.watches.unsubscribe();
  }

  private after(ms: number, work: () => void): void {
    this.watches.add(this.caller.scheduler.schedule(work, ms));
  }
}
