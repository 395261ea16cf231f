import * as E from 'fp-ts/lib/Either.js';
import { defer, tap, type Observable } from 'rxjs';
import type { Button, Message, Receipt } from '../model/index.js';
import { overCap, refusedBy, type Breakdown } from './breakdown.js';
import { canCarry, placeButtons, type Ending, type WriteLinks } from './buttons.js';
import type { Caller, Cargo } from './calls/caller.js';
import type { Outcome, Setback } from './calls/outcome.js';
import { isFile } from './calls/upload.js';
import { Cap } from './cap.js';
import { sendAsFile, sendFile } from './files.js';
import type { Fallback } from './previews/fallback.js';
import { isStatus } from './previews/preview.js';

/** A reply's finished messages: those that wait, those that have arrived, and why the rest cannot. */
export class Outbox implements Cargo {
  readonly waiting: Message[] = [];
  readonly receipts: Receipt[] = [];
  breakdown: Breakdown | undefined;
  source: 'open' | 'complete' | 'failed' = 'open';
  /** The buttons that have yet to be placed. */
  private buttons: readonly Button[] | undefined;
  private last: Ending['last'];
  /** What the reader has been given to read. */
  private readonly read: Message[] = [];
  private readonly cap: Cap;

  constructor(
    private readonly caller: Caller,
    private readonly preview: Fallback,
    private readonly writeLinks: WriteLinks,
    private readonly onReceipt: (receipt: Receipt) => void,
  ) {
    const { transport, settings } = caller;
    this.cap = new Cap(transport, settings);
    if (settings.buttons.length > 0) this.buttons = settings.buttons;
    caller.cargo = this;
  }

  /** Whether the next message quotes the one that is being answered. */
  get quotes(): boolean {
    const { settings, seat } = this.caller;
    if (settings.replyToMode !== 'first') return settings.replyToMode === 'all';
    return this.receipts.length === 0 || seat?.wasTalkedOver === true;
  }

  /** Whether a draft has a place in the chat. */
  get mayPreview(): boolean {
    return this.waiting.length === 0 && this.cap.allowsPreview(this.receipts.length);
  }

  /** Whether the next message would carry the buttons, were the source to complete now. */
  get mayBeLast(): boolean {
    return this.buttons !== undefined && this.source === 'open' && this.waiting.length === 1;
  }

  /** The message to send now, if any. */
  next(): Message | undefined {
    const [message] = this.waiting;
    const sent = this.receipts.length;
    if (message && this.cap.room(sent) === 0) this.breakdown ??= overCap(sent);
    return this.breakdown || (this.source === 'open' && this.cap.isNear(sent)) ? undefined : message;
  }

  /** Whether a message may go. One that has its place in the chat already need not wait for other replies. */
  mayGo(message: Message): boolean {
    const { seat, clock } = this.caller;
    return !seat || seat.askFloor(clock.now()) || (this.preview.current?.presence === 'posted' && !message.file);
  }

  /** The Markdown of what the chat shows. */
  seen(): string {
    const { read, preview } = this;
    const { shown } = preview;
    const isAnswer = shown && !isStatus(shown);
    return this.caller.origins.markdownOf(isAnswer ? [...read, shown.update] : read, isAnswer && shown.isPartial);
  }

  /** Delivers the first message that waits, or all of them as a file if they are too many. */
  send(message: Message): Observable<unknown> {
    return defer(() => this.dispatch(message)).pipe(
      tap((outcome) => (E.isRight(outcome) ? this.accept(message, outcome.right) : this.refuse(message, outcome.left))),
    );
  }

  /** The calls that a whole reply's buttons still need, once its messages have arrived. */
  sendButtons(): Observable<unknown> | undefined {
    const { buttons, caller, last, receipts, writeLinks } = this;
    if (!buttons || this.source !== 'complete' || this.breakdown || receipts.length === 0) return undefined;
    this.buttons = undefined;
    const ending = { last, room: this.cap.room(receipts.length), reply: this.quotes, writeLinks };
    return defer(() => placeButtons(caller, buttons, ending)).pipe(
      tap((receipt) => {
        if (!caller.transport.buttons) this.read.push(receipt.message);
        this.record(receipt);
      }),
    );
  }

  buttonsFor(message: Message): readonly Button[] | undefined {
    const isLast = this.source === 'complete' && this.waiting.length === 1;
    return this.buttons && isLast && canCarry(this.caller, message) ? this.buttons : undefined;
  }

  onCarried(): void {
    this.buttons = undefined;
  }

  private dispatch(message: Message): Observable<Outcome<Receipt>> {
    const { caller, preview, quotes } = this;
    if (this.overflows()) return sendAsFile(caller, preview, [...this.waiting], quotes);
    return isFile(message) ? sendFile(caller, preview, message, quotes) : preview.finish(message, quotes);
  }

  private overflows(): boolean {
    const { cap, waiting, buttons } = this;
    const sent = this.receipts.length;
    if (!cap.isNear(sent) || waiting.length === 1) return false;
    const buttonsNeedOne = buttons && this.source === 'complete' && !canCarry(this.caller, waiting.at(-1) as Message);
    return waiting.length + (buttonsNeedOne ? 1 : 0) > cap.room(sent);
  }

  private accept(message: Message, receipt: Receipt): void {
    const { mention } = this.caller;
    const original = mention.without(receipt.message);
    if (!original.file || receipt.fileNotSent) mention.spend();
    this.last = original === message && !message.file ? receipt : undefined;
    // The file that holds the rest of a reply carries its text, but not its files.
    for (const read of receipt.holds?.filter((held) => !held.file) ?? [original]) this.read.push(read);
    if (receipt.holds) this.waiting.length = 0;
    else this.waiting.shift();
    this.record(original === receipt.message ? receipt : { ...receipt, message: original });
  }

  private record(receipt: Receipt): void {
    this.receipts.push(receipt);
    this.caller.tell({ type: 'message', id: receipt.id, maybeRepeated: receipt.maybeRepeated });
    this.onReceipt(receipt);
  }

  private refuse(message: Message, setback: Setback): void {
    const { caller } = this;
    if (setback.kind === 'stopped' || caller.brake.is('halted')) return;
    const mayCut = setback.kind === 'tooLong' && !message.file && !this.overflows();
    const smaller = mayCut ? caller.origins.originOf(message).smaller() : [];
    if (smaller.length === 0) return void (this.breakdown = refusedBy(caller.transport.channel.id, setback));
    this.waiting.splice(0, 1, ...smaller);
    caller.absorb('sent-smaller', setback.reason);
  }
}
