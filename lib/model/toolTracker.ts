import type { ReplyInput } from './events.js';
import type { ToolUse } from './files.js';

/** Each status carries a copy of the list, so only a bound on it keeps the work linear. */
const MOST_TOOLS = 100;

/** Follows the tool calls of a reply. */
export class ToolTracker {
  private readonly running = new Set<string>();
  private readonly newest = new Map<string, ToolUse>();
  private copy: readonly ToolUse[] | undefined;
  private isBetweenResponses = false;

  get isAnyRunning(): boolean {
    return this.running.size > 0;
  }

  /** The newest calls, in the order in which they began. It is the same array for as long as nothing changes. */
  get tools(): readonly ToolUse[] {
    return (this.copy ??= [...this.newest.values()]);
  }

  hear(input: ReplyInput): void {
    const event = typeof input === 'string' ? undefined : input;
    if (event?.type === 'tool_end') return this.end(event.id);
    if (event?.type === 'tool_input') return this.update(event.id, { input: event.input });
    if (event?.type === 'source' || event?.type === 'unsendable') return;
    if (event?.type === 'message_end') return void (this.isBetweenResponses = true);
    // A model that responds again has its results, even if the source reports no `tool_end`.
    if (this.isBetweenResponses || event?.type === 'text_reset') for (const id of this.running) this.end(id);
    this.isBetweenResponses = false;
    if (event?.type === 'tool_start') this.start(event.id, event.name);
  }

  private start(id: string, name: string): void {
    this.running.add(id);
    this.newest.set(id, { id, name, done: false });
    const [oldest = id] = this.newest.keys();
    if (this.newest.size > MOST_TOOLS) this.newest.delete(oldest);
    this.copy = undefined;
  }

  private end(id: string): void {
    if (this.running.delete(id)) this.update(id, { done: true });
  }

  private update(id: string, news: Partial<ToolUse>): void {
    const tool = this.newest.get(id);
    if (!tool) return;
    this.newest.set(id, { ...tool, ...news });
    this.copy = undefined;
  }
}
