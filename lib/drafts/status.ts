import { literal } from '../chunks/literal.js';
import type { ChunkSettings } from '../chunks/options.js';
import { ChannelRendering } from '../chunks/rendering.js';
import { sameContent, timeOf, ToolTracker } from '../model/index.js';
import type { Content, Draft, Signal, ToolUse } from '../model/index.js';
import { listener } from '../support/options.js';
import type { DraftSettings, Progress } from './options.js';
import { beginning, ending, oneLine } from './shorten.js';
import { latestSteps, progressOf, stepLine } from './steps.js';

/** The longest line: about four lines on a phone. */
const LINE_LENGTH = 160;
const MOST_LINES = 12;
/** How much reasoning is kept: more than shows, since its white space collapses. */
const KEPT_LENGTH = 4 * LINE_LENGTH;

// Pictures need no translation.
const THINKING = '💭';
const WORKING = '🔧';

/** Draws what a model is doing: its reasoning or running tools, a checklist of its tools, or the bot's own words. */
export class Status {
  private readonly rendering: ChannelRendering;
  private readonly tracker: ToolTracker;
  private readonly mostLines: number;
  private reasoning = '';
  private betweenMessages = false;
  private changed = false;
  private shown: Content | undefined;
  private shownTools: readonly ToolUse[] = [];

  constructor(
    chunking: ChunkSettings,
    private readonly kind: Exclude<DraftSettings['status'], false>,
    now: () => number,
  ) {
    this.rendering = new ChannelRendering(chunking);
    this.tracker = new ToolTracker(now);
    this.mostLines = Math.min(MOST_LINES, chunking.maxLinesPerMessage);
  }

  get isAnyToolRunning(): boolean {
    return this.tracker.isAnyRunning;
  }

  hear(event: Exclude<Signal, { type: 'text_end' | 'text_reset' }>): void {
    const { type } = event;
    this.tracker.hear(event);
    if (type === 'message_end') this.betweenMessages = true;
    if (type === 'message_end' || type === 'source' || type === 'unsendable') return;
    this.changed = true;
    if (type !== 'tool_start' && type !== 'reasoning_delta') return;
    if (this.betweenMessages || type === 'tool_start') this.reasoning = '';
    this.betweenMessages = false;
    if (type !== 'reasoning_delta') return;
    this.reasoning += event.text;
    if (this.reasoning.length > 2 * KEPT_LENGTH) this.reasoning = this.reasoning.slice(-KEPT_LENGTH);
  }

  /** A text part has begun. If it is in a new response, the tools of the last one have ended. */
  hearText(): void {
    this.tracker.hear('');
  }

  /** Time has passed, which the running tools show. */
  refresh(): void {
    this.changed = true;
  }

  /** The answer has gone on, so what led up to it is no longer news. */
  outdate(): void {
    this.reasoning = '';
    this.changed = false;
  }

  /** A draft or message of the answer has taken the place of the status. */
  replaced(): void {
    this.shown = undefined;
  }

  /** The status, if there is one and it differs from the last. */
  redraw(): Draft | undefined {
    if (!this.changed) return undefined;
    this.changed = false;
    const all = this.tracker.tools();
    const content = this.draw(all);
    const tools = all.map((tool) => this.forDraft(tool));
    if (!content || (areSame(tools, this.shownTools) && sameContent(content, this.shown))) return undefined;
    [this.shown, this.shownTools] = [content, tools];
    return { type: 'draft', ...content, status: true, ...(tools.length > 0 && { tools }) };
  }

  /** A platform may show a draft's tools itself. So they have a time only past ten seconds, and progress only in a checklist. */
  private forDraft(tool: ToolUse): ToolUse {
    const { ms = 0, progress: _progress, ...rest } = tool;
    const progress = this.kind === 'steps' && progressOf(tool);
    return { ...rest, ...(timeOf(tool) && { ms }), ...(progress && { progress }) };
  }

  private draw(tools: readonly ToolUse[]): Content | undefined {
    const { kind } = this;
    if (kind === 'steps') return this.drawSteps(tools);
    return kind === true ? this.drawLine(tools) : this.drawWorded(kind, tools);
  }

  private drawSteps(tools: readonly ToolUse[]): Content | undefined {
    const thinking = this.reasoning.trim() === '' ? [] : [`${THINKING} …`];
    const steps = latestSteps(tools, this.mostLines - thinking.length);
    return this.fit((length) => [...steps.map((tool) => stepLine(tool, length)), ...thinking]);
  }

  private drawWorded(word: (progress: Progress) => unknown, tools: readonly ToolUse[]): Content | undefined {
    let text: unknown;
    listener('status', (progress: Progress) => (text = word(progress)))({ tools, reasoning: this.reasoning });
    const lines = typeof text === 'string' ? text.split('\n').map(oneLine).filter(Boolean) : [];
    if (lines.length === 0) return this.shown;
    return this.fit((length) => lines.slice(0, this.mostLines).map((line) => beginning(line, length)));
  }

  private drawLine(tools: readonly ToolUse[]): Content | undefined {
    const thought = oneLine(this.reasoning);
    if (thought !== '') return this.fit(withIcon(THINKING, thought));
    const names = [...new Set(tools.filter(({ done }) => !done).map(({ name }) => name))];
    if (names.length > 0) return this.fit(withIcon(WORKING, oneLine(names.join(', '))));
    // A tool that has ended must not go on showing.
    return this.shown && this.fit(withIcon(THINKING, '…'));
  }

  /** Shortens the lines until they fit a message. They are literal text, so nothing in them is markup or a ping. */
  private fit(shortened: (length: number) => readonly string[]): Content | undefined {
    for (let length = LINE_LENGTH; length > 0; length >>= 1) {
      const content = this.rendering.sendable(shortened(length).map(literal).join('\n'));
      if (content) return content;
    }
    return undefined;
  }
}

const withIcon =
  (icon: string, text: string) =>
  (length: number): string[] => [`${icon} ${ending(text, length)}`.trimEnd()];

const FIELDS = ['id', 'name', 'input', 'done', 'error', 'waiting', 'progress'] as const;

/** A time counts only as far as a reader is shown it. */
const areSame = (a: readonly ToolUse[], b: readonly ToolUse[]): boolean =>
  a.length === b.length &&
  a.every((tool, at) => {
    const other = b[at] as ToolUse;
    return timeOf(tool) === timeOf(other) && FIELDS.every((field) => tool[field] === other[field]);
  });
