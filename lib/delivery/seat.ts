import { interval, type SchedulerLike, type Subscription } from 'rxjs';
import { ABANDONED_AFTER_MS, keepsRequestsApart, POLL_EVERY_MS } from '../support/runtime.js';

/** How long a reply that is getting no message out may keep the others from sending theirs. */
const FLOOR_LAPSES_MS = 15_000;

/** The open replies of one chat and thread. */
interface Conversation {
  /** Oldest first. */
  readonly seats: Set<Seat>;
  /** The replies that have messages ready. The first has the floor. */
  readonly ready: Set<Seat>;
  /** Whose message is the last in the chat. */
  speaker: Seat | undefined;
  /** Grows with each sign that the floor is not stuck. */
  moves: number;
}

const conversations = /* @__PURE__ */ new WeakMap<SchedulerLike, Map<string, Conversation>>();

/** How many conversations are remembered. */
export const openConversations = (scheduler: SchedulerLike): number => conversations.get(scheduler)?.size ?? 0;

/** A reply's place among those of its conversation. */
export class Seat {
  private readonly known: Map<string, Conversation>;
  private readonly conversation: Conversation;
  private onFirst: (() => void) | undefined;
  /** Where requests are kept apart, other replies only leave word, and this finds it. */
  private readonly polling: Subscription | undefined;
  private polledAt: number;
  private isInterrupted = false;
  private watched: { readonly moves: number; readonly since: number } | undefined;

  constructor(
    private readonly key: string,
    scheduler: SchedulerLike,
    private readonly reply: { cancel(): void },
  ) {
    this.known = conversations.get(scheduler) ?? new Map();
    conversations.set(scheduler, this.known);
    this.conversation = this.known.get(key) ?? { seats: new Set(), ready: new Set(), speaker: undefined, moves: 0 };
    this.known.set(key, this.conversation);
    this.conversation.seats.add(this);
    this.polledAt = scheduler.now();
    if (keepsRequestsApart())
      this.polling = interval(POLL_EVERY_MS, scheduler).subscribe(() => this.poll(scheduler.now()));
  }

  /** Whether another reply's message has come since this one's last. */
  get wasTalkedOver(): boolean {
    return (this.conversation.speaker ?? this) !== this;
  }

  cancelEarlier(): void {
    const seats = [...this.conversation.seats];
    for (const seat of seats.slice(0, seats.indexOf(this))) {
      if (seat.polling) seat.isInterrupted = true;
      else seat.reply.cancel();
    }
  }

  /** Calls back once every earlier reply has left. */
  whenFirst(callback: () => void): void {
    const [first] = this.conversation.seats;
    if (first === this) callback();
    else this.onFirst = callback;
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
    const { seats } = this.conversation;
    this.polling?.unsubscribe();
    this.yieldFloor();
    seats.delete(this);
    const [first] = seats;
    if (!first) this.known.delete(this.key);
    else if (!first.polling) first.becomeFirst();
  }

  private poll(now: number): void {
    const { seats } = this.conversation;
    // A stall of the whole runtime is no sign that another request has gone.
    if (now - this.polledAt > ABANDONED_AFTER_MS / 2) for (const seat of seats) seat.polledAt = now;
    this.polledAt = now;
    if (this.isInterrupted) this.reply.cancel();
    const [first = this] = seats;
    if (first === this) this.becomeFirst();
    else if (now - first.polledAt > ABANDONED_AFTER_MS && seats.delete(first)) first.yieldFloor();
  }

  /** Every earlier reply has left. */
  private becomeFirst(): void {
    const { onFirst } = this;
    this.onFirst = undefined;
    onFirst?.();
  }
}
