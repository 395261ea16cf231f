import * as E from 'fp-ts/lib/Either.js';
import { defer, tap, type Observable } from 'rxjs';
import type { Message, Receipt } from '../model/index.js';
import { refusedBy, type Breakdown } from './breakdown.js';
import type { Caller } from './calls/caller.js';
import type { Setback } from './calls/outcome.js';
import type { Fallback } from './previews/fallback.js';
import type { Seat } from './seat.js';

/** A reply's finished messages: those that wait, those that have arrived, and why the rest cannot. */
export class Outbox {
  readonly waiting: Message[] = [];
  readonly receipts: Receipt[] = [];
  breakdown: Breakdown | undefined;

  constructor(
    private readonly caller: Caller,
    private readonly preview: Fallback,
    private readonly seat: Seat | undefined,
  ) {}

  /** Whether the next message quotes the one that is being answered. */
  get quotes(): boolean {
    const { replyToMode } = this.caller.settings;
    if (replyToMode !== 'first') return replyToMode === 'all';
    return this.receipts.length === 0 || this.seat?.wasTalkedOver === true;
  }

  /** Whether the next message may go. One that has its place in the chat already need not wait for other replies. */
  mayGo(): boolean {
    return !this.seat || this.seat.askFloor(this.caller.clock.now()) || this.preview.current?.presence === 'posted';
  }

  /** The Markdown of what the chat shows. */
  seen(): string {
    const { shown } = this.preview;
    const updates = this.receipts.map(({ message }) => message);
    const isAnswer = shown && !(shown.update.type === 'draft' && shown.update.status);
    return this.caller.origins.markdownOf(isAnswer ? [...updates, shown.update] : updates, isAnswer && shown.isPartial);
  }

  /** Delivers the first message that waits. */
  send(message: Message, onReceipt: (receipt: Receipt) => void): Observable<unknown> {
    return defer(() => this.preview.finish(message, this.quotes)).pipe(
      tap((outcome) =>
        E.isRight(outcome) ? onReceipt(this.accept(outcome.right)) : this.refuse(message, outcome.left),
      ),
    );
  }

  private accept(receipt: Receipt): Receipt {
    this.waiting.shift();
    this.receipts.push(receipt);
    this.caller.tell({ type: 'message', id: receipt.id, maybeRepeated: receipt.maybeRepeated });
    return receipt;
  }

  private refuse(message: Message, setback: Setback): void {
    const { caller } = this;
    if (setback.kind === 'stopped' || caller.brake.is('halted')) return;
    const smaller = setback.kind === 'tooLong' ? caller.origins.originOf(message).smaller() : [];
    if (smaller.length === 0) return void (this.breakdown = refusedBy(caller.transport.channel.id, setback));
    this.waiting.splice(0, 1, ...smaller);
    caller.absorb('sent-smaller', setback.reason);
  }
}
