import { interval, type SchedulerLike, type Subscription } from 'rxjs';
import { ABANDONED_AFTER_MS, keepsRequestsApart, POLL_EVERY_MS } from '../support/runtime.js';

/** How long a reply that is getting no message out may keep the others from sending theirs. */
const FLOOR_LAPSES_MS = 15_000;

/** The open replies of one chat and thread. */
interface Conversation {
  /** Oldest first. */
  readonly seats: Set<Seat>;
  /** The replies that were cancelled, interrupted or unsubscribed from, and are still cleaning up. */
  readonly stopping: Set<Seat>;
  /** The replies that have messages ready. The first has the floor. */
  readonly ready: Set<Seat>;
  /** Whose message is the last in the chat. */
  speaker: Seat | undefined;
  /** Grows with each sign that the floor is not stuck. */
  moves: number;
}

interface Registry {
  readonly open: Map<string, Conversation>;
  /**
   * The conversations in which a stopped reply has just settled, so that code that awaits it may not have run yet. Any
   * timer empties this, since timers come after every promise that is due.
   */
  readonly justStopped: Set<string>;
}

const registries = /* @__PURE__ */ new WeakMap<SchedulerLike, Registry>();

/** How many conversations are remembered. */
export const openConversations = (scheduler: SchedulerLike): number => registries.get(scheduler)?.open.size ?? 0;

/** A reply's place among those of its conversation. */
export class Seat {
  private readonly registry: Registry;
  private readonly conversation: Conversation;
  private awaited: { readonly allEarlier: boolean; readonly callback: () => void } | undefined;
  /** Where requests are kept apart, other replies only leave word, and this finds it. */
  private readonly polling: Subscription | undefined;
  private polledAt: number;
  private isInterrupted = false;
  private watched: { readonly moves: number; readonly since: number } | undefined;

  constructor(
    private readonly key: string,
    private readonly scheduler: SchedulerLike,
    private readonly onInterrupt: () => void,
  ) {
    this.registry = registries.get(scheduler) ?? { open: new Map(), justStopped: new Set() };
    registries.set(scheduler, this.registry);
    this.conversation = this.registry.open.get(key) ?? {
      seats: new Set(),
      stopping: new Set(),
      ready: new Set(),
      speaker: undefined,
      moves: 0,
    };
    this.registry.open.set(key, this.conversation);
    this.conversation.seats.add(this);
    this.polledAt = scheduler.now();
    if (keepsRequestsApart())
      this.polling = interval(POLL_EVERY_MS, scheduler).subscribe(() => this.poll(scheduler.now()));
  }

  /** Whether another reply's message has come since this one's last. */
  get wasTalkedOver(): boolean {
    return (this.conversation.speaker ?? this) !== this;
  }

  /** Whether a stopped reply has yet to settle, or code that awaits one has yet to run. */
  get followsStop(): boolean {
    return this.conversation.stopping.size > 0 || this.registry.justStopped.has(this.key);
  }

  interruptEarlier(): void {
    const seats = [...this.conversation.seats];
    for (const seat of seats.slice(0, seats.indexOf(this))) seat.interrupt();
  }

  /** Gives the stopped replies the deadline of a cancel. After a mere unsubscribe, clean-up could take minutes. */
  hurryStopped(): void {
    for (const seat of this.conversation.stopping) seat.interrupt();
  }

  markStopping(): void {
    this.conversation.stopping.add(this);
  }

  /** Whether every stopped reply has left, and with `allEarlier` every earlier one too. */
  hasTurn(allEarlier: boolean): boolean {
    const { seats, stopping } = this.conversation;
    const [first = this] = seats;
    return stopping.size === 0 && (!allEarlier || first === this);
  }

  whenTurn(allEarlier: boolean, callback: () => void): void {
    this.awaited = { allEarlier, callback };
    this.checkTurn();
  }

  /** Queues for the floor, and tells whether this reply has it. */
  askFloor(now: number): boolean {
    const { ready, moves } = this.conversation;
    const [holder = this] = ready.add(this);
    if (holder === this) return true;
    if (this.watched?.moves !== moves) this.watched = { moves, since: now };
    else if (now - this.watched.since >= FLOOR_LAPSES_MS) holder.yieldFloor();
    return false;
  }

  yieldFloor(): void {
    this.watched = undefined;
    if (this.conversation.ready.delete(this)) this.conversation.moves += 1;
  }

  /** A new message of this reply has appeared. */
  spoke(): void {
    this.conversation.speaker = this;
    this.conversation.moves += 1;
  }

  leave(): void {
    const { seats, stopping } = this.conversation;
    const { open, justStopped } = this.registry;
    const wasStopped = stopping.has(this);
    this.polling?.unsubscribe();
    this.remove();
    if (wasStopped) {
      justStopped.add(this.key);
      this.scheduler.schedule(() => justStopped.clear());
    }
    const [first] = seats;
    if (!first) open.delete(this.key);
    else for (const seat of wasStopped ? seats : [first]) if (!seat.polling) seat.checkTurn();
  }

  interrupt(): void {
    if (this.polling) this.isInterrupted = true;
    else this.onInterrupt();
  }

  private remove(): void {
    this.yieldFloor();
    this.conversation.seats.delete(this);
    this.conversation.stopping.delete(this);
  }

  private poll(now: number): void {
    const { seats, stopping } = this.conversation;
    // The request of a stopped reply may have ended before its own timer could do this.
    this.registry.justStopped.clear();
    // A stall of the whole runtime is no sign that another request has gone.
    if (now - this.polledAt > ABANDONED_AFTER_MS / 2) for (const seat of seats) seat.polledAt = now;
    this.polledAt = now;
    if (this.isInterrupted) this.onInterrupt();
    this.checkTurn();
    for (const [first] of [seats, stopping]) if (first && now - first.polledAt > ABANDONED_AFTER_MS) first.remove();
  }

  private checkTurn(): void {
    const { awaited } = this;
    if (!awaited || !this.hasTurn(awaited.allEarlier)) return;
    this.awaited = undefined;
    awaited.callback();
  }
}
