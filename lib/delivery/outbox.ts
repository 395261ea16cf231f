import * as E from 'fp-ts/lib/Either.js';
import { defer, tap, type Observable } from 'rxjs';
import { toContent, type Button, type Message, type Receipt } from '../model/index.js';
import { canCarry, placeButtons, type Ending, type WriteLinks } from './buttons.js';
import type { Caller } from './calls/caller.js';
import type { CallFailure, Outcome } from './calls/outcome.js';
import type { Outgoing } from './calls/send.js';
import { Cap } from './cap.js';
import { overCap, refusedBy, type DeliveryFailure } from './failure.js';
import { sendAsFile, sendFile } from './files.js';
import { isStatus } from './previews/preview.js';
import type { PreviewChain } from './previews/previewChain.js';

/** A reply's finished messages: those that wait, those that have arrived, and why the rest cannot. */
export class Outbox {
  readonly waiting: Message[] = [];
  readonly receipts: Receipt[] = [];
  failure: DeliveryFailure | undefined;
  source: 'open' | 'complete' | 'failed' = 'open';
  /** The messages that came after the reply had halted. They are never sent. */
  private readonly late: Message[] = [];
  /** The buttons that have yet to be placed. */
  private buttons: readonly Button[] | undefined;
  private last: Ending['last'];
  /** The messages whose text the chat has, in a message or in a file. */
  private readonly inChat: Message[] = [];
  private readonly cap: Cap;

  constructor(
    private readonly caller: Caller,
    private readonly previews: PreviewChain,
    private readonly writeLinks: WriteLinks,
    private readonly onReceipt: (receipt: Receipt) => void,
  ) {
    const { transport, settings } = caller;
    this.cap = new Cap(transport, settings);
    if (settings.buttons.length > 0) this.buttons = settings.buttons;
  }

  get undelivered(): readonly Message[] {
    return [...this.waiting, ...this.late];
  }

  /** Whether the next message quotes the one that is being answered. It does so again after another reply's message. */
  get quotes(): boolean {
    const { settings, turn } = this.caller;
    if (settings.replyToMode !== 'first') return settings.replyToMode === 'all';
    return this.receipts.length === 0 || (turn?.sendQueue.lastSender ?? turn) !== turn;
  }

  /** Whether the chat has room for a preview of the next draft. */
  get mayPreview(): boolean {
    return this.waiting.length === 0 && this.cap.allowsPreview(this.receipts.length);
  }

  /** Whether the next message would carry the buttons if the source completed now. */
  get mayBeLast(): boolean {
    return this.buttons !== undefined && this.source === 'open' && this.waiting.length === 1;
  }

  add(message: Message): void {
    (this.caller.stop.isHalted ? this.late : this.waiting).push(message);
  }

  /** The message to send now, if any. */
  next(): Message | undefined {
    const [message] = this.waiting;
    const sent = this.receipts.length;
    if (message && this.cap.room(sent) === 0) this.failure ??= overCap(sent);
    return this.failure || (this.source === 'open' && this.cap.isNear(sent)) ? undefined : message;
  }

  /** Whether other replies let this message go. One whose preview is in the chat has its place, and need not wait. */
  maySend(message: Message): boolean {
    const { turn, clock } = this.caller;
    if (!turn || turn.sendQueue.ask(turn, clock.now())) return true;
    return this.previews.current?.presence === 'posted' && !message.file;
  }

  /** The Markdown of what the chat shows. */
  seen(): string {
    const { shown } = this.previews;
    const { origins } = this.caller;
    if (!shown || isStatus(shown)) return origins.markdownOf(this.inChat);
    return origins.markdownOf([...this.inChat, shown.update], { endsSettled: shown.isPartial });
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
    if (!buttons || this.source !== 'complete' || this.failure || receipts.length === 0) return undefined;
    this.buttons = undefined;
    const ending = { last, room: this.cap.room(receipts.length), reply: this.quotes, writeLinks };
    return defer(() => placeButtons(caller, buttons, ending)).pipe(
      tap((receipt) => {
        if (!caller.transport.buttons) this.inChat.push(receipt.message);
        this.record(receipt);
      }),
    );
  }

  private dispatch(message: Message): Observable<Outcome<Receipt>> {
    const { caller, previews, quotes } = this;
    if (this.overflows()) return sendAsFile(caller, previews, [...this.waiting], this.inChat, quotes);
    const outgoing: Outgoing = {
      message,
      reply: quotes,
      buttons: () => this.buttonsFor(message),
      onButtonsSent: () => (this.buttons = undefined),
    };
    return message.file ? sendFile(caller, previews, outgoing, message.file) : previews.finish(outgoing);
  }

  private buttonsFor(message: Message): readonly Button[] | undefined {
    const { buttons, caller } = this;
    if (!buttons || this.source !== 'complete' || this.waiting.length > 1 || message.file) return undefined;
    return canCarry(caller, caller.mention.contentOf(message)) ? buttons : undefined;
  }

  /** Whether the messages that wait are more than `maxMessages` has room for. */
  private overflows(): boolean {
    const { cap, waiting, buttons } = this;
    const sent = this.receipts.length;
    if (!cap.isNear(sent) || waiting.length === 1) return false;
    const last = waiting.at(-1) as Message;
    const buttonsNeedOne =
      buttons && this.source === 'complete' && (last.file || !canCarry(this.caller, toContent(last)));
    return waiting.length + (buttonsNeedOne ? 1 : 0) > cap.room(sent);
  }

  private accept(message: Message, receipt: Receipt): void {
    const { mention } = this.caller;
    // The receipt holds another message if this one went as plain text, or in the file for the rest of the reply.
    const mayTakeButtons = this.buttons && receipt.message === message && !message.file;
    this.last = mayTakeButtons ? { id: receipt.id, content: mention.contentOf(message) } : undefined;
    if (!receipt.message.file || receipt.fileNotSent) mention.markSent();
    // The file for the rest of a reply has the text of its messages, but not their files.
    for (const sent of receipt.holds?.filter((held) => !held.file) ?? [receipt.message]) this.inChat.push(sent);
    if (receipt.holds) this.waiting.length = 0;
    else this.waiting.shift();
    this.record(receipt);
  }

  private record(receipt: Receipt): void {
    this.receipts.push(receipt);
    this.caller.tell({ type: 'message', id: receipt.id, maybeRepeated: receipt.maybeRepeated });
    this.onReceipt(receipt);
  }

  private refuse(message: Message, failure: CallFailure): void {
    const { caller } = this;
    if (failure.kind === 'stopped' || caller.stop.isHalted) return;
    const mayCut = failure.kind === 'tooLong' && !message.file && !this.overflows();
    const smaller = mayCut ? caller.origins.alternativesTo(message).smaller() : [];
    if (smaller.length === 0) return void (this.failure = refusedBy(caller.transport.channel.id, failure));
    this.waiting.splice(0, 1, ...smaller);
    caller.absorb('sent-smaller', failure.reason);
  }
}
