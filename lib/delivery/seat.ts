import type { SchedulerLike } from 'rxjs';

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
  private watched: { readonly moves: number; readonly since: number } | undefined;

  constructor(
    private readonly key: string,
    scheduler: SchedulerLike,
    readonly reply: { cancel(): void },
  ) {
    this.known = conversations.get(scheduler) ?? new Map();
    conversations.set(scheduler, this.known);
    this.conversation = this.known.get(key) ?? { seats: new Set(), ready: new Set(), speaker: undefined, moves: 0 };
    this.known.set(key, this.conversation);
    this.conversation.seats.add(this);
  }

  /** Whether another reply's message has come since this one's last. */
  get wasTalkedOver(): boolean {
    return (this.conversation.speaker ?? this) !== this;
  }

  cancelEarlier(): void {
    const seats = [...this.conversation.seats];
    for (const seat of seats.slice(0, seats.indexOf(this))) seat.reply.cancel();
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
    this.yieldFloor();
    seats.delete(this);
    const [first] = seats;
    if (first) first.becomeFirst();
    else this.known.delete(this.key);
  }

  /** Every earlier reply has left. */
  becomeFirst(): void {
    const { onFirst } = this;
    this.onFirst = undefined;
    onFirst?.();
  }
}
