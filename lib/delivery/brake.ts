import { filter, of, Subject, type Observable } from 'rxjs';

const STAGES = ['off', 'halted', 'cut', 'over'] as const;

/**
 * How far a reply has been brought to a stop. Once `halted`, no call starts but for clean-up. At `cut` the call in
 * flight is given up, and at `over` the clean-up too.
 */
export type BrakeStage = (typeof STAGES)[number];

export class Brake {
  private stage: BrakeStage = 'off';
  private readonly moves = new Subject<void>();

  is(stage: BrakeStage): boolean {
    return STAGES.indexOf(this.stage) >= STAGES.indexOf(stage);
  }

  moveTo(stage: BrakeStage): void {
    if (this.is(stage)) return;
    this.stage = stage;
    this.moves.next();
  }

  /** Emits when a stage is reached, or at once if it has been. */
  at(stage: BrakeStage): Observable<unknown> {
    return this.is(stage) ? of(stage) : this.moves.pipe(filter(() => this.is(stage)));
  }
}
