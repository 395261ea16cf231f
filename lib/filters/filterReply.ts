import type { OperatorFunction } from 'rxjs';
import { endsHolding, fromHeld, isCutShort, readReply, toHeld } from '../model/index.js';
import type { HeldEvent, MessageEnd, ReplyEvent, ReplyInput, ReplyListener, Signal } from '../model/index.js';
import { inspectable } from '../support/inspectable.js';
import type { Machine } from '../support/operate.js';
import { callback, matching } from '../support/options.js';

/** Decides which of a reply's text goes on. It hears nothing more once the source has failed. */
export interface Filter {
  text(text: string): void;
  signal(event: Signal): void;
  /**
   * The open text part is void: forget what is held of it. A filter without this hears a `text_end`, and the text that
   * it then releases is dropped. Either way the `text_reset` is passed on for it.
   */
  reset?(): void;
  /** A stop or the token limit has cut the open part short: drop what is undecided. Its `text_end` follows. */
  cutShort?(): void;
  /** Whether text is held back. A `source` then waits, so that it still follows the text that it backs. */
  holds?(): boolean;
  /** The source has failed: the last chance to pass on text. */
  failed?(): void;
  complete?(): void;
  /** How many characters it has removed in all. By default, that is how many more it has heard than passed on. */
  removed?(): number;
}

export type CreateFilter = (pass: (event: ReplyEvent) => void) => Filter;

/**
 * Makes an operator of a filter. With a `name`, each `message_end` says under that name how much text it has removed.
 *
 * An error leaves the text part open, because a `text_end` would make the next filter take half a token for the whole
 * text and release it. A `text_end` or `text_reset` whose text was all removed is dropped too.
 */
export function filterReply(create: CreateFilter, name?: string): OperatorFunction<ReplyInput, ReplyEvent> {
  callback('The argument of filterReply', create);
  if (name !== undefined) matching("A filter's name", name, /\S/, 'a string that is not blank');
  return inspectable<ReplyInput, ReplyEvent>(({ emit }) => new FilterRun(create, name, emit));
}

/** Stands before and after a filter, and does for it what every filter would otherwise have to. */
class FilterRun implements Machine<ReplyInput>, ReplyListener {
  private readonly reader = readReply(this);
  private readonly filter: Filter & Pick<Machine<ReplyInput>, 'plainRoom'>;
  private state: 'running' | 'discarding' | 'failed' = 'running';
  /** The characters of the open part that the filter has heard, and that it has passed on. */
  private heard = 0;
  private passed = 0;
  /** The difference between the two in earlier parts, and how much has been reported as removed. */
  private removedEarlier = 0;
  private reported = 0;
  private sources: Signal[] | undefined;
  /** A second filter, for the copies of what `finalAnswerOnly` holds. Else a stop would release them unfiltered. */
  private forHeld: FilterRun | undefined;

  constructor(
    private readonly create: CreateFilter,
    private readonly name: string | undefined,
    private readonly emit: (event: ReplyEvent) => void,
  ) {
    this.filter = create(this.pass.bind(this));
  }

  next(input: ReplyInput): void {
    if (this.forHeld && endsHolding(input)) this.forHeld = undefined;
    this.reader.next(input);
  }

  flush(failed: boolean): void {
    this.reader.flush(failed);
    if (!failed) this.filter.complete?.();
  }

  plainRoom(): number {
    return this.sources ? 0 : Math.min(this.reader.plainRoom?.() ?? 0, this.filter.plainRoom?.() ?? 0);
  }

  text(text: string): void {
    this.heard += text.length;
    let at = 0;
    while (this.sources && at < text.length) {
      this.filter.text(text.charAt(at++));
      if (!this.filter.holds?.()) this.releaseSources();
    }
    if (at < text.length) this.filter.text(at === 0 ? text : text.slice(at));
  }

  signal(event: Signal): void {
    if (event.type === 'text_reset') return this.reset(event);
    if (this.state === 'failed') return;
    if (event.type === 'source' && this.filter.holds?.()) return void (this.sources ??= []).push(event);
    if (isCutShort(event)) this.filter.cutShort?.();
    if (event.type === 'text_end') [this.removedEarlier, this.heard] = [this.removedEarlier + this.heard, 0];
    this.filter.signal(event);
  }

  held(event: HeldEvent): void {
    this.forHeld ??= new FilterRun(this.create, this.name, (filtered) => this.emit(toHeld(filtered)));
    this.forHeld.next(fromHeld(event));
  }

  failed(): void {
    this.state = 'failed';
    this.filter.failed?.();
  }

  private releaseSources(): void {
    for (const source of this.sources ?? []) this.emit(source);
    this.sources = undefined;
  }

  private reset(event: Signal): void {
    this.sources = undefined;
    this.heard = 0;
    this.state = 'discarding';
    if (this.filter.reset) this.filter.reset();
    else this.filter.signal({ type: 'text_end' });
    this.state = 'running';
    this.pass(event);
  }

  private pass(event: ReplyEvent): void {
    const { type } = event;
    if (this.state === 'discarding' && (type === 'text_delta' || type === 'text_end')) return;
    if (type === 'text_delta') this.passed += event.text.length;
    else if (type === 'text_end' || type === 'text_reset') {
      this.releaseSources();
      if (this.passed === 0) return;
      if (type === 'text_end') this.removedEarlier -= this.passed;
      this.passed = 0;
    }
    this.emit(type === 'message_end' ? this.withReport(event) : event);
  }

  private withReport(event: MessageEnd): MessageEnd {
    const chars = (this.filter.removed?.() ?? this.removedEarlier) - this.reported;
    if (this.name === undefined || chars <= 0) return event;
    this.reported += chars;
    return { ...event, filtered: [...(event.filtered ?? []), { by: this.name, chars }] };
  }
}
