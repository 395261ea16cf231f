import { Observable, type Observer, type OperatorFunction, type Subscriber } from 'rxjs';
import type { ReplyInput } from '../model/index.js';
import type { Gate } from '../support/join.js';
import { subscribeWithin } from '../support/subscribeWithin.js';

/** In UTF-16 code units: two or three seconds of a model's text. */
const ROOM = 512;

/**
 * Puts a gate in front of an operator. While that keeps it closed, tokens stop there. They go on as one when it opens,
 * when anything else comes, and when the reply ends in any way.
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
  private length = 0;
  private readonly units = new Uint16Array(ROOM);
  private sink: Subscriber<ReplyInput> | undefined;

  read(source: Observable<ReplyInput>, sink: Subscriber<ReplyInput>): void {
    this.sink = sink;
    subscribeWithin(sink, source, this);
  }

  next(input: ReplyInput): void {
    const token = typeof input === 'object' && input?.type === 'text_delta' ? input.text : input;
    if (this.isClosed && typeof token === 'string' && this.length + token.length <= ROOM) {
      for (let at = 0; at < token.length; at += 1) this.units[this.length++] = token.charCodeAt(at);
    } else {
      this.release();
      this.sink?.next(input);
    }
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

  private release(): void {
    if (this.length === 0) return;
    const text: string = Reflect.apply(String.fromCharCode, undefined, this.units.subarray(0, this.length));
    this.length = 0;
    this.sink?.next(text);
  }
}
