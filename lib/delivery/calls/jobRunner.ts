import type { Observable } from 'rxjs';

/** Runs jobs one at a time. Whenever it is free it asks `nextJob`, so that the choice uses the latest state. */
export class JobRunner {
  private isBusy = false;
  private isLooping = false;

  constructor(
    private readonly nextJob: () => Observable<unknown> | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Starts the next job, unless one is running. It loops, since recursing through synchronous jobs could overflow the stack. */
  resume(): void {
    if (this.isLooping) return;
    this.isLooping = true;
    while (!this.isBusy) {
      const job = this.nextJob();
      if (!job) break;
      this.isBusy = true;
      let failure: { error: unknown } | undefined;
      // The next job starts only once this one has been torn down, and its slot in the budget has been given back.
      job.subscribe({ error: (error: unknown) => (failure = { error }) }).add(() => {
        if (failure) this.onError(failure.error);
        this.isBusy = false;
        this.resume();
      });
    }
    this.isLooping = false;
  }
}
