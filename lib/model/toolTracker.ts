import type { ModelEvent, ReplyInput } from './events.js';
import type { ToolUse } from './files.js';

/** Each status carries a copy of the list, so only a bound on it keeps the work linear. */
const MOST_TOOLS = 100;

/** What can come between two responses, or beside one, and so does not show that the model is responding again. */
const ASIDES: ReadonlySet<unknown> = new Set(['source', 'unsendable', 'buttons']);

/** Follows the tool calls of a reply. */
export class ToolTracker {
  /** When each running tool started. */
  private readonly running = new Map<string, number>();
  private readonly newest = new Map<string, ToolUse>();
  private isBetweenResponses = false;

  constructor(private readonly now: () => number = () => 0) {}

  get isAnyRunning(): boolean {
    return this.running.size > 0;
  }

  /** The newest calls, in the order in which they began. */
  tools(): readonly ToolUse[] {
    return Array.from(this.newest.values(), (tool) => this.timed(tool));
  }

  hear(input: ReplyInput): void {
    const event = typeof input === 'string' ? undefined : input;
    if (event?.type === 'tool_end') return this.leave(event.id, { done: true, ...(event.error && { error: true }) });
    if (event?.type === 'tool_input') return this.update(event.id, { input: event.input });
    if (event?.type === 'tool_progress') return this.report(event.id, event.text);
    if (event?.type === 'approval') return this.pause(event);
    if (event?.type === 'message_end') return void (this.isBetweenResponses = true);
    if (event && ASIDES.has(event.type)) return;
    // A model that responds again has its results, even if the source reports no `tool_end`.
    if (this.isBetweenResponses || event?.type === 'text_reset')
      for (const id of this.running.keys()) this.leave(id, { done: true });
    this.isBetweenResponses = false;
    if (event?.type === 'tool_start') this.start(event.id, event.name);
  }

  private start(id: string, name: string): void {
    this.running.set(id, this.now());
    this.newest.set(id, { id, name, done: false });
    const [oldest = id] = this.newest.keys();
    if (this.newest.size > MOST_TOOLS) this.newest.delete(oldest);
  }

  /** A source may stay open while the reader decides. Progress then shows that the tool was allowed to run. */
  private report(id: string, progress: string): void {
    const { waiting, ...tool } = this.newest.get(id) ?? { id, name: '', done: true };
    if (tool.done) return;
    if (waiting) this.running.set(id, this.now());
    this.newest.set(id, { ...tool, progress });
  }

  /** A request that belongs to no known call is listed as a call of its own. */
  private pause({ id: approvalId, toolId: id = approvalId, name }: Extract<ModelEvent, { type: 'approval' }>): void {
    if (!this.newest.has(id)) this.start(id, name);
    this.leave(id, { waiting: true });
  }

  /** The tool no longer runs, because it has ended or now waits. */
  private leave(id: string, state: Partial<ToolUse>): void {
    const known = this.newest.get(id);
    if (known && !known.done) {
      const { waiting: _waiting, ...tool } = this.timed(known);
      this.newest.set(id, { ...tool, ...state });
    }
    this.running.delete(id);
  }

  private update(id: string, news: Partial<ToolUse>): void {
    const tool = this.newest.get(id);
    if (tool) this.newest.set(id, { ...tool, ...news });
  }

  private timed(tool: ToolUse): ToolUse {
    const since = this.running.get(tool.id);
    return since === undefined ? tool : { ...tool, ms: Math.max(0, this.now() - since) };
  }
}

/** A tool's time as a status shows it, such as `1:05`. A tool that took under ten seconds has none. */
export function timeOf({ ms = 0 }: ToolUse): string | undefined {
  const seconds = Math.floor(ms / 1000);
  return seconds < 10 ? undefined : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
