import { defer, map, of, tap, type Observable } from 'rxjs';
import { timeOf, type ToolUse, type Transport } from '../../lib/transport/index.js';
import { asPlainText } from './message.js';

/** Cards count towards a message's size and its 50 blocks, and the answer needs most of both. */
const MOST_CARDS = 20;
const TITLE = /^.{0,80}/su;

interface StreamCalls {
  readonly start: (chunks: readonly object[]) => Observable<{ id: string }>;
  readonly append: (ts: string, chunks: readonly object[]) => Observable<unknown>;
  readonly stop: (ts: string, chunks: readonly object[] | undefined) => Observable<unknown>;
}

const textChunks = (text: string): object[] => [{ type: 'markdown_text', text }];

const statusOf = ({ done, error, waiting }: ToolUse): string =>
  error ? 'error' : done ? 'complete' : waiting ? 'pending' : 'in_progress';

const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' · ');

/** Progress goes in the title, since Slack appends a card's `details` to the old ones. It is model text, so it is escaped. */
const taskChunk = (tool: ToolUse): object => ({
  type: 'task_update',
  id: tool.id,
  title: joined(asPlainText(TITLE.exec(joined(tool.name || 'Tool', tool.progress))?.[0] ?? ''), timeOf(tool)),
  status: statusOf(tool),
});

/** Text always goes as `chunks`: a stream that began with plain `markdown_text` could not show a tool's card later. */
export function nativeStream({ start, append, stop }: StreamCalls): NonNullable<Transport['stream']> {
  /** The cards of each open stream, by their ids. One counts as running until Slack has confirmed its end. */
  const streams = new Map<string, Map<string, ToolUse>>();

  function showTools(ts: string | undefined, changed: readonly ToolUse[]): Observable<{ id: string }> {
    const cards = (ts && streams.get(ts)) || new Map<string, ToolUse>();
    for (const tool of changed) {
      if (cards.size < MOST_CARDS || cards.has(tool.id)) cards.set(tool.id, { ...tool, done: false });
    }
    const shown = changed.filter(({ id }) => cards.has(id));
    const chunks = shown.map(taskChunk);
    if (ts) streams.set(ts, cards);
    if (ts && chunks.length === 0) return of({ id: ts });
    return (ts ? append(ts, chunks).pipe(map(() => ({ id: ts }))) : start(chunks)).pipe(
      tap(({ id }) => {
        for (const tool of shown) cards.set(tool.id, tool);
        streams.set(id, cards);
      }),
    );
  }

  /** Slack shows a task that is still in progress as failed. */
  function close(ts: string): Observable<unknown> {
    const running = [...(streams.get(ts)?.values() ?? [])].filter(({ done }) => !done);
    const chunks = running.map((tool) => taskChunk({ ...tool, done: !tool.waiting }));
    return stop(ts, chunks.length > 0 ? chunks : undefined).pipe(tap(() => streams.delete(ts)));
  }

  return {
    start: (text) => start(textChunks(text)),
    append: (ts, text) => append(ts, textChunks(text)),
    stop: (ts) => defer(() => close(ts)),
    tools: (ts, changed) => defer(() => showTools(ts, changed)),
  };
}
