import type { ToolUse } from '../model/index.js';

/** Each status carries a copy of the list, so only a bound on it keeps the work linear. */
const MOST_TOOLS = 100;

/** The newest tool calls of a reply, in the order in which they began. */
export class ToolLog {
  private readonly byId = new Map<string, ToolUse>();
  private copy: readonly ToolUse[] | undefined;

  start(id: string, name: string): void {
    this.byId.set(id, { id, name, done: false });
    const [oldest = id] = this.byId.keys();
    if (this.byId.size > MOST_TOOLS) this.byId.delete(oldest);
    this.copy = undefined;
  }

  update(id: string, news: Pick<ToolUse, 'input'> | Pick<ToolUse, 'done'>): void {
    const tool = this.byId.get(id);
    if (!tool) return;
    this.byId.set(id, { ...tool, ...news });
    this.copy = undefined;
  }

  endAll(): void {
    for (const { id, done } of this.byId.values()) if (!done) this.update(id, { done: true });
  }

  /** The same array for as long as nothing changes. */
  list(): readonly ToolUse[] {
    return (this.copy ??= [...this.byId.values()]);
  }
}
