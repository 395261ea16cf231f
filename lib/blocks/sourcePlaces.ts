import type { ReplyEvent } from '../model/index.js';
import { countVisible } from '../support/text.js';

type SourceEvent = Extract<ReplyEvent, { type: 'source' }>;

export interface PlacedSource {
  readonly event: SourceEvent;
  /** The index in its passage at which it came. */
  readonly at: number;
}

/**
 * Remembers where in the text each source came, until that text leaves as a passage. Cutting changes white space, so a
 * place is kept as the number of other characters before it.
 */
export class SourcePlaces {
  private waiting: { readonly event: SourceEvent; readonly after: number }[] = [];
  /** The characters heard in all, those of the ended parts, and those that have left. */
  private heard = 0;
  private ended = 0;
  private left = 0;

  hearText(text: string): void {
    this.heard += countVisible(text);
  }

  add(event: SourceEvent): void {
    this.waiting.push({ event, after: this.heard });
  }

  endPart(): void {
    this.ended = this.heard;
  }

  forgetPart(): void {
    this.waiting = this.waiting.filter(({ after }) => after <= this.ended);
    this.heard = this.ended;
    this.left = Math.min(this.left, this.ended);
  }

  /** The sources that came in the next passage. */
  takeFor(passage: string): PlacedSource[] {
    const placed: PlacedSource[] = [];
    let at = 0;
    for (const { event, after } of this.waiting) {
      while (this.left < after && at < passage.length) this.left += countVisible(passage.charAt(at++));
      if (this.left < after) break;
      placed.push({ event, at });
    }
    this.left += countVisible(passage.slice(at));
    this.waiting.splice(0, placed.length);
    return placed;
  }

  /** The sources that are left once all the text so far has gone, such as those in text that was not shown. */
  takeRest(): SourceEvent[] {
    this.left = this.heard;
    return this.waiting.splice(0).map(({ event }) => event);
  }
}

/** The events of a changed passage, with each source as near to its old place as can be told. */
export function withSources(original: string, changed: string, sources: readonly PlacedSource[]): ReplyEvent[] {
  let from = 0;
  const events = sources.flatMap(({ event, at }): ReplyEvent[] => {
    const start = from;
    from = Math.max(from, placeIn(changed, original.slice(0, at), original.slice(at)));
    return [{ type: 'text_delta', text: changed.slice(start, from) }, event];
  });
  events.push({ type: 'text_delta', text: changed.slice(from) });
  return events.filter((event) => event.type !== 'text_delta' || event.text !== '');
}

/** If the text on both sides has changed, the place is the end of the line with the same number. */
function placeIn(changed: string, before: string, after: string): number {
  if (changed.startsWith(before)) return before.length;
  if (changed.endsWith(after)) return changed.length - after.length;
  return changed.split('\n', before.split('\n').length).join('\n').length;
}
