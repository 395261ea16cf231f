import { GatheredText } from '../support/gatheredText.js';
import type { HeldEvent, ModelEvent, ReplyEvent, ReplyInput } from './events.js';

export const toHeld = (event: ReplyEvent): HeldEvent =>
  event.type === 'held' ? event : ({ ...event, type: 'held', as: event.type } as HeldEvent);

export const fromHeld = ({ as, ...fields }: HeldEvent): ModelEvent => ({ ...fields, type: as }) as ModelEvent;

const ENDS_HOLDING: ReadonlySet<unknown> = new Set(['text_delta', 'text_reset', 'tool_start', 'file', 'buttons']);

/** Whether an input shows that the events held so far have been released or dropped, so that their copies can go. */
export const endsHolding = (input: ReplyInput): boolean => typeof input === 'string' || ENDS_HOLDING.has(input?.type);

/** Events that wait, with their text joined and any text that was reset or is commentary left out. */
export class HeldEvents {
  private readonly events: ModelEvent[] = [];
  private readonly text = new GatheredText();
  /** Where in `events` the open text part begins, if there is one. */
  private partStart: number | undefined;

  get isEmpty(): boolean {
    return this.events.length === 0 && this.partStart === undefined;
  }

  add(event: ModelEvent): void {
    if (event.type === 'text_delta') {
      this.partStart ??= this.events.length;
      return this.text.add(event.text);
    }
    this.endText();
    const isVoid = event.type === 'text_reset' || (event.type === 'text_end' && event.commentary);
    if (isVoid) this.events.length = this.partStart ?? this.events.length;
    else this.events.push(event);
    if (event.type !== 'source') this.partStart = undefined;
  }

  take(): ModelEvent[] {
    this.endText();
    this.partStart = undefined;
    return this.events.splice(0);
  }

  private endText(): void {
    const text = this.text.take();
    if (text !== '') this.events.push({ type: 'text_delta', text });
  }
}
