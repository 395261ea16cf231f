import { CUT_SHORT, type ReplyEvent, type ReplyFile } from '../model/index.js';
import { ProviderError } from './providerError.js';
import { ToolCalls, type ApprovalRequest, type ToolResult } from './toolCalls.js';
import type { Maybe } from './types.js';

/** Turns what a provider says into events in good order: no empty text, and nothing begun or ended twice. */
export interface ReplyWriter {
  /** Text, reasoning, a tool or a file also begins a response. */
  beginResponse(): void;
  /** Ignores all but a string with something in it, as does `reasoning`. */
  text(text: unknown): void;
  reasoning(text: unknown): void;
  /** The model's own words of refusal. They are the answer, unless one had begun: then the response is blocked. */
  refusal(text: unknown): void;
  /** Takes OpenAI's `phase` of the text part that is open, or else comes next. */
  phase(phase: unknown): void;
  endText(): void;
  /** The response begins again: its open text is taken back, and the tools that it started will not run. */
  restartResponse(): void;
  /** If the stream will not carry the result, the tool is taken to have ended when the next response begins. */
  startTool(id: string, name: string, result: ToolResult): void;
  /** A piece of a call's arguments in JSON. They are complete at the end of the response, if not before. */
  toolArguments(id: Maybe<string>, json: unknown): void;
  /** A call's arguments are complete. `whole` stands in for them if no pieces came. */
  toolInput(id: Maybe<string>, whole?: unknown): void;
  /** Starts a call that an earlier reply made, and that runs now that it has been approved. Any other is ignored. */
  resumeTool(id: Maybe<string>, name: Maybe<string>): void;
  toolProgress(id: Maybe<string>, text: Maybe<string>): void;
  /** Emits an `approval` event, once for each id. */
  approval(request: ApprovalRequest): void;
  onlyRunningTool(): string | undefined;
  endTool(id: string, hasFailed?: unknown): void;
  file(file: ReplyFile): void;
  /** A source for the text just written. One without a web address is ignored. */
  source(url: Maybe<string>, title: Maybe<string>): void;
  /** A source whose place has passed, or is unknown. It follows the response's text. */
  lateSource(url: Maybe<string>, title: Maybe<string>): void;
  /** Emits an `unsendable` event, once for each `what` in a response. */
  unsendable(what: string): void;
  /** A `failure` waits for the end of the stream, so that the SDK can finish and an agent loop can recover. */
  endResponse(failure?: ProviderError): void;
  isResponding(): boolean;
  /** Why the last response is not whole. */
  failure(): ProviderError | undefined;
}

const FINISHES: Partial<Record<ProviderError['reason'], 'length' | 'refusal'>> = {
  length: 'length',
  blocked: 'refusal',
};

const sourceEvents = (url: Maybe<string>, title: Maybe<string>): ReplyEvent[] =>
  url && /^https?:\/\//i.test(url) ? [{ type: 'source', url, ...(title && { title }) }] : [];

export function replyWriter(emit: (event: ReplyEvent) => void): ReplyWriter {
  const tools = new ToolCalls(emit);
  const lateSources: ReplyEvent[] = [];
  const unsent = new Set<string>();
  const startedInResponse = new Set<string>();
  let responding = false;
  let hasResponded = false;
  let inText = false;
  let isCommentary = false;
  let answered = false;
  let refused = false;
  let lastFailure: ProviderError | undefined;

  const beginResponse = (): void => {
    if (responding) return;
    responding = hasResponded = true;
    answered = refused = false;
    startedInResponse.clear();
    lastFailure = undefined;
    unsent.clear();
    tools.endUnseen();
  };

  const endText = (event?: ReplyEvent): void => {
    if (!inText) return;
    const end = event ?? { type: 'text_end', ...(isCommentary && { commentary: true }) };
    inText = isCommentary = false;
    emit(end);
  };

  const write = (text: unknown): void => {
    if (typeof text !== 'string' || text === '') return;
    beginResponse();
    inText = true;
    answered ||= text.trim() !== '';
    emit({ type: 'text_delta', text });
  };

  return {
    beginResponse,
    text: write,
    refusal(text) {
      if (!text) return;
      beginResponse();
      if (answered && !refused) return void (lastFailure ??= new ProviderError('blocked', 'refusal'));
      refused = true;
      write(text);
    },
    restartResponse() {
      if (inText) emit({ type: 'text_reset' });
      inText = isCommentary = answered = refused = false;
      lateSources.length = 0;
      for (const id of startedInResponse) tools.end(id);
    },
    reasoning(text) {
      if (typeof text !== 'string' || text === '') return;
      beginResponse();
      emit({ type: 'reasoning_delta', text });
    },
    phase: (phase) => void (isCommentary = phase === 'commentary'),
    endText: () => endText(),
    startTool(id, name, result) {
      beginResponse();
      if (tools.isRunning(id)) return;
      endText();
      startedInResponse.add(id);
      tools.start(id, name, result);
    },
    toolArguments: (id, json) => tools.addArguments(id ?? '', json),
    toolInput: (id, whole) => tools.completeInput(id ?? '', whole),
    resumeTool(id, name) {
      if (id && name && !hasResponded && !tools.hasStarted(id)) tools.start(id, name, 'in stream');
    },
    toolProgress: (id, text) => (id && text ? tools.progress(id, text) : undefined),
    approval: (request) => tools.askApproval(request),
    onlyRunningTool: () => tools.onlyRunning(),
    endTool: (id, hasFailed) => tools.end(id, hasFailed),
    file(file) {
      beginResponse();
      endText();
      answered = true;
      emit({ type: 'file', file });
    },
    source: (url, title) => sourceEvents(url, title).forEach(emit),
    lateSource(url, title) {
      if (responding || !hasResponded) lateSources.push(...sourceEvents(url, title));
      else sourceEvents(url, title).forEach(emit);
    },
    unsendable(what) {
      if (!unsent.has(what)) emit({ type: 'unsendable', what });
      unsent.add(what);
    },
    endResponse(failure) {
      // Stopping at the limit that the request set is a normal end, unless it left no answer at all.
      if (failure?.reason !== 'length' || !answered) lastFailure ??= failure;
      if (!responding) return;
      responding = false;
      const reason = (lastFailure ?? failure)?.reason;
      endText(reason && CUT_SHORT);
      for (const id of startedInResponse) tools.completeInput(id);
      for (const source of lateSources.splice(0)) emit(source);
      const finish = reason ? FINISHES[reason] : refused && 'refusal';
      emit({ type: 'message_end', ...(finish && { finish }) });
    },
    isResponding: () => responding,
    failure: () => lastFailure,
  };
}
