/** How hard to try. */
export interface Persistence {
  /** The pause before each further try. */
  readonly backOffMs: readonly number[];
  /** How many times, and for how long each, to wait as the platform asks. */
  readonly waits: number;
  readonly longestWaitMs: number;
  /** Whether a second try is safe when the first may have had its effect. */
  readonly repeatable: boolean;
}

export const FOR_MESSAGES: Persistence = {
  backOffMs: [1000, 2000, 4000, 8000, 16_000, 30_000],
  waits: 20,
  longestWaitMs: 15 * 60_000,
  repeatable: true,
};
/** Clean-up may outlive its reply, so it gives up soon. */
export const FOR_CLEAN_UP: Persistence = {
  backOffMs: [500, 1000, 2000],
  waits: 3,
  longestWaitMs: 60_000,
  repeatable: true,
};
