import { Observable } from 'rxjs';
import { SteadyClock } from './budget/clock.js';

/** The clock of one reply. Setting the system's clock back neither turns it back nor makes a wait longer. */
export class ReplyClock extends SteadyClock {
  /** Emits once, after a time. */
  after(ms: number): Observable<void> {
    return new Observable((subscriber) =>
      this.schedule(() => {
        subscriber.next();
        subscriber.complete();
      }, ms),
    );
  }
}
