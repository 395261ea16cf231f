import type { OperatorFunction } from 'rxjs';
import { isCutShort, readReply } from '../model/index.js';
import type { ReplyEvent, ReplyInput, ReplyListener, Signal } from '../model/index.js';
import { operate } from '../support/operate.js';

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
  complete?(): void;
}

/**
 * Makes an operator of a filter. An error leaves the text part open, because a `text_end` would make the next filter
 * take half a token for the whole text and release it. A `text_end` or `text_reset` whose text was all removed is
 * dropped too.
 */
export function filterReply(
  create: (pass: (event: ReplyEvent) => void) => Filter,
): OperatorFunction<ReplyInput, ReplyEvent> {
  return operate(({ emit }) => {
    const guard = new Guard(create, emit);
    const reader = readReply(guard);
    return {
      next: reader.next.bind(reader),
      flush(failed) {
        reader.flush(failed);
        if (!failed) guard.filter.complete?.();
      },
    };
  });
}

/** Stands before and after a filter. A class, since with thousands of open replies each closure is a cache miss. */
class Guard implements ReplyListener {
  readonly filter: Filter;
  private inText = false;
  private hasFailed = false;
  private isDiscarding = false;

  constructor(
    create: (pass: (event: ReplyEvent) => void) => Filter,
    private readonly emit: (event: ReplyEvent) => void,
  ) {
    this.filter = create(this.pass.bind(this));
  }

  text(text: string): void {
    this.filter.text(text);
  }

  signal(event: Signal): void {
    if (event.type === 'text_reset') return this.reset(event);
    if (this.hasFailed) return;
    if (isCutShort(event)) this.filter.cutShort?.();
    this.filter.signal(event);
  }

  failed(): void {
    this.hasFailed = true;
  }

  private reset(event: Signal): void {
    this.isDiscarding = true;
    if (this.filter.reset) this.filter.reset();
    else this.filter.signal({ type: 'text_end' });
    this.isDiscarding = false;
    this.pass(event);
  }

  private pass(event: ReplyEvent): void {
    if (this.isDiscarding && (event.type === 'text_delta' || event.type === 'text_end')) return;
    if (event.type === 'text_delta') this.inText = true;
    else if (event.type === 'text_end' || event.type === 'text_reset') {
      if (!this.inText) return;
      this.inText = false;
    }
    this.emit(event);
  }
}
