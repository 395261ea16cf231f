import * as E from 'fp-ts/lib/Either.js';
import { EMPTY, map, of, type Observable } from 'rxjs';
import type { Draft, Sent, ToolUse } from '../../model/index.js';
import type { Caller } from '../calls/caller.js';
import { newNonce } from '../calls/nonce.js';
import type { Outcome } from '../calls/outcome.js';
import type { Persistence } from '../calls/persistence.js';
import type { Stream } from './liveStream.js';

/** Where cards go. With no `id`, that is a stream still to be started. */
interface Board {
  readonly id?: string;
  readonly openTasks: Map<string, ToolUse>;
}

/** Shows a reply's tools through its native streams. Each tool has one card, in the stream that was open at its start. */
export class TaskCards {
  private isRefused = false;
  /** The tools that the chat is known to have a card for. */
  private readonly known = new Set<string>();

  constructor(
    private readonly caller: Caller,
    private readonly stream: Stream,
  ) {}

  /** Whether a draft has anything new for the cards. */
  areBehind(draft: Draft, board: Board | undefined): boolean {
    return this.stream.tools !== undefined && !this.isRefused && this.changes(draft, board).length > 0;
  }

  /** Makes one call. `onCall` hears that its turn has come. */
  show(
    newest: () => Draft,
    board: Board,
    reply: boolean,
    onCall?: () => void,
  ): Observable<Outcome<{ readonly id: string } | undefined>> {
    let changed = this.changes(newest(), board);
    const call = (): Sent => {
      const latest = this.changes(newest(), board);
      if (latest.length > 0) changed = latest;
      for (const tool of changed) if (!tool.done) board.openTasks.set(tool.id, tool);
      onCall?.();
      return this.stream.tools?.(board.id, changed, { reply, nonce: newNonce() }) ?? EMPTY;
    };
    return this.caller.offer('streamTools', call, board.id === undefined ? 'stopStream' : undefined).pipe(
      map((outcome) => {
        if (E.isLeft(outcome)) return outcome;
        for (const { id, done } of changed) {
          this.known.add(id);
          if (done) board.openTasks.delete(id);
        }
        return outcome;
      }),
    );
  }

  /** The platform will not have them. That says nothing of its streams. */
  giveUp(reason: string): void {
    this.isRefused = true;
    this.caller.absorb('preview-fallback', `${reason} (The reply goes on without task cards.)`);
  }

  private changes({ tools = [] }: Draft, board: Board | undefined): readonly ToolUse[] {
    return tools.filter(({ id, done }) => !this.known.has(id) || (done && board?.openTasks.has(id)));
  }
}

/** Shows a stream's open tasks as done, since a platform may take them for failed. Emits false if it was skipped. */
export function closeTasks(
  caller: Caller,
  stream: Stream,
  board: Board,
  persistence: Persistence,
): Observable<boolean> {
  if (board.openTasks.size === 0) return of(true);
  const closed = [...board.openTasks.values()].map((tool) => ({ ...tool, done: true }));
  const options = { reply: false, nonce: newNonce() };
  return caller
    .insist('streamTools', () => stream.tools?.(board.id, closed, options) ?? EMPTY, persistence)
    .pipe(
      map(({ outcome }) => {
        const wasTried = E.isRight(outcome) || !outcome.left.skipped;
        if (wasTried) board.openTasks.clear();
        return wasTried;
      }),
    );
}
