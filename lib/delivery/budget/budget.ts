import type { Observable, SchedulerLike } from 'rxjs';
import type { Note, Rate } from '../../model/index.js';
import { Ledger } from './ledger.js';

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
}

/** A budget of its own, for replies that should not share the default one. */
export function createBudget(): Budget {
  const ledgers = new WeakMap<SchedulerLike, Ledger>();

  const ledgerOf = ({ scheduler }: BudgetUser): Ledger => {
    let ledger = ledgers.get(scheduler);
    // Times on record mean nothing once a clock has been set back, as it is between two marble tests.
    if (!ledger || scheduler.now() < ledger.time) ledgers.set(scheduler, (ledger = new Ledger(scheduler)));
    return ledger;
  };

  return {
    acquire: (rates, urgent, user) => ledgerOf(user).acquire(rates, urgent),
    pause: (keys, ms, user) => ledgerOf(user).pause(keys, ms),
  };
}

export const defaultBudget = /* @__PURE__ */ createBudget();
