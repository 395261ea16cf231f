import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, EMPTY, map, of, tap, type Observable } from 'rxjs';
import { sameContent, type Content, type Receipt } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome } from '../calls/outcome.js';
import { remove, type Editing } from '../calls/remove.js';
import { FOR_CLEAN_UP, FOR_CLOSING_STREAMS } from '../calls/retryPolicy.js';
import { asMaybeRepeated, send, type Delivered, type Outgoing } from '../calls/send.js';
import type { OpenStream } from './openStream.js';
import { CANNOT_REMOVE } from './preview.js';

/** What is left to try when appending cannot finish a message. */
interface Edits {
  readonly editing: Editing | undefined;
  /** Stops the stream, so that edits can take its message over. Emits false if the stop was skipped. */
  takeOver(content: Content): Observable<boolean>;
  finish(): Delivered;
}

/** Turns a stream into its finished message: by appending if it can, else by an edit, and else by sending it anew. */
export function finishStream(caller: Caller, open: OpenStream, outgoing: Outgoing, edits: Edits): Delivered {
  const { message } = outgoing;
  const content = caller.mention.contentOf(message);
  const anew = defer(() => {
    if (!caller.stop.isHalted) caller.absorb('preview-replaced', 'Its stream is throttled, or keeps failing.');
    return send(caller, outgoing).pipe(
      tap((outcome) => E.isRight(outcome) && removeLater(caller, open, edits.editing)),
      map(asMaybeRepeated),
    );
  });
  const byEdit = defer(() => edits.takeOver(content)).pipe(concatMap((isOver) => (isOver ? edits.finish() : anew)));
  if (!open.canReach(content)) return byEdit;

  const finished: Outcome<Receipt> = E.right({ message, id: open.id, maybeRepeated: false });
  return open.complete(message, content).pipe(
    concatMap((outcome) => {
      if (E.isLeft(outcome)) {
        if (outcome.left.kind === 'stopped') return of(outcome);
        return outcome.left.skipped ? anew : byEdit;
      }
      if (open.stream.whole) return of(finished);
      // An append may carry nothing but text, so an edit has to add any other fields.
      if (edits.editing && !sameContent(content, { text: content.text })) return byEdit;
      return open.stop(FOR_CLOSING_STREAMS).pipe(
        tap((isOver) => isOver || caller.leaveForCleanUp(() => open.stop(FOR_CLEAN_UP))),
        map(() => finished),
      );
    }),
  );
}

/** Leaves it to the reply's clean-up to stop a stream and remove its message, so that no message waits for its rates. */
export function removeLater(caller: Caller, open: OpenStream, editing: Editing | undefined): void {
  if (!editing) caller.absorb('preview-left', CANNOT_REMOVE);
  caller.leaveForCleanUp(() =>
    concat(open.stop(FOR_CLEAN_UP), editing ? remove(caller, editing, open.id, FOR_CLEAN_UP) : EMPTY),
  );
}
