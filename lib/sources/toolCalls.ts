import type { Approval, ReplyEvent } from '../model/index.js';

/** Whether the stream will carry a tool's result. It is `unseen` if the bot runs the tool between two requests. */
export type ToolResult = 'in stream' | 'unseen';

export interface ApprovalRequest {
  readonly id: string;
  /** The call that waits, if that has another id. */
  readonly toolId?: string | undefined;
  readonly name?: string | undefined;
  readonly input?: unknown;
  /** What to call a request that belongs to no call. */
  readonly kind?: string | undefined;
}

interface Call {
  readonly name: string;
  result: ToolResult;
  json: string;
  input?: unknown;
}

/** The tool calls that have started and not ended. Each gives its start, its input and its end once, in that order. */
export class ToolCalls {
  private readonly running = new Map<string, Call>();
  private readonly started = new Set<string>();
  private readonly asked = new Set<string>();

  constructor(private readonly emit: (event: ReplyEvent) => void) {}

  isRunning(id: string): boolean {
    return this.running.has(id);
  }

  hasStarted(id: string): boolean {
    return this.started.has(id);
  }

  start(id: string, name: string, result: ToolResult): void {
    this.started.add(id);
    this.running.set(id, { name, result, json: '' });
    this.emit({ type: 'tool_start', id, name });
  }

  addArguments(id: string, json: unknown): void {
    const call = this.running.get(id);
    if (call && typeof json === 'string') call.json += json;
  }

  /** Arguments that were streamed are preferred to `whole`, which some providers send as an empty placeholder. */
  completeInput(id: string, whole?: unknown): void {
    const call = this.running.get(id);
    if (!call || call.input !== undefined) return;
    const input = call.json ? parseJson(call.json) : whole;
    if (input === undefined || input === null) return;
    call.input = input;
    this.emit({ type: 'tool_input', id, input });
  }

  progress(id: string, text: string): void {
    if (this.running.has(id)) this.emit({ type: 'tool_progress', id, text });
  }

  /** Where the request lacks a name or an input, it has those of its call. */
  askApproval({ id, toolId = id, name, input, kind = 'approval' }: ApprovalRequest): void {
    if (this.asked.has(id)) return;
    this.asked.add(id);
    this.completeInput(toolId);
    const call = this.running.get(toolId);
    // The next response must not be taken for a sign that it has run.
    if (call) call.result = 'in stream';
    const shown = input ?? call?.input;
    const approval: Approval = { id, name: name ?? call?.name ?? kind, ...(shown !== undefined && { input: shown }) };
    this.emit({ type: 'approval', ...approval, ...(call && toolId !== id && { toolId }) });
  }

  /** The id of the one call that has not ended, if there is only one. */
  onlyRunning(): string | undefined {
    const [id, other] = this.running.keys();
    return other === undefined ? id : undefined;
  }

  end(id: string, hasFailed?: unknown): void {
    this.completeInput(id);
    if (this.running.delete(id))
      this.emit(hasFailed ? { type: 'tool_end', id, error: true } : { type: 'tool_end', id });
  }

  /** Ends the calls whose results the stream does not carry. */
  endUnseen(): void {
    for (const [id, { result }] of this.running) if (result === 'unseen') this.end(id);
  }
}

/** What a tool that yields as it runs says of its progress: a string, or such a field of an object. */
export const progressIn = (output: unknown): string | undefined =>
  [output, Object(output).progress, Object(output).message, Object(output).status].find(
    (one) => typeof one === 'string',
  );

/** Arguments that were cut off or are malformed are no input. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
