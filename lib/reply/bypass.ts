// A shortcut that changes no result. A user's `filter` must get each token as it comes, so tokens cannot be collected in
// front of our filters. But most tokens are plain text, which those would pass on unchanged. Such a token goes straight
// to the user's operator, and our filters read it later, together with its neighbours. Without this, a token
// takes three times as long.
import { defer, Observable, type SchedulerLike, type Subscriber } from 'rxjs';
import { isPlainText } from '../filters/plainText.js';
import type { ReplyEvent, ReplyInput } from '../model/index.js';
import type { Backlog } from '../support/gate.js';
import { isInspectable } from '../support/inspectable.js';
import { operate, type Machine } from '../support/operate.js';
import { subscribeWithin } from '../support/subscribeWithin.js';
import { pipeAll, type AnyOperator } from './stage.js';
import { TokenBuffer } from './tokenBuffer.js';

/**
 * Gives the pipe of the filters, and the operator at which the text that went around them comes back in. Whatever stands
 * between the two hears that text late, as the filters do. A filter that is not inspectable must pass all text unchanged.
 */
export function bypassed(
  filtersAfter: (backlog: Backlog) => readonly AnyOperator[],
  scheduler: SchedulerLike,
): [filters: AnyOperator, rejoin: AnyOperator] {
  // The user's operator may subscribe more than once, as `retry` does. Each time it reaches `rejoin`, and then `filters`.
  let newest: Bypass;
  const rejoin = (filtered: Observable<ReplyEvent>): Observable<ReplyEvent> =>
    new Observable((out) => (newest = new Bypass(scheduler, out)).readFiltered(filtered));
  const filters = (source: Observable<ReplyInput>): Observable<unknown> =>
    defer(() => {
      const bypass = newest;
      const operators = filtersAfter(bypass).map((operator) =>
        isInspectable(operator) ? operate((outlet) => bypass.consult(operator.create(outlet))) : operator,
      );
      return new Observable<ReplyInput>((sink) => bypass.read(source, sink)).pipe(pipeAll(operators));
    });
  return [filters, rejoin];
}

class Bypass extends TokenBuffer {
  private readonly machines: Machine<unknown>[] = [];
  /** How many of the characters that the filters give next have gone around them already. */
  private ahead = 0;
  private isSending = false;
  /** What the user's operator causes while it handles an event, such as a stop, must not overtake that event. */
  private waiting: (ReplyEvent | (() => void))[] | undefined;

  constructor(
    scheduler: SchedulerLike,
    private readonly out: Subscriber<ReplyEvent>,
  ) {
    super(scheduler);
  }

  consult(machine: Machine<unknown>): Machine<unknown> {
    this.machines.push(machine);
    return machine;
  }

  readFiltered(filtered: Observable<ReplyEvent>): void {
    subscribeWithin(this.out, filtered, {
      next: (event) => this.hearFiltered(event),
      error: (error: unknown) => this.send(() => this.out.error(error)),
      complete: () => this.send(() => this.out.complete()),
    });
  }

  override release(): void {
    this.keepUpTo = 0;
    super.release();
  }

  protected text(token: string): void {
    if (!this.isSending && (isPlainText(token) || isPlainText(token, this.last(2))) && this.keep(token)) {
      this.ahead += token.length;
      return this.send({ type: 'text_delta', text: token });
    }
    this.release();
    this.pass(token);
    if (this.isSending) return;
    this.keepUpTo = this.machines.reduce((room, machine) => Math.min(room, machine.plainRoom?.() ?? 0), Infinity);
  }

  private hearFiltered(event: ReplyEvent): void {
    if (this.ahead === 0 || event.type !== 'text_delta') return this.send(event);
    const text = event.text.slice(this.ahead);
    this.ahead = Math.max(0, this.ahead - event.text.length);
    if (text !== '') this.send({ type: 'text_delta', text });
  }

  /** Sends an event, or runs the function that ends the reply. */
  private send(first: ReplyEvent | (() => void)): void {
    if (this.isSending) return void (this.waiting ??= []).push(first);
    this.isSending = true;
    for (let next: typeof first | undefined = first; next; next = this.waiting?.shift()) {
      if (typeof next === 'function') next();
      else this.out.next(next);
    }
    this.isSending = false;
  }
}
