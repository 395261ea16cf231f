import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type Observable } from 'rxjs';
import { toContent } from '../../model/index.js';
import type { Call, Draft, ToolUse, Transport, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import type { Persistence } from '../calls/persistence.js';
import { AGAIN, DONE, type Shown, type Verdict } from './strategy.js';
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

/** The failures that leave a stream as it was. */
export const HARMLESS = new Set(['wait', 'retry', 'stopped']);

/** A draft, and the start of its text that is safe to stream. */
export interface Step {
  readonly draft: Draft;
  readonly text: string;
}

/** Nothing, unless the draft has settled text that goes on from what has been streamed. */
export function stepTo(caller: Caller, live: Live | undefined, draft: Draft): Step | undefined {
  const streamed = live?.text ?? '';
  const text = draft.status ? '' : caller.origins.originOf(draft).settled();
  return text.length > streamed.length && text.startsWith(streamed) ? { draft, text } : undefined;
}

/** Adds what is new of the latest step, in one call that can be spared. */
export function append(caller: Caller, stream: Stream, live: Live, latest: () => Step): Observable<Outcome<Verdict>> {
  let step: Step;
  const call = (): Call => {
    step = latest();
    return stream.append(live.id, step.text.slice(live.text.length), toContent(step.draft));
  };
  return caller.offer('appendStream', call).pipe(
    map((outcome) => {
      if (E.isRight(outcome)) {
        live.text = step.text;
        live.shown = { update: step.draft, isPartial: true };
        return DONE;
      }
      if (HARMLESS.has(outcome.left.kind)) return outcome;
      live.broken = outcome.left;
      return AGAIN;
    }),
  );
}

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
