import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, map, of, type Observable } from 'rxjs';
import { timeOf, type Draft, type Sent, type ToolUse } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import type { RetryPolicy } from '../calls/retryPolicy.js';
import type { Stream } from './streamStep.js';

/** The stream that cards go into. It has no `id` if it is still to be started. */
interface CardPlace {
  readonly id?: string;
  readonly openTasks: Map<string, ToolUse>;
}

/** Shows a reply's tools through its native streams. Each tool has one card, in the stream that was open at its start. */
export class TaskCards {
  private isRefused = false;
  /** The tools that the chat is known to have a card for, and what each card shows. */
  private readonly known = new Map<string, string>();

  constructor(
    private readonly caller: Caller,
    private readonly stream: Stream,
  ) {}

  /** Whether a draft has anything new for the cards. */
  areBehind(draft: Draft, place: CardPlace | undefined): boolean {
    // Cards that no text follows have to be removed.
    if (!this.caller.transport.editing) return false;
    return this.stream.tools !== undefined && !this.isRefused && this.changes(draft, place).length > 0;
  }

  /** Makes one call. `onCall` is told when the call starts. */
  show(
    newest: () => Draft,
    place: CardPlace,
    reply: boolean,
    onCall?: () => void,
  ): Observable<Outcome<{ readonly id: string } | undefined>> {
    let changed = this.changes(newest(), place);
    const call = (): Sent => {
      const latest = this.changes(newest(), place);
      if (latest.length > 0) changed = latest;
      for (const tool of changed) if (!tool.done) place.openTasks.set(tool.id, tool);
      onCall?.();
      return this.stream.tools?.(place.id, changed, { reply, nonce: newNonce() }) ?? EMPTY;
    };
    return this.caller.optional('streamTools', call, place.id === undefined ? 'stopStream' : undefined).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return outcome;
        for (const tool of changed) {
          this.known.set(tool.id, lookOf(tool));
          if (tool.done) place.openTasks.delete(tool.id);
        }
        return outcome;
      }),
    );
  }

  /** The platform refuses cards. Its streams may still work. */
  giveUp(reason: string): void {
    this.isRefused = true;
    this.caller.absorb('preview-fallback', `${reason} (The reply goes on without task cards.)`);
  }

  private changes({ tools = [] }: Draft, place: CardPlace | undefined): readonly ToolUse[] {
    return tools.filter(
      (tool) => !this.known.has(tool.id) || (place?.openTasks.has(tool.id) && this.known.get(tool.id) !== lookOf(tool)),
    );
  }
}

const lookOf = (tool: ToolUse): string => [tool.done, tool.error, tool.waiting, timeOf(tool), tool.progress].join();

/**
 * Shows how a stream's open tasks have ended, or that they wait. One of which nothing more was heard is shown as done, since
 * a platform may take an open task for failed. Emits false if the call was skipped.
 */
export function closeTasks(caller: Caller, stream: Stream, place: CardPlace, policy: RetryPolicy): Observable<boolean> {
  if (place.openTasks.size === 0) return of(true);
  const closed = [...place.openTasks.values()].map((open) => {
    const tool = caller.tools.find(({ id }) => id === open.id) ?? open;
    return { ...tool, done: !tool.waiting };
  });
  const options = { reply: false, nonce: newNonce() };
  return caller
    .required('streamTools', () => stream.tools?.(place.id, closed, options) ?? EMPTY, policy)
    .pipe(
      map(({ outcome }) => {
        const wasTried = E.isRight(outcome) || !outcome.left.skipped;
        if (wasTried) place.openTasks.clear();
        return wasTried;
      }),
    );
}
