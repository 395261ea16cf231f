import { Observable, type Observer, type OperatorFunction, type SchedulerLike, type Subscriber } from 'rxjs';
import { MAY_START } from '../filters/tags.js';
import type { ReplyInput } from '../model/index.js';
import { hasCode } from '../support/fastStrings.js';
import type { Gate } from '../support/gate.js';
import { subscribeWithin } from '../support/subscribeWithin.js';

/** In UTF-16 code units: two or three seconds of a model's text. */
const ROOM = 512;
/** What may begin a tag or an image. A filter must see that at once, since it can end or reset the text part. */
const MAY_OPEN_TAG = /[<[!◁【\ue200]/;
/** The start of a line, which may become the stay-silent token. */
const SHORT_LAST_LINE = /\n.{1,16}$/;
/** How much of the end of a text is looked at for what a filter may hold. */
const HELD_END = 24;

/**
 * Collects tokens in front of an operator, for as long as that says through the gate that it has no use for them. They go
 * on as one token when it asks for them, when any other event comes, and when the reply ends in any way. The result is for
 * one subscription.
 */
export function collectTokens<Out>(
  behind: (gate: Gate) => OperatorFunction<ReplyInput, Out>,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyInput, Out> {
  const collector = new Collector(scheduler);
  const operator = behind(collector);
  return (source) =>
    new Observable((subscriber) => {
      // The first teardown, so that the transcript of a cancelled reply still has all that the model wrote.
      subscriber.add(() => collector.open());
      new Observable<ReplyInput>((sink) => collector.read(source, sink)).pipe(operator).subscribe(subscriber);
    });
}

/**
 * With thousands of open replies, each object that a token passes is a cache miss, and each token that is kept for a
 * second is copied by the garbage collector. So this is the source's own observer, and it keeps only characters.
 */
class Collector implements Observer<ReplyInput>, Gate {
  lastInputAt = 0;
  private isClosed = false;
  private collectUpTo = 0;
  private awaited: number | undefined;
  private length = 0;
  private readonly units = new Uint16Array(ROOM);
  private sink: Subscriber<ReplyInput> | undefined;

  constructor(private readonly scheduler: SchedulerLike) {}

  read(source: Observable<ReplyInput>, sink: Subscriber<ReplyInput>): void {
    this.sink = sink;
    subscribeWithin(sink, source, this);
  }

  next(input: ReplyInput): void {
    this.lastInputAt = this.scheduler.now();
    const token = typeof input === 'object' && input?.type === 'text_delta' ? input.text : input;
    if (typeof token === 'string') return this.text(token);
    this.release();
    this.collectUpTo = 0;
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

  close(): void {
    this.isClosed = true;
  }

  open(): void {
    this.isClosed = false;
    this.release();
  }

  collect(length: number, awaited?: number): void {
    this.collectUpTo = Math.min(length, ROOM);
    this.awaited = awaited;
  }

  private text(token: string): void {
    const { isClosed, awaited } = this;
    const mayOpenTag = !isClosed && MAY_OPEN_TAG.test(token);
    const isAwaited = awaited !== undefined && !isClosed && hasCode(token, awaited);
    if (!mayOpenTag && !isAwaited && this.length + token.length <= (isClosed ? ROOM : this.collectUpTo)) {
      for (let at = 0; at < token.length; at += 1) this.units[this.length++] = token.charCodeAt(at);
      return;
    }
    this.collectUpTo = 0;
    const text = this.take() + token;
    this.pass(text);
    // A filter may hold the end of this text, such as `<` or `call`, so it must see the next token at once too.
    const end = text.slice(-HELD_END);
    if (mayOpenTag || MAY_START.test(end) || SHORT_LAST_LINE.test(end)) this.collectUpTo = 0;
  }

  release(): void {
    if (this.length > 0) this.pass(this.take());
  }

  /** An event and not a string, since the stage in front may have promised events to those behind. */
  private pass(text: string): void {
    this.sink?.next({ type: 'text_delta', text });
  }

  private take(): string {
    if (this.length === 0) return '';
    const units = this.units.subarray(0, this.length);
    this.length = 0;
    return Reflect.apply(String.fromCharCode, undefined, units);
  }
}
