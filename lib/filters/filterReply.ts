import type { OperatorFunction } from 'rxjs';
import { isCutShort, readReply } from '../model/index.js';
import type { ReplyEvent, ReplyInput, ReplyListener, Signal } from '../model/index.js';
import { joinable } from '../support/join.js';
import type { Machine } from '../support/operate.js';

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
  /** How many characters it has taken out that do not count towards the limit on a text part. */
  uncounted?(): number;
}

export type CreateFilter = (pass: (event: ReplyEvent) => void) => Filter;

/**
 * Makes an operator of a filter. An error leaves the text part open, because a `text_end` would make the next filter
 * take half a token for the whole text and release it. A `text_end` or `text_reset` whose text was all removed is
 * dropped too.
 */
export function filterReply(create: CreateFilter): OperatorFunction<ReplyInput, ReplyEvent> {
  return joinFilters([create]);
}

/** Filters that follow one another, under one subscription. */
export function joinFilters(creators: readonly CreateFilter[]): OperatorFunction<ReplyInput, ReplyEvent> {
  return joinable<ReplyInput, ReplyEvent>(({ emit }) => {
    const guards: Guard[] = [];
    const readers: Machine<ReplyInput>[] = [];
    let next: (event: ReplyEvent) => void = emit;
    for (const create of creators.toReversed()) {
      const guard = new Guard(create, next, guards[0]);
      const reader = readReply(guard);
      guards.unshift(guard);
      readers.unshift(reader);
      next = reader.next.bind(reader);
    }
    return {
      next: next as (input: ReplyInput) => void,
      flush: (failed) =>
        readers.forEach((reader, at) => {
          reader.flush(failed);
          if (!failed) guards[at]?.filter.complete?.();
        }),
    };
  });
}

/** Stands before and after a filter. A class, since with thousands of open replies each closure is a cache miss. */
class Guard implements ReplyListener {
  readonly filter: Filter;
  private inText = false;
  private hasFailed = false;
  private isDiscarding = false;
  private sources: Signal[] | undefined;

  constructor(
    create: CreateFilter,
    private readonly emit: (event: ReplyEvent) => void,
    private readonly following: Guard | undefined,
  ) {
    this.filter = create(this.pass.bind(this));
  }

  text(text: string): void {
    let at = 0;
    while (this.sources && at < text.length) {
      this.filter.text(text.charAt(at++));
      if (!this.filter.holds?.()) this.releaseSources();
    }
    if (at < text.length) this.filter.text(at === 0 ? text : text.slice(at));
  }

  signal(event: Signal): void {
    if (event.type === 'text_reset') return this.reset(event);
    if (this.hasFailed) return;
    if (event.type === 'source' && this.filter.holds?.()) return void (this.sources ??= []).push(event);
    if (isCutShort(event)) this.filter.cutShort?.();
    this.filter.signal(event);
  }

  uncounted(): number {
    return this.filter.uncounted?.() ?? this.following?.uncounted() ?? 0;
  }

  failed(): void {
    this.hasFailed = true;
    this.filter.failed?.();
  }

  private releaseSources(): void {
    for (const source of this.sources ?? []) this.emit(source);
    this.sources = undefined;
  }

  private reset(event: Signal): void {
    this.sources = undefined;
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
      this.releaseSources();
      if (!this.inText) return;
      this.inText = false;
    }
    this.emit(event);
  }
}
