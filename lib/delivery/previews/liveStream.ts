import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type Observable } from 'rxjs';
import type { ToolUse, Transport, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Setback } from '../calls/outcome.js';
import type { Persistence } from '../calls/persistence.js';
import type { Shown } from './strategy.js';
import { closeTasks } from './taskCards.js';

export type Stream = NonNullable<Transport['stream']>;

/** A native stream that has started, and has not been stopped. */
export interface Live {
  readonly id: string;
  text: string;
  /** Missing while it has only task cards. */
  shown?: Shown;
  /** The tools that it may show as running, by id. */
  readonly openTasks: Map<string, ToolUse>;
  /** Why nothing more can be appended. */
  broken?: Setback;
}

/** Whether appending can turn a stream into an update. */
export const canReach = (live: Live, { text }: Update): boolean => !live.broken && text.startsWith(live.text);

/** Closes a stream's tasks, and then the stream. Emits false if a call was skipped, and is still to be made. */
export function stopStream(caller: Caller, stream: Stream, live: Live, persistence: Persistence): Observable<boolean> {
  const stop = (): Observable<boolean> =>
    caller
      .insist('stopStream', () => stream.stop(live.id), persistence)
      .pipe(
        map(({ outcome }) => {
          if (E.isRight(outcome)) return true;
          const { kind, reason, skipped } = outcome.left;
          if (skipped && !persistence.isCleanUp) return false;
          const isClosed = !skipped && (kind === 'gone' || kind === 'stopped');
          if (!isClosed) caller.absorb('preview-left', `Its stream could not be closed. ${reason}`);
          return true;
        }),
      );
  if (live.openTasks.size === 0) return stop();
  return closeTasks(caller, stream, live, persistence).pipe(
    concatMap((wasTried) => (wasTried || persistence.isCleanUp ? stop() : of(false))),
  );
}
