import type { Observable, SchedulerLike } from 'rxjs';
import type { Note, Rate } from '../../model/index.js';
import { keepsRequestsApart } from '../../support/runtime.js';
import { SteadyClock } from './clock.js';
import { Ledger } from './ledger.js';
import { PolledLedger } from './polledLedger.js';

/** The reply on whose behalf a budget is used. */
export interface BudgetUser {
  readonly scheduler: SchedulerLike;
  readonly onNote: (note: Note) => void;
}

/** Shares a platform's rate limits among the replies of a bot. */
export interface Budget {
  /**
   * Emits once, when a call may start. Unsubscribing says that it has ended, or is no longer wanted. Messages are
   * `urgent` and go first, in turn. Previews and typing take what is left.
   */
  acquire(rates: readonly Rate[], urgent: boolean, user: BudgetUser): Observable<void>;
  /** Lets no call with one of these keys start for a time. */
  pause(keys: readonly string[], ms: number, user: BudgetUser): void;
  /** The least time that a preview would have to wait for these rates. No draft is drawn before then. */
  optionalWaitMs?(rates: readonly Rate[], user: BudgetUser): number;
}

/** A budget of its own, for replies that should not share the default one. */
export function createBudget(): Budget {
  const books = new WeakMap<SchedulerLike, { clock: SteadyClock; ledger: Ledger | PolledLedger }>();

  const ledgerOf = ({ scheduler }: BudgetUser): Ledger | PolledLedger => {
    const book = books.get(scheduler);
    // If the clock has gone back and no call waits, the ledger starts afresh. That happens between two marble tests.
    if (book && (!book.clock.wasSetBack || book.ledger.hasQueue)) return book.ledger;
    const clock = new SteadyClock(scheduler);
    const ledger = keepsRequestsApart() ? new PolledLedger(clock) : new Ledger(clock);
    books.set(scheduler, { clock, ledger });
    return ledger;
  };

  return {
    acquire: (rates, urgent, user) => ledgerOf(user).acquire(rates, urgent),
    pause: (keys, ms, user) => ledgerOf(user).pause(keys, ms),
    optionalWaitMs(rates, user) {
      const ledger = ledgerOf(user);
      return ledger instanceof Ledger ? ledger.optionalWaitMs(rates) : 0;
    },
  };
}

export const defaultBudget = createBudget();
