import { literal } from '../chunks/literal.js';
import type { ChunkSettings } from '../chunks/options.js';
import { ChannelRendering } from '../chunks/rendering.js';
import { sameContent, ToolTracker, type Content, type Draft, type Signal, type ToolUse } from '../model/index.js';
import { listener } from '../support/options.js';
import type { Progress } from './options.js';

/** About four lines on a phone. */
const STATUS_LENGTH = 160;
/** How much reasoning is kept: more than shows, since its white space collapses. */
const KEPT_LENGTH = 4 * STATUS_LENGTH;

// Pictures need no translation.
const THINKING = '💭';
const WORKING = '🔧';

/** Draws one line on what a model is doing: the end of its reasoning, or else the tools that are running. */
export class Status {
  private readonly rendering: ChannelRendering;
  private readonly tracker = new ToolTracker();
  private reasoning = '';
  private betweenMessages = false;
  private changed = false;
  private shown: Content | undefined;
  private shownTools: readonly ToolUse[] | undefined;

  constructor(
    chunking: ChunkSettings,
    private readonly word?: (progress: Progress) => unknown,
  ) {
    this.rendering = new ChannelRendering(chunking);
  }

  hear(event: Exclude<Signal, { type: 'text_end' | 'text_reset' }>): void {
    const { type } = event;
    this.tracker.hear(event);
    if (type === 'message_end') this.betweenMessages = true;
    if (type === 'message_end' || type === 'source' || type === 'unsendable') return;
    this.changed = true;
    if (type === 'tool_input' || type === 'tool_end') return;
    if (this.betweenMessages || type === 'tool_start') this.reasoning = '';
    this.betweenMessages = false;
    if (type !== 'reasoning_delta') return;
    this.reasoning += event.text;
    if (this.reasoning.length > 2 * KEPT_LENGTH) this.reasoning = this.reasoning.slice(-KEPT_LENGTH);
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
    const { tools } = this.tracker;
    const content = this.word ? this.drawWorded(tools) : this.draw(tools);
    if (!content || (tools === this.shownTools && sameContent(content, this.shown))) return undefined;
    [this.shown, this.shownTools] = [content, tools];
    return { type: 'draft', ...content, status: true, ...(tools.length > 0 && { tools }) };
  }

  private drawWorded(tools: readonly ToolUse[]): Content | undefined {
    let line: unknown;
    listener('status', (progress: Progress) => (line = this.word?.(progress)))({ tools, reasoning: this.reasoning });
    const text = typeof line === 'string' ? oneLine(line) : '';
    return text === '' ? this.shown : this.fit((length) => beginning(text, length));
  }

  private draw(tools: readonly ToolUse[]): Content | undefined {
    const thought = oneLine(this.reasoning);
    if (thought !== '') return this.fit(withIcon(THINKING, thought));
    const names = [...new Set(tools.filter(({ done }) => !done).map(({ name }) => name))];
    if (names.length > 0) return this.fit(withIcon(WORKING, oneLine(names.join(', '))));
    // A tool that has ended must not go on showing.
    return this.shown && this.fit(withIcon(THINKING, '…'));
  }

  private fit(shortened: (length: number) => string): Content | undefined {
    for (let length = STATUS_LENGTH; length > 0; length >>= 1) {
      const content = this.rendering.sendable(literal(shortened(length)));
      if (content) return content;
    }
    return undefined;
  }
}

const withIcon =
  (icon: string, text: string) =>
  (length: number): string =>
    `${icon} ${ending(text, length)}`.trimEnd();

/** A token may have ended in half a surrogate pair. */
const oneLine = (text: string): string =>
  text
    .replace(/\p{Surrogate}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

let graphemes: Intl.Segmenter | undefined;

const graphemeAt = (text: string, index: number): Intl.SegmentData | undefined =>
  (graphemes ??= new Intl.Segmenter()).segment(text).containing(index);

/** At most the first `length` characters of a text, to the end of a grapheme. */
function beginning(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, graphemeAt(text, length)?.index)}…`;
}

/** At most the last `length` characters of a text, from the start of a word if one is near, else of a grapheme. */
function ending(text: string, length: number): string {
  if (text.length <= length) return text;
  const from = text.length - length;
  const space = text.indexOf(' ', from);
  if (space >= 0 && space < from + length / 4) return `…${text.slice(space + 1)}`;
  const cut = graphemeAt(text, from);
  return `…${text.slice(cut ? cut.index + cut.segment.length : from)}`;
}
