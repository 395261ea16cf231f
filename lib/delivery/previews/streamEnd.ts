import * as E from 'fp-ts/lib/Either.js';
import { concatMap, map, of, type Observable } from 'rxjs';
import { toContent, type Message } from '../../model/index.js';
import type { Caller, Tried } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { FOR_FINISHING, FOR_MESSAGES, FOR_TIDYING, type Persistence } from '../calls/persistence.js';
import type { Live, Stream } from './liveStream.js';
import { isStatus } from './preview.js';
import { closeTasks } from './taskCards.js';

/** A repeated append repeats its text. */
const ONCE_FOR_SURE: Persistence = { ...FOR_FINISHING, repeatable: false };

/** Gives a stream the last of a message's text. For one that takes the whole text, that call is also its stop. */
export function completeText(
  caller: Caller,
  stream: Stream,
  live: Live,
  message: Message,
): Observable<Outcome<unknown>> {
  const rest = message.text.slice(live.text.length);
  if (!stream.whole && rest === '') return of(E.right(undefined));
  const content = toContent(message);
  // Such a stream is paced by the call, so its stop always waits a little. Sending anew would show the message twice.
  const persistence = stream.whole === 'extends' ? FOR_MESSAGES : FOR_FINISHING;
  const stop = (): Observable<Tried<unknown>> =>
    caller.insist('stopStream', () => stream.stop(live.id, content), persistence);
  const tried = stream.whole
    ? closeTasks(caller, stream, live, FOR_TIDYING).pipe(concatMap(stop))
    : caller.insist('appendStream', () => stream.append(live.id, rest, content), ONCE_FOR_SURE);
  return tried.pipe(
    map(({ outcome }) => {
      if (E.isRight(outcome)) live.shown = { update: message, isPartial: false };
      else live.broken = outcome.left;
      live.inDoubt = E.isLeft(outcome) && (live.inDoubt === true || outcome.left.kind === 'unsure');
      return outcome;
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
          // It has expired or was deleted, and only an edit can tell which.
          if (kind === 'gone' && live.shown && !isStatus(live.shown)) live.inDoubt = true;
          const isClosed = !skipped && (kind === 'gone' || kind === 'stopped');
          if (!isClosed) caller.absorb('preview-left', `Its stream could not be closed. ${reason}`);
          return true;
        }),
      );
  return closeTasks(caller, stream, live, persistence).pipe(
    concatMap((wasTried) => (wasTried || persistence.isCleanUp ? stop() : of(false))),
  );
}
