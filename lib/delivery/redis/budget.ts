import { EMPTY, expand, first, switchMap, take, timer, type Observable } from 'rxjs';
import type { Rate } from '../../model/index.js';
import type { Options } from '../../support/options.js';
import { unlimited } from '../budget/bucket.js';
import { createBudget, type Budget, type BudgetUser } from '../budget/budget.js';
import { checkRedis, type RedisClient, type RedisSettings } from './client.js';
import { Link } from './link.js';
import { Store } from './store.js';
import { SharedWindow, type Claim } from './window.js';

export type RedisBudgetOptions = Options<RedisSettings>;

const DEFAULT_TIMEOUT_MS = 500;

/** One order for all calls, so that two never wait for each other's slots. A chat's come before the bot's. */
const narrowestFirst = (a: Rate, b: Rate): number =>
  a.calls - b.calls || (a.burst ?? 0) - (b.burst ?? 0) || (a.key < b.key ? -1 : 1);

/** Repeats an attempt, after each wait that it asks for, until it works. */
const untilClaimed = (attempt: Observable<Claim>, { scheduler }: BudgetUser): Observable<Claim> =>
  attempt.pipe(
    expand(({ waitMs }) => (waitMs > 0 ? timer(waitMs, scheduler).pipe(switchMap(() => attempt)) : EMPTY)),
    first(({ waitMs }) => waitMs === 0),
  );

/**
 * A budget that the processes of one bot share through Redis. Make one for each process. A call passes a local budget
 * first, so while Redis is away replies go on under that alone, each with a `budget-local` note.
 *
 * @example
 * const budget = redisBudget(redis);
 * await sendReply(source, chat, { budget });
 */
export function redisBudget(client: RedisClient, options: RedisBudgetOptions = {}): Budget {
  const { keyPrefix, timeoutMs } = checkRedis(client, options, DEFAULT_TIMEOUT_MS);
  const link = new Link(new Store(client, keyPrefix), timeoutMs, {
    code: 'budget-local',
    meanwhile: 'rate limits are kept',
  });
  const shared = new SharedWindow(link);
  const local = createBudget();
  const lines = createBudget();
  const pauses = createBudget();

  /** A rate of one call at a time is a queue in which messages go first, in turn. */
  const inLine = (key: string, urgent: boolean, work: Observable<Claim>, user: BudgetUser): Observable<Claim> =>
    lines.acquire([{ key, calls: 1, perMs: 0 }], urgent, user).pipe(
      switchMap(() => work),
      take(1),
    );

  const acquireShared = (rate: Rate, urgent: boolean, user: BudgetUser): Observable<void> => {
    const attempt = shared.claim(rate, urgent, user);
    const line = `all:${rate.key}`;
    // A message keeps its place while it waits. A preview waits in a line of its own, where it holds up no message.
    const claimed = urgent
      ? inLine(line, true, untilClaimed(attempt, user), user)
      : inLine(`optional:${rate.key}`, false, untilClaimed(inLine(line, false, attempt, user), user), user);
    return claimed.pipe(switchMap((claim) => shared.hold(claim, rate, user)));
  };

  return {
    acquire(rates, urgent, user) {
      const pausable = rates.map(({ key }) => unlimited(key));
      return (
        rates
          .toSorted(narrowestFirst)
          .reduce(
            (before, rate) => before.pipe(switchMap(() => acquireShared(rate, urgent, user))),
            local.acquire(rates, urgent, user),
          )
          // This process may have drawn a 429 while the call was waiting for Redis.
          .pipe(switchMap(() => pauses.acquire(pausable, urgent, user)))
      );
    },
    pause(keys, ms, user) {
      local.pause(keys, ms, user);
      pauses.pause(keys, ms, user);
      for (const key of keys) shared.pause(key, ms, user);
    },
  };
}
