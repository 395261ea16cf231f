import type { CallName, Transport } from '../../model/index.js';

/** How a required call is tried again. */
export interface RetryPolicy {
  /** The pause before each further try. */
  readonly backOffMs: readonly number[];
  /** How many times, and for how long each, to wait as the platform asks. */
  readonly waits: number;
  readonly longestWaitMs: number;
  /** Whether a second try is safe when the first may have had its effect. */
  readonly repeatable: boolean;
  /** Skips the call when a rate of its own holds it up: `always`, or only once a plain send could go in its place. */
  readonly skipIfSlow?: 'whenSendIsFree' | 'always';
  /** Whether a call that is still failing after these tries is left for the reply's clean-up. */
  readonly mayPutOff?: true;
  /** Whether it goes on once the reply has halted. */
  readonly isCleanUp?: true;
  /** How much longer than other calls each try may take. */
  readonly extraMs?: number;
}

export const FOR_MESSAGES: RetryPolicy = {
  backOffMs: [1000, 2000, 4000, 8000, 16_000, 30_000],
  waits: 20,
  longestWaitMs: 60 * 60_000,
  repeatable: true,
};
/** Clean-up may outlive its reply, so it gives up soon. */
export const FOR_CLEAN_UP: RetryPolicy = {
  backOffMs: [500, 1000, 2000],
  waits: 3,
  longestWaitMs: 60_000,
  repeatable: true,
  isCleanUp: true,
};
/** The call that turns a preview into its message. */
export const FOR_FINISHING: RetryPolicy = { ...FOR_MESSAGES, skipIfSlow: 'whenSendIsFree' };
/** A call that shows nothing new, such as removing a preview. No message should wait for its rate. */
export const FOR_TIDYING: RetryPolicy = { ...FOR_MESSAGES, skipIfSlow: 'always' };
/** A call that only prepares for a draft gets few tries, since a message may be waiting. */
export const FOR_DRAFTS: RetryPolicy = {
  ...FOR_TIDYING,
  backOffMs: FOR_CLEAN_UP.backOffMs,
  waits: FOR_CLEAN_UP.waits,
  longestWaitMs: FOR_CLEAN_UP.longestWaitMs,
};

/** For a call that ends a stream, where an edit or a send can finish the message in its place. */
export const FEW_TRIES = { backOffMs: [1000, 2000], waits: 2 };
/** Closing a stream that will show nothing more. No message should wait for that. */
export const FOR_CLOSING_STREAMS: RetryPolicy = { ...FOR_TIDYING, ...FEW_TRIES, mayPutOff: true };

/** An upload has time for its bytes on a slow line, and for a platform that shares files late. */
const SLOWEST_BYTES_PER_MS = 100;
const SHARING_MS = 30_000;
export const forUploading = (bytes: number): RetryPolicy => ({
  ...FOR_MESSAGES,
  extraMs: SHARING_MS + Math.ceil(bytes / SLOWEST_BYTES_PER_MS),
});

/** A wait of zero would turn a platform that keeps refusing into a busy loop. */
export const SHORTEST_WAIT_MS = 100;

const DEFAULT_TIMEOUT_MS = 30_000;
/**
 * A message waits for the call in flight, so optional calls get little time. One that makes a message gets the full
 * time: without its answer, nothing could finish or remove that message.
 */
const OPTIONAL_TIMEOUTS_MS: Partial<Record<CallName, number>> = {
  typing: 3000,
  draft: 10_000,
  edit: 10_000,
  appendStream: 10_000,
};

/** How long a call may take. `optional` names it if it is an optional call. */
export const timeoutOf = ({ timeoutMs = DEFAULT_TIMEOUT_MS }: Transport, optional?: CallName): number =>
  Math.min(timeoutMs, (optional && OPTIONAL_TIMEOUTS_MS[optional]) ?? Infinity);
