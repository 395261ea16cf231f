import { Observable, type SchedulerLike, type Subscriber, type Subscription } from 'rxjs';

/** Tells the operator that draws the drafts when delivery could show one, so that none is drawn in vain. */
export class DraftDemand {
  /** How long until a new draft could be shown, or `Infinity` if that is not known yet. Delivery sets this. */
  waitMs = (): number => 0;
  private listener: Subscriber<void> | undefined;
  private timer: Subscription | undefined;

  /** Emits when a draft could be shown, which may be at once. */
  readonly ready = new Observable<void>((subscriber) => {
    this.listener = subscriber;
    subscriber.add(() => this.listener === subscriber && this.takeListener());
    this.reconsider();
  });

  constructor(private readonly scheduler: SchedulerLike) {}

  /** Asks for a draft that has been put off. It has arrived by the time this returns. */
  ask(): void {
    this.takeListener()?.next();
  }

  /** The time to wait may have changed. */
  reconsider(): void {
    if (!this.listener) return;
    this.timer?.unsubscribe();
    const ms = this.waitMs();
    if (ms <= 0) this.ask();
    else if (ms < Infinity) this.timer = this.scheduler.schedule(() => this.ask(), ms);
  }

  private takeListener(): Subscriber<void> | undefined {
    const { listener } = this;
    this.listener = undefined;
    this.timer?.unsubscribe();
    return listener;
  }
}
