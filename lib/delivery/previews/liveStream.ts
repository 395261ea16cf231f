import * as E from 'fp-ts/lib/Either.js';
import { map, type Observable } from 'rxjs';
import { sameContent, toContent } from '../../model/index.js';
import type { Call, Draft, ToolUse, Transport, Update } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import type { Outcome, Setback } from '../calls/outcome.js';
import { AGAIN, DONE, type Shown, type Verdict } from './preview.js';

export type Stream = NonNullable<Transport['stream']>;

/** A native stream that has started, and has not been stopped. */
export interface Live {
  readonly id: string;
  /** The most that it may hold. */
  text: string;
  /** Missing while it has only task cards. */
  shown?: Shown;
  /** The tools that it may show as running, by id. */
  readonly openTasks: Map<string, ToolUse>;
  /** Why nothing more can be appended. */
  broken?: Setback;
  /** Its last text had no answer, or it may have been deleted. */
  inDoubt?: boolean;
}

/** Whether appending can turn a stream into an update. */
export const canReach = ({ whole }: Stream, live: Live, { text }: Update): boolean =>
  !live.broken && (whole === 'revises' || text.startsWith(live.text));

/** The failures that leave a stream as it was. */
export const HARMLESS = new Set(['wait', 'retry', 'stopped']);

/** A draft, and as much of its text as is safe to stream. */
export interface Step {
  readonly draft: Draft;
  readonly text: string;
}

export const shownBy = ({ whole }: Stream, { draft }: Step): Shown => ({
  update: draft,
  isPartial: whole !== 'revises',
});

/** Nothing, unless the draft has news. Where text cannot be revised, that is settled text that goes on from the stream's. */
export function stepTo(caller: Caller, stream: Stream, live: Live | undefined, draft: Draft): Step | undefined {
  if (stream.whole === 'revises') {
    const isShown = live?.shown && !live.inDoubt && sameContent(draft, live.shown.update);
    return isShown ? undefined : { draft, text: draft.text };
  }
  const streamed = live?.text ?? '';
  const text = draft.status ? '' : caller.origins.originOf(draft).settled();
  return text.length > streamed.length && text.startsWith(streamed) ? { draft, text } : undefined;
}

/** Brings a stream up to the latest step, in one call that can be spared. */
export function append(caller: Caller, stream: Stream, live: Live, latest: () => Step): Observable<Outcome<Verdict>> {
  let step: Step;
  const call = (): Call => {
    step = latest();
    return stream.append(live.id, stream.whole ? step.text : step.text.slice(live.text.length), toContent(step.draft));
  };
  return caller.offer('appendStream', call).pipe(
    map((outcome) => {
      if (E.isRight(outcome)) {
        live.text = step.text;
        live.shown = shownBy(stream, step);
        live.inDoubt = false;
        return DONE;
      }
      if (HARMLESS.has(outcome.left.kind)) return outcome;
      const isUnsure = outcome.left.kind === 'unsure';
      live.inDoubt ||= isUnsure;
      if (isUnsure && stream.whole) {
        // The next text makes up for this one, and must go on from it in case it arrived.
        live.text = step.text;
        return outcome;
      }
      live.broken = outcome.left;
      return AGAIN;
    }),
  );
}
