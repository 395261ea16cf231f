import { Observable, type MonoTypeOperatorFunction, type OperatorFunction, type SchedulerLike } from 'rxjs';
import { MAY_START } from '../filters/tags.js';
import type { ReplyInput } from '../model/index.js';
import { hasCode } from '../support/fastStrings.js';
import type { Gate } from '../support/gate.js';
import { TokenBuffer } from './tokenBuffer.js';

/** What may begin a tag or an image. A filter must see that at once, since it can end or reset the text part. */
const MAY_OPEN_TAG = /[<[!◁【\ue200]/;
/** The start of a line, which may become the stay-silent token. */
const SHORT_LAST_LINE = /\n.{1,16}$/;
/** How much of the end of a text is looked at for what a filter may hold. */
const HELD_END = 24;

/**
 * Collects tokens at the place where `build` puts `collect` in its pipe, for as long as a later operator says through the
 * gate that it has no use for them. They go on as one token when it asks for them, when any other event comes, and when
 * the reply ends in any way. The result is for one subscription.
 */
export function collectTokens<Out>(
  build: (collect: MonoTypeOperatorFunction<ReplyInput>, gate: Gate) => OperatorFunction<ReplyInput, Out>,
  scheduler: SchedulerLike,
): OperatorFunction<ReplyInput, Out> {
  const collector = new Collector(scheduler);
  const operator = build((source) => new Observable((sink) => collector.read(source, sink)), collector);
  return (source) =>
    new Observable((subscriber) => {
      // The first teardown, so that the transcript of a cancelled reply still has all that the model wrote.
      // An arrow function here would keep `operator` alive, and with it all that the stages were built from.
      subscriber.add(collector.open.bind(collector));
      source.pipe(operator).subscribe(subscriber);
    });
}

class Collector extends TokenBuffer implements Gate {
  private isClosed = false;
  private awaited: number | undefined;

  close(): void {
    this.isClosed = true;
  }

  open(): void {
    this.isClosed = false;
    this.release();
  }

  collect(length: number, awaited?: number): void {
    this.keepUpTo = length;
    this.awaited = awaited;
  }

  protected text(token: string): void {
    const { isClosed, awaited } = this;
    const mayOpenTag = !isClosed && MAY_OPEN_TAG.test(token);
    const isAwaited = awaited !== undefined && !isClosed && hasCode(token, awaited);
    if (!mayOpenTag && !isAwaited && this.keep(token, isClosed ? Infinity : this.keepUpTo)) return;
    this.keepUpTo = 0;
    const text = this.take() + token;
    this.pass(text);
    // A filter may hold the end of this text, such as `<` or `call`, so it must see the next token at once too.
    const end = text.slice(-HELD_END);
    if (mayOpenTag || MAY_START.test(end) || SHORT_LAST_LINE.test(end)) this.keepUpTo = 0;
  }
}
