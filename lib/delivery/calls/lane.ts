import type { Observable } from 'rxjs';

/** Runs jobs one at a time. Whenever it is free it asks `nextJob`, so the choice is made as late as can be. */
export class Lane {
  private busy = false;
  private looking = false;

  constructor(
    private readonly nextJob: () => Observable<unknown> | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Starts the next job, unless one is running. A loop, so that any number of synchronous jobs fit the stack. */
  resume(): void {
    if (this.looking) return;
    this.looking = true;
    while (!this.busy) {
      const job = this.nextJob();
      if (!job) break;
      this.busy = true;
      let failure: { error: unknown } | undefined;
      // The next job starts only once this one has been torn down, and its slot in the budget has been given back.
      job.subscribe({ error: (error: unknown) => (failure = { error }) }).add(() => {
        if (failure) this.onError(failure.error);
        this.busy = false;
        this.resume();
      });
    }
    this.looking = false;
  }
}
