import { GatheredText } from '../support/gatheredText.js';
import type { ReplyEvent } from '../model/index.js';

/** The answer as the model wrote it, from events in which every `text_end` is explicit. */
export class Transcript {
  private readonly parts: string[] = [];
  private readonly openPart = new GatheredText();

  add(event: ReplyEvent): void {
    if (event.type === 'text_delta') this.openPart.add(event.text);
    else if (event.type === 'text_end') this.parts.push(this.openPart.take());
    else if (event.type === 'text_reset') this.openPart.take();
  }

  /** Call it once the model is done. A blank line parts its text parts. */
  markdown(): string {
    this.parts.push(this.openPart.take());
    return this.parts.filter((part) => part.trim() !== '').join('\n\n');
  }
}
