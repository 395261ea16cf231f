import type { Observable, SchedulerLike } from 'rxjs';
import type { Note } from '../model/index.js';

/** `first`: every earlier reply has settled. `interrupted`: a newer reply wants this one to stop. */
export type TurnNews = 'first' | 'interrupted';

/** The reply that takes a turn. */
export interface TurnTaker {
  /** Whether the replies that came before it are to stop. */
  readonly interrupts: boolean;
  readonly scheduler: SchedulerLike;
  readonly onNote: (note: Note) => void;
}

/** Orders the replies of a conversation among the processes of a bot. */
export interface Turns {
  /**
   * Subscribing joins the conversation's queue, and unsubscribing leaves it. The replies of one process must keep the
   * order in which they joined. After an error or completion, the reply no longer waits for other processes.
   */
  join(conversation: string, reply: TurnTaker): Observable<TurnNews>;
}

export function checkTurns(turns: Turns | undefined): Turns | undefined {
  // An array has a `join` too.
  if (turns === undefined || (typeof turns?.join === 'function' && !Array.isArray(turns))) return turns;
  // Not `refuse`, which would show a connection string and its password.
  throw new RangeError('turns must be what redisTurns(client) returns, not a client or an address.');
}
