import { catchError, defer, of, timeout, TimeoutError, type Observable, type SchedulerLike } from 'rxjs';
import type { Note } from '../../model/index.js';
import type { BudgetUser } from '../budget/budget.js';

const PROBE_EVERY_MS = 1000;
/** Clients queue commands while offline, so a probe with no answer is seldom joined by another. */
const PROBE_PATIENCE_MS = 30_000;

/** A client's error can quote its address and password, so only these words of it are passed on. */
const REFUSAL = /^(?:NOAUTH|WRONGPASS|NOPERM|READONLY|OOM|LOADING|MISCONF|BUSY|CLUSTERDOWN)\b/;

/** The note that a reply gets while Redis is away. `meanwhile` is what then happens "within this process only". */
interface Fallback {
  readonly code: Note['code'];
  readonly meanwhile: string;
}

/** The connection to Redis. Once a command has failed, nothing waits for Redis until a probe gets a prompt answer. */
export class Link<Store extends { probe(): Promise<void> }> {
  /** What is wrong, while Redis is out of use. */
  private trouble: string | undefined;
  private probeAt = -Infinity;
  private readonly told = new WeakSet<BudgetUser>();

  constructor(
    private readonly store: Store,
    private readonly timeoutMs: number,
    private readonly fallback: Fallback,
  ) {}

  /** Asks for a number, such as how long to wait. Without Redis the answer is 0, and the reply gets one note. */
  ask(question: (store: Store) => Promise<number>, user: BudgetUser): Observable<number> {
    return defer(() => {
      if (this.trouble) return this.goWithout(user);
      return defer(() => question(this.store)).pipe(
        timeout({ first: this.timeoutMs, scheduler: user.scheduler }),
        catchError((error: unknown) => {
          this.trouble = this.describe(error);
          return this.goWithout(user);
        }),
      );
    });
  }

  /** Sends a command that nobody waits for. If Redis is in trouble, the next question finds out. */
  tell(command: (store: Store) => Promise<void>): void {
    if (!this.trouble) command(this.store).catch(() => {});
  }

  private goWithout(user: BudgetUser): Observable<number> {
    if (!this.told.has(user)) {
      this.told.add(user);
      user.onNote({
        code: this.fallback.code,
        message: `Redis ${this.trouble}. Until it works again, ${this.fallback.meanwhile} within this process only.`,
      });
    }
    void this.probe(user.scheduler);
    return of(0);
  }

  /** Checks whether Redis is back. Calls trigger this, since a timer for it would keep the process alive. */
  private async probe(scheduler: SchedulerLike): Promise<void> {
    const sentAt = scheduler.now();
    if (sentAt < this.probeAt) return;
    this.probeAt = sentAt + PROBE_PATIENCE_MS;
    try {
      await this.store.probe();
      if (scheduler.now() - sentAt <= this.timeoutMs) this.trouble = undefined;
    } catch {
      // Redis is still down.
    }
    this.probeAt = sentAt + PROBE_EVERY_MS;
  }

  private describe(error: unknown): string {
    if (error instanceof TimeoutError) return `did not answer within ${this.timeoutMs} ms`;
    // ioredis puts the reason why a transaction was refused in `previousErrors`.
    const cause = (error as { previousErrors?: unknown[] } | undefined)?.previousErrors?.[0] ?? error;
    const refusal = cause instanceof Error ? REFUSAL.exec(cause.message)?.[0] : undefined;
    return refusal ? `refused a command with ${refusal}` : 'could not be reached, or a command failed';
  }
}
