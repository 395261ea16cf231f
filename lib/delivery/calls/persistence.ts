import type { CallName, Transport } from '../../model/index.js';

/** How hard to try. */
export interface Persistence {
  /** The pause before each further try. */
  readonly backOffMs: readonly number[];
  /** How many times, and for how long each, to wait as the platform asks. */
  readonly waits: number;
  readonly longestWaitMs: number;
  /** Whether a second try is safe when the first may have had its effect. */
  readonly repeatable: boolean;
  /** Whether it is skipped when its own rate holds it up: once a plain send is free, or in any case. */
  readonly givesWay?: 'toSend' | 'always';
  /** Whether it goes on once the reply has halted. */
  readonly isCleanUp?: true;
  /** How much longer than other calls each try may take. */
  readonly extraMs?: number;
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
  isCleanUp: true,
};
/** The call that turns a preview into its message. */
export const FOR_FINISHING: Persistence = { ...FOR_MESSAGES, givesWay: 'toSend' };
/** A call that shows nothing new, between two that do. */
export const FOR_TIDYING: Persistence = { ...FOR_MESSAGES, givesWay: 'always' };

/** An upload has time for its bytes on a slow line, and for a platform that shares files late. */
const SLOWEST_BYTES_PER_MS = 100;
const SHARING_MS = 30_000;
export const forUploading = (bytes: number): Persistence => ({
  ...FOR_MESSAGES,
  extraMs: SHARING_MS + Math.ceil(bytes / SLOWEST_BYTES_PER_MS),
});

/** A wait of zero would turn a platform that keeps refusing into a busy loop. */
export const SHORTEST_WAIT_MS = 100;

const DEFAULT_TIMEOUT_MS = 30_000;
/**
 * A message waits for the call in flight, so those that can be spared get little time. One that makes a message is
 * not among them: without its answer, nothing could finish or remove that message.
 */
const SPARE_TIMEOUTS_MS: Partial<Record<CallName, number>> = {
  typing: 3000,
  draft: 10_000,
  edit: 10_000,
  appendStream: 10_000,
};

/** How long a call may take. `spare` names it if it can be spared. */
export const timeoutOf = ({ timeoutMs = DEFAULT_TIMEOUT_MS }: Transport, spare?: CallName): number =>
  Math.min(timeoutMs, (spare && SPARE_TIMEOUTS_MS[spare]) ?? Infinity);
