import { Observable, Subscription } from 'rxjs';
import type { Observer, OperatorFunction, SchedulerLike, Subscriber } from 'rxjs';
import { subscribeWithin } from './subscribeWithin.js';

/** The state of one subscription to an operator, and what it does with each notification. */
export interface Machine<In> {
  next(value: In): void;
  /** The source has ended: hand on what is held. `failed` tells an error from completion. */
  flush(failed: boolean): void;
  /** How many characters of plain text it would now pass on at once and unchanged. See `isPlainText`. Default: none. */
  plainRoom?(): number;
}

/** One timer. Setting it again replaces the time set before. */
export interface Alarm {
  /** Rings after a delay, or at a notifier's first value. That may be at once, so set a notifier last in a step. */
  set(when: number | Observable<unknown>): void;
  clear(): void;
}

export interface Outlet<Out> {
  readonly emit: (value: Out) => void;
  readonly alarm: (scheduler: SchedulerLike, ring: () => void) => Alarm;
}

/**
 * Makes an operator of a machine, and keeps the promises that all of ours share. Values leave only once the step that
 * made them is over, and in order, so a subscriber that feeds the source finds the state complete. An error, whether
 * from the source or thrown by a step, follows what `flush` hands on. Unsubscribing stops the source and every alarm.
 */
export function operate<In, Out>(create: (outlet: Outlet<Out>) => Machine<In>): OperatorFunction<In, Out> {
  return (source) => new Observable((subscriber) => new Run(subscriber, create).read(source));
}

/** One subscription, in one object: with thousands of open replies, each object that a token passes is a cache miss. */
class Run<In, Out> implements Observer<In> {
  private readonly machine: Machine<In>;
  private readonly outbox: Out[] = [];
  private upstream: Subscriber<In> | undefined;
  private sending = false;
  private ending: { readonly error: unknown } | 'complete' | undefined;

  constructor(
    private readonly subscriber: Subscriber<Out>,
    create: (outlet: Outlet<Out>) => Machine<In>,
  ) {
    this.machine = create({ emit: this.hold.bind(this), alarm: this.alarm.bind(this) });
  }

  read(source: Observable<In>): void {
    // A synchronous source runs before `subscribe` returns, so its subscriber is tied to ours beforehand.
    new Observable<In>((upstream) => {
      this.upstream = upstream;
      this.subscriber.add(upstream);
      source.subscribe(upstream);
    }).subscribe(this);
  }

  next(value: In): void {
    try {
      this.machine.next(value);
    } catch (error) {
      return this.upstream?.error(error);
    }
    if (this.outbox.length > 0) this.send();
  }

  error(error: unknown): void {
    this.end({ error });
  }

  complete(): void {
    this.end('complete');
  }

  private hold(value: Out): void {
    this.outbox.push(value);
  }

  private send(): void {
    if (this.sending) return;
    const { outbox, subscriber } = this;
    this.sending = true;
    for (const value of outbox) subscriber.next(value);
    // Setting the length to 0 would free the array's store, to be allocated again for the next token.
    while (outbox.length > 0) outbox.pop();
    this.sending = false;
    if (this.ending === 'complete') subscriber.complete();
    else if (this.ending) subscriber.error(this.ending.error);
  }

  private end(ending: { readonly error: unknown } | 'complete'): void {
    this.ending = ending;
    try {
      this.machine.flush(ending !== 'complete');
    } catch (error) {
      if (ending === 'complete') this.ending = { error };
    }
    this.send();
  }

  private alarm(scheduler: SchedulerLike, ring: () => void): Alarm {
    let timer: Subscription | undefined;
    const clear = (): void => timer?.unsubscribe();
    const fire = (): void => {
      try {
        ring();
      } catch (error) {
        this.upstream?.error(error);
      }
      this.send();
    };
    const set = (when: number | Observable<unknown>): void => {
      clear();
      if (this.subscriber.closed) return;
      if (typeof when === 'number') return void (timer = scheduler.schedule(fire, when));
      const waiting = (timer = new Subscription());
      const next = (): void => {
        waiting.unsubscribe();
        fire();
      };
      subscribeWithin(waiting, when, { next, error: (error: unknown) => this.upstream?.error(error) });
    };
    this.subscriber.add(clear);
    return { clear, set };
  }
}
