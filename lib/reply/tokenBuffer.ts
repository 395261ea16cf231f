import type { Observable, Observer, SchedulerLike, Subscriber } from 'rxjs';
import type { ReplyInput } from '../model/index.js';
import type { Backlog } from '../support/gate.js';
import { subscribeWithin } from '../support/subscribeWithin.js';

/** In UTF-16 code units: two or three seconds of a model's text. */
const SIZE = 512;

/**
 * Keeps tokens from the stages behind it, and passes them on as one before any other event and before the reply ends.
 *
 * With thousands of open replies, each object that a token passes is a cache miss, and each token that is kept for a
 * second is copied by the garbage collector. So this is the source's own observer, and it keeps only characters.
 */
export abstract class TokenBuffer implements Observer<ReplyInput>, Backlog {
  lastInputAt = 0;
  /** How many characters the stages behind can do without. Any event but text sets it to 0. */
  protected keepUpTo = 0;
  private length = 0;
  private readonly units = new Uint16Array(SIZE);
  private sink: Subscriber<ReplyInput> | undefined;

  constructor(private readonly scheduler: SchedulerLike) {}

  read(source: Observable<ReplyInput>, sink: Subscriber<ReplyInput>): void {
    this.sink = sink;
    subscribeWithin(sink, source, this);
  }

  next(input: ReplyInput): void {
    this.lastInputAt = this.scheduler.now();
    const token = typeof input === 'object' && input?.type === 'text_delta' ? input.text : input;
    // An empty token would leave nothing to pass on later, and `failOnStall` would miss that sign of life.
    if (typeof token === 'string' && token !== '') return this.text(token);
    this.release();
    this.keepUpTo = 0;
    this.sink?.next(input);
  }

  error(error: unknown): void {
    this.release();
    this.sink?.error(error);
  }

  complete(): void {
    this.release();
    this.sink?.complete();
  }

  release(): void {
    if (this.length > 0) this.pass(this.take());
  }

  protected abstract text(token: string): void;

  /** Keeps a token if it fits, and says whether it did. */
  protected keep(token: string, upTo = this.keepUpTo): boolean {
    if (this.length + token.length > Math.min(upTo, SIZE)) return false;
    for (let at = 0; at < token.length; at += 1) this.units[this.length++] = token.charCodeAt(at);
    return true;
  }

  /** The last characters that it keeps. */
  protected last(count: number): string {
    return Reflect.apply(
      String.fromCharCode,
      undefined,
      this.units.subarray(Math.max(0, this.length - count), this.length),
    );
  }

  protected take(): string {
    if (this.length === 0) return '';
    const text = this.last(SIZE);
    this.length = 0;
    return text;
  }

  /** An event and not a string, since the stage in front may have promised events to those behind. */
  protected pass(text: string): void {
    this.sink?.next({ type: 'text_delta', text });
  }
}
