interface Tool {
  readonly name: string;
  calls: number;
}

/** The tools that are running, in the order in which they began. No step takes longer for there being many. */
export class RunningTools {
  private readonly byId = new Map<string, Tool>();
  private readonly byName = new Map<string, Tool>();
  /** One that has ended stays here until `names` comes across it. */
  private readonly order: Tool[] = [];

  start(id: string, name: string): void {
    this.end(id);
    const tool = this.byName.get(name) ?? { name, calls: 0 };
    if (tool.calls === 0) this.order.push(tool);
    tool.calls += 1;
    this.byName.set(name, tool);
    this.byId.set(id, tool);
  }

  end(id: string): void {
    const tool = this.byId.get(id);
    if (!tool) return;
    this.byId.delete(id);
    tool.calls -= 1;
    if (tool.calls === 0) this.byName.delete(tool.name);
  }

  /** The newest names, each once, until they pass `length` characters. */
  names(length: number): string[] {
    const newest: Tool[] = [];
    for (let room = length; room >= 0;) {
      const tool = this.order.pop();
      if (!tool) break;
      if (tool.calls === 0) continue;
      newest.unshift(tool);
      room -= tool.name.length;
    }
    this.order.push(...newest);
    return newest.map(({ name }) => name);
  }
}
