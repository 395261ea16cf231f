import { catchError, defer, EMPTY, endWith, interval, Subscription, type SchedulerLike } from 'rxjs';
import type { Note } from '../model/index.js';
import { ABANDONED_AFTER_MS, keepsRequestsApart, POLL_EVERY_MS } from '../support/runtime.js';
import type { DeliverSettings } from './options.js';
import { SendQueue } from './sendQueue.js';
import type { Turns } from './sharedTurns.js';

/** The open replies of one chat and thread. */
class Conversation {
  /** Oldest first. */
  readonly turns = new Set<Turn>();
  /** Those that were cancelled, interrupted or unsubscribed from, and are still cleaning up. */
  readonly stopping = new Set<Turn>();
  readonly sendQueue = new SendQueue();

  remove(turn: Turn): void {
    this.sendQueue.leave(turn);
    this.turns.delete(turn);
    this.stopping.delete(turn);
  }
}

interface Registry {
  readonly open: Map<string, Conversation>;
  /**
   * The conversations in which a stopped reply has just settled, so that code that awaits it may not have run yet. Any
   * timer may empty this, since a timer comes after every promise that is due.
   */
  readonly justStopped: Set<string>;
}

const registries = new WeakMap<SchedulerLike, Registry>();

/** How many conversations are remembered. */
export const openConversations = (scheduler: SchedulerLike): number => registries.get(scheduler)?.open.size ?? 0;

/** A reply's place among the open replies of its conversation, which decides when it opens its source. */
export class Turn {
  private readonly registry: Registry;
  private readonly conversation: Conversation;
  /** Set while the reply waits for others to settle. */
  private onTurn: (() => void) | undefined;
  private timer: Subscription | undefined;
  /** On workerd one request must not call into another. So each reply polls, and others only set `isInterrupted`. */
  private readonly polling: Subscription | undefined;
  private polledAt: number;
  private isInterrupted = false;
  /** Its place among the replies of all processes, if it has one. */
  private readonly sharedPlace = new Subscription();
  private isBehindOtherProcess = false;

  constructor(
    private readonly key: string,
    private readonly overlap: DeliverSettings['overlap'],
    private readonly scheduler: SchedulerLike,
    private readonly onInterrupt: () => void,
  ) {
    this.registry = registries.get(scheduler) ?? { open: new Map(), justStopped: new Set() };
    registries.set(scheduler, this.registry);
    this.conversation = this.registry.open.get(key) ?? new Conversation();
    this.registry.open.set(key, this.conversation);
    this.conversation.turns.add(this);
    this.polledAt = scheduler.now();
    if (keepsRequestsApart())
      this.polling = interval(POLL_EVERY_MS, scheduler).subscribe(() => this.poll(scheduler.now()));
  }

  get sendQueue(): SendQueue {
    return this.conversation.sendQueue;
  }

  /** Interrupts the replies that must make way, and tells whether this one may open its source at once. */
  claim(shared: Turns | undefined, onNote: (note: Note) => void): boolean {
    if (shared) this.join(shared, onNote);
    const { turns, stopping } = this.conversation;
    if (this.overlap === 'allow') {
      // This gives them a deadline. After a mere unsubscribe, their clean-up could hold this reply up for minutes.
      for (const turn of stopping) turn.interrupt();
      return stopping.size === 0 && !this.registry.justStopped.has(this.key);
    }
    if (this.overlap === 'interrupt') {
      const all = [...turns];
      for (const turn of all.slice(0, all.indexOf(this))) turn.interrupt();
    }
    return false;
  }

  /** Calls back once the turn has come. It does so on a timer, so code that awaits an earlier reply has run by then. */
  wait(onTurn: () => void): void {
    this.onTurn = onTurn;
    this.check();
  }

  markStopping(): void {
    this.conversation.stopping.add(this);
  }

  interrupt(): void {
    if (this.polling) this.isInterrupted = true;
    else this.onInterrupt();
  }

  /** The reply has settled. */
  leave(): void {
    const { turns, stopping } = this.conversation;
    const { open, justStopped } = this.registry;
    const wasStopped = stopping.has(this);
    this.onTurn = undefined;
    this.timer?.unsubscribe();
    this.polling?.unsubscribe();
    this.sharedPlace.unsubscribe();
    this.conversation.remove(this);
    if (wasStopped) {
      justStopped.add(this.key);
      this.scheduler.schedule(() => justStopped.clear());
    }
    const [first] = turns;
    if (!first) open.delete(this.key);
    else for (const turn of wasStopped ? turns : [first]) if (!turn.polling) turn.check();
  }

  /** A reply that allows overlap joins too, so that other processes can wait for it or interrupt it. */
  private join(shared: Turns, onNote: (note: Note) => void): void {
    const { key, overlap, scheduler } = this;
    this.isBehindOtherProcess = true;
    const news = defer(() => shared.join(key, { interrupts: overlap === 'interrupt', scheduler, onNote })).pipe(
      catchError(() => {
        onNote({
          code: 'turns-local',
          message: '`turns` failed, so the reply takes its turn within this process only.',
        });
        return EMPTY;
      }),
      endWith('first'),
    );
    this.sharedPlace.add(
      news.subscribe((word) => {
        if (word === 'interrupted') return this.onInterrupt();
        this.isBehindOtherProcess = false;
        this.check();
      }),
    );
  }

  private get hasCome(): boolean {
    const { turns, stopping } = this.conversation;
    const [first = this] = turns;
    return stopping.size === 0 && (this.overlap === 'allow' || (first === this && !this.isBehindOtherProcess));
  }

  private check(): void {
    const { onTurn } = this;
    if (!onTurn || !this.hasCome) return;
    this.onTurn = undefined;
    // Another reply may be stopped before the timer fires.
    this.timer = this.scheduler.schedule(() => (this.hasCome ? onTurn() : this.wait(onTurn)));
  }

  private poll(now: number): void {
    const { conversation } = this;
    // The request of a stopped reply may have ended before its own timer could do this.
    this.registry.justStopped.clear();
    // If the whole runtime has stalled, the others have not polled either, though their requests are alive.
    if (now - this.polledAt > ABANDONED_AFTER_MS / 2) for (const turn of conversation.turns) turn.polledAt = now;
    this.polledAt = now;
    if (this.isInterrupted) this.onInterrupt();
    this.check();
    for (const [first] of [conversation.turns, conversation.stopping])
      if (first && now - first.polledAt > ABANDONED_AFTER_MS) conversation.remove(first);
  }
}
