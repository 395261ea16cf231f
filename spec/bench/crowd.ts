// Many replies at once, in real time.
import { createHistogram } from 'node:perf_hooks';
import { Observable } from 'rxjs';
import type { Observer, OperatorFunction, Subscription } from 'rxjs';
import { TOKENS_PER_SECOND } from './jobs.js';
import { TEXTS, tokenized } from './replies.js';

const TOKEN_GAP_MS = 1000 / TOKENS_PER_SECOND;
/** One for each millisecond between two tokens. A timer for each reply would measure Node's timers. */
export const TIMERS = TOKEN_GAP_MS;
export const RAMP_MS = 10_000;

/** Each token is cut from the text when it is due, so that it is a new string, as one off the network is. */
const SCRIPTS = TEXTS.map((text) => ({
  text,
  lengths: Uint8Array.from(tokenized(text).tokens, ({ length }) => length),
}));

/** A place that one reply after another fills. */
class Seat {
  subscription: Subscription | undefined;
  private model: Observer<string> | undefined;
  private script = SCRIPTS[0]!;
  private token = 0;
  private offset = 0;

  constructor(
    private readonly crowd: Crowd,
    private turnsToWait: number,
  ) {}

  takeTurn(): void {
    if (this.turnsToWait > 0) {
      this.turnsToWait -= 1;
      return;
    }
    if (this.token === this.script.lengths.length || !this.model) this.startOver();
    const end = this.offset + (this.script.lengths[this.token++] ?? 0);
    this.model!.next(this.script.text.slice(this.offset, end));
    this.offset = end;
    this.crowd.tokens += 1;
  }

  private startOver(): void {
    this.model?.complete();
    this.script = SCRIPTS[this.crowd.started++ % SCRIPTS.length]!;
    this.token = this.offset = 0;
    // An error has no handler, so it ends the process.
    this.subscription = new Observable<string>((model) => void (this.model = model))
      .pipe(this.crowd.answer())
      .subscribe();
  }
}

export class Crowd {
  tokens = 0;
  started = 0;
  /** How long after its time each turn ended, in microseconds. */
  readonly lateness = createHistogram();
  private readonly seats: Seat[];
  private readonly timers: NodeJS.Timeout[] = [];

  constructor(
    size: number,
    readonly answer: () => OperatorFunction<string, unknown>,
  ) {
    const rampTurns = RAMP_MS / TOKEN_GAP_MS;
    this.seats = Array.from({ length: size }, (_, index) => new Seat(this, Math.floor((index / size) * rampTurns)));
    for (let timer = 0; timer < TIMERS; timer += 1) {
      const seats = this.seats.filter((_, index) => index % TIMERS === timer);
      this.serve(timer, seats, performance.now() + timer);
    }
  }

  leave(): void {
    this.timers.forEach(clearTimeout);
    for (const { subscription } of this.seats) subscription?.unsubscribe();
  }

  /** The times are fixed in advance, so a late turn is made up for and no token is skipped. */
  private serve(timer: number, seats: readonly Seat[], dueAt: number): void {
    const turn = (): void => {
      for (const seat of seats) seat.takeTurn();
      this.lateness.record(Math.max(1, Math.round(1000 * (performance.now() - dueAt))));
      this.serve(timer, seats, dueAt + TOKEN_GAP_MS);
    };
    this.timers[timer] = setTimeout(turn, Math.max(1, Math.round(dueAt - performance.now())));
  }
}
