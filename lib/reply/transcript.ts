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

  /** Call it once the reply is over. A blank line parts its text parts. */
  markdown(): string {
    return [...this.parts, this.openPart.take()].filter((part) => part.trim() !== '').join('\n\n');
  }
}
