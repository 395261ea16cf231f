import { Observable, type Observer, type OperatorFunction, type Subscriber } from 'rxjs';
import type { ReplyInput } from '../model/index.js';
import { hasCode } from '../support/fastStrings.js';
import type { Gate } from '../support/join.js';
import { subscribeWithin } from '../support/subscribeWithin.js';

/** In UTF-16 code units: two or three seconds of a model's text. */
const ROOM = 512;
/** What may begin a tag or an image, which a filter acts on whatever the machines behind it wait for. */
const SCAFFOLDING = /[<[!◁【\ue200]/;

/**
 * Puts a gate in front of an operator. While that keeps it closed, tokens stop there. They go on as one when it opens,
 * when anything else comes, and when the reply ends in any way. An open gate can still be told to skim some text.
 */
export const gatherTokens =
  <Out>(behind: (gate: Gate) => OperatorFunction<ReplyInput, Out>): OperatorFunction<ReplyInput, Out> =>
  (source) =>
    new Observable((subscriber) => {
      const gatherer = new Gatherer();
      // The first teardown, so that the transcript of a cancelled reply still has all that the model wrote.
      subscriber.add(() => gatherer.open());
      new Observable<ReplyInput>((sink) => gatherer.read(source, sink)).pipe(behind(gatherer)).subscribe(subscriber);
    });

/**
 * With thousands of open replies, each object that a token passes is a cache miss, and each token that is kept for a
 * second is copied by the garbage collector. So this is the source's own observer, and it keeps only characters.
 */
class Gatherer implements Observer<ReplyInput>, Gate {
  private isClosed = false;
  private skimUpTo = 0;
  private awaited: number | undefined;
  private length = 0;
  private readonly units = new Uint16Array(ROOM);
  private sink: Subscriber<ReplyInput> | undefined;

  read(source: Observable<ReplyInput>, sink: Subscriber<ReplyInput>): void {
    this.sink = sink;
    subscribeWithin(sink, source, this);
  }

  next(input: ReplyInput): void {
    const token = typeof input === 'object' && input?.type === 'text_delta' ? input.text : input;
    if (typeof token === 'string') return this.text(token);
    this.release();
    this.skimUpTo = 0;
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

  skim(length: number, awaited?: number): void {
    this.skimUpTo = Math.min(length, ROOM);
    this.awaited = awaited;
  }

  private text(token: string): void {
    const { isClosed, awaited } = this;
    const isTelling = !isClosed && SCAFFOLDING.test(token);
    const isAwaited = awaited !== undefined && !isClosed && hasCode(token, awaited);
    if (!isTelling && !isAwaited && this.length + token.length <= (isClosed ? ROOM : this.skimUpTo)) {
      for (let at = 0; at < token.length; at += 1) this.units[this.length++] = token.charCodeAt(at);
      return;
    }
    this.skimUpTo = 0;
    this.sink?.next(this.take() + token);
    // What it means may show only with the next token.
    if (isTelling) this.skimUpTo = 0;
  }

  private release(): void {
    if (this.length > 0) this.sink?.next(this.take());
  }

  private take(): string {
    if (this.length === 0) return '';
    const units = this.units.subarray(0, this.length);
    this.length = 0;
    return Reflect.apply(String.fromCharCode, undefined, units);
  }
}
