import { CUT_SHORT, type ReplyEvent, type Signal } from '../model/index.js';
import { GatheredText } from '../support/gatheredText.js';
import type { Filter } from './filterReply.js';
import { Repeats } from './repeats.js';

/** Holds back text that repeats, and ends the reply if that or the reasoning never moves on. */
export class LoopFilter implements Filter {
  /** Each is made with its first character, and let go at its end. */
  private answer: Repeats | undefined;
  private reasoning: Repeats | undefined;
  private held: GatheredText | undefined;
  /** How many characters it dropped, once it has ended the reply. */
  private dropped: number | undefined;

  constructor(private readonly pass: (event: ReplyEvent) => void) {}

  text(text: string): void {
    if (this.dropped !== undefined) return;
    this.reasoning = undefined;
    const repeats = (this.answer ??= new Repeats());
    let from = 0;
    for (let to = repeats.read(text, 0); to < text.length; to = repeats.read(text, to + 1)) {
      if (to > from) this.take(text.slice(from, to));
      from = to;
      if (repeats.state === 'endless') return this.stop();
      if (repeats.state === 'new') this.release();
      else this.held = new GatheredText();
    }
    this.take(from === 0 ? text : text.slice(from));
  }

  signal(event: Signal): void {
    if (this.dropped !== undefined) return;
    if (event.type === 'reasoning_delta') return this.reason(event.text);
    if (event.type === 'text_end') this.endText();
    if (event.type === 'message_end' || event.type === 'tool_start') this.reasoning = undefined;
    this.pass(event);
  }

  holds(): boolean {
    return this.held !== undefined;
  }

  plainRoom(): number {
    return this.answer?.room() ?? 0;
  }

  reset(): void {
    this.answer = this.held = undefined;
  }

  failed(): void {
    this.release();
  }

  removed(): number {
    return this.dropped ?? 0;
  }

  /** Reasoning is never held, since no message shows it. */
  private reason(text: string): void {
    const repeats = (this.reasoning ??= new Repeats());
    let to = repeats.read(text, 0);
    while (to < text.length && repeats.state !== 'endless') to = repeats.read(text, to + 1);
    this.pass({ type: 'reasoning_delta', text: text.slice(0, to) });
    if (repeats.state === 'endless') this.stop();
  }

  private take(text: string): void {
    if (this.held) this.held.add(text);
    else this.pass({ type: 'text_delta', text });
  }

  private release(): void {
    const text = this.held?.take();
    this.held = undefined;
    if (text) this.take(text);
  }

  private endText(): void {
    this.release();
    this.answer = undefined;
  }

  private stop(): void {
    this.dropped = this.held?.take().length ?? 0;
    this.held = undefined;
    this.pass(CUT_SHORT);
    this.pass({ type: 'message_end', finish: 'loop' });
  }
}
