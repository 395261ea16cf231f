import { of, Subject, type Observable } from 'rxjs';

const STAGES = [
  'running',
  /** No call starts any more, except for clean-up. */
  'halted',
  /** The call in flight is no longer awaited. */
  'callGivenUp',
  /** The clean-up is no longer awaited either. */
  'cleanUpGivenUp',
] as const;

export type StopStage = (typeof STAGES)[number];

/** How far a reply has been stopped. It only moves forward. */
export class StopState {
  private stage: StopStage = 'running';
  private readonly awaited: Partial<Record<StopStage, Subject<void>>> = {};

  get isHalted(): boolean {
    return this.stage !== 'running';
  }

  hasReached(stage: StopStage): boolean {
    return STAGES.indexOf(this.stage) >= STAGES.indexOf(stage);
  }

  moveTo(stage: StopStage): void {
    if (this.hasReached(stage)) return;
    const passed = STAGES.slice(STAGES.indexOf(this.stage) + 1, STAGES.indexOf(stage) + 1);
    this.stage = stage;
    for (const each of passed) this.awaited[each]?.next();
  }

  /** Emits when a stage is reached, or at once if it has been. */
  when(stage: StopStage): Observable<unknown> {
    return this.hasReached(stage) ? of(stage) : (this.awaited[stage] ??= new Subject());
  }
}
