import type { ReplyEvent } from '../model/index.js';

/** Whether the stream will carry a tool's result. */
export type ToolResult = 'in stream' | 'unseen';

interface Call {
  readonly result: ToolResult;
  json: string;
  hasInput: boolean;
}

/** The tool calls that have started and not ended. Each gives its start, its input and its end once, in that order. */
export class ToolCalls {
  private readonly running = new Map<string, Call>();

  constructor(private readonly emit: (event: ReplyEvent) => void) {}

  has(id: string): boolean {
    return this.running.has(id);
  }

  start(id: string, name: string, result: ToolResult): void {
    this.running.set(id, { result, json: '', hasInput: false });
    this.emit({ type: 'tool_start', id, name });
  }

  addArguments(id: string, json: unknown): void {
    const call = this.running.get(id);
    if (call && typeof json === 'string') call.json += json;
  }

  /** Arguments that were streamed come before `whole`, which some providers send as an empty placeholder. */
  completeInput(id: string, whole?: unknown): void {
    const call = this.running.get(id);
    if (!call || call.hasInput) return;
    const input = call.json ? parseJson(call.json) : whole;
    if (input === undefined || input === null) return;
    call.hasInput = true;
    this.emit({ type: 'tool_input', id, input });
  }

  end(id: string): void {
    this.completeInput(id);
    if (this.running.delete(id)) this.emit({ type: 'tool_end', id });
  }

  endUnseen(): void {
    for (const [id, { result }] of this.running) if (result === 'unseen') this.end(id);
  }
}

/** Arguments that were cut off or are malformed are no input. */
function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
