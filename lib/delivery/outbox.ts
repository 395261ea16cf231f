import * as E from 'fp-ts/lib/Either.js';
import { concatMap, defer, of, tap, type Observable } from 'rxjs';
import { toContent, type Button, type Message, type Receipt } from '../model/index.js';
import { ButtonQueue } from './buttonQueue.js';
import { canCarry, placeButtons, type Ending, type WriteLinks } from './buttons.js';
import type { Caller } from './calls/caller.js';
import type { CallFailure, Outcome } from './calls/outcome.js';
import { flaggedIf, type Outgoing } from './calls/send.js';
import { uploadAlbum, type FileToSend } from './calls/upload.js';
import { Cap } from './cap.js';
import { overCap, refusedBy, type DeliveryFailure } from './failure.js';
import { FileGroups } from './fileGroups.js';
import { standsForText, sendAsFile, sendFile } from './files.js';
import { isStatus } from './previews/preview.js';
import type { PreviewChain } from './previews/previewChain.js';

/** A reply's finished messages: those that wait, those that have arrived, and why the rest cannot. */
export class Outbox {
  readonly waiting: Message[] = [];
  readonly receipts: Receipt[] = [];
  waitingChars = 0;
  failure: DeliveryFailure | undefined;
  source: 'open' | 'complete' | 'failed' = 'open';
  /** The messages that came after the reply had halted. They are never sent. */
  private readonly late: Message[] = [];
  /** The files for which `maxMessages` left no room. */
  private readonly leftOut: Message[] = [];
  private readonly buttons: ButtonQueue;
  private last: Ending['last'];
  /** Whether the send that is being made has carried buttons. */
  private hasCarried = false;
  /** The messages whose text the chat has, in a message or in a file. */
  private readonly inChat: Message[] = [];
  private readonly cap: Cap;
  private readonly fileGroups: FileGroups;

  constructor(
    private readonly caller: Caller,
    private readonly previews: PreviewChain,
    private readonly writeLinks: WriteLinks,
    private readonly onReceipt: (receipt: Receipt) => void,
  ) {
    const { transport, settings } = caller;
    this.cap = new Cap(transport, settings);
    this.buttons = new ButtonQueue(caller);
    this.fileGroups = new FileGroups(transport, this.waiting, () => this.buttons.messagesBefore(this.waiting.length));
  }

  get undelivered(): readonly Message[] {
    return [...this.leftOut, ...this.buttons.notSent, ...this.buttons.among(this.waiting), ...this.late];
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

  /** Whether buttons may yet come for the next message, and its send is the best or the only way to put them there. */
  get mayGetButtons(): boolean {
    const { settings, transport } = this.caller;
    const isWorthATick = settings.buttons !== undefined || (transport.buttons !== undefined && !transport.buttons.add);
    return isWorthATick && this.source === 'open' && this.waiting.length === 1 && !this.buttons.endsOnButtons;
  }

  /** How much longer the next message should wait, if it is a file that its caption or another image may yet join. */
  get gatherMs(): number {
    return this.source === 'open' ? this.fileGroups.waitMs(this.mostInAnAlbum, this.caller.clock.now()) : 0;
  }

  add(message: Message): void {
    if (this.caller.stop.isHalted) return void this.late.push(message);
    if (message.buttons) return this.addWithButtons(message);
    this.fileGroups.noteArrival(this.caller.clock.now());
    this.buttons.noteMessage();
    this.changeWaiting(this.waiting.length, 0, [message]);
  }

  private addWithButtons({ buttons = [], ...message }: Message): void {
    const [pointer = message] = this.writeLinks([]);
    if (message.text !== pointer.text) this.add(message);
    this.buttons.add(() => buttons, { ...pointer, buttons });
  }

  endSource(end: 'complete' | 'failed'): void {
    this.source = end;
    const { buttons } = this.caller.settings;
    if (buttons && end === 'complete') this.buttons.add(buttons);
  }

  /** No more will be sent. Buttons that were not valid fail the reply only now, so that they cost no text. */
  close(): void {
    this.failure ??= this.buttons.failure;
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
    const shown = this.previews.leftInChat;
    const { origins } = this.caller;
    if (!shown || isStatus(shown)) return origins.markdownOf(this.inChat);
    return origins.markdownOf([...this.inChat, shown.update], { endsSettled: shown.isPartial });
  }

  /** Delivers the first message that waits, with those that share its upload, or all as a file if they are too many. */
  send(message: Message): Observable<unknown> {
    return defer(() => {
      const files = message.file && !this.overflows() ? this.fileGroups.next(this.mostInAnAlbum).files : [];
      return files.length > 1 ? this.sendAlbum(files) : this.sendOne(message, files[0]);
    });
  }

  private sendOne(message: Message, file: FileToSend | undefined): Observable<unknown> {
    return this.dispatch(message, file).pipe(
      tap((outcome) => (E.isRight(outcome) ? this.accept(message, outcome.right) : this.refuse(message, outcome.left))),
    );
  }

  /** The calls for the first buttons that wait, if the messages before them have arrived without them. */
  sendButtons(): Observable<unknown> | undefined {
    const { buttons, caller, last, previews, receipts, writeLinks } = this;
    const due = this.failure ? undefined : buttons.takeDue(this.waiting.length);
    // A reply with no message has nothing to put its last buttons under.
    if (!due || (!due.message && receipts.length === 0)) return undefined;
    this.last = undefined;
    const ending: Ending = {
      last,
      room: this.cap.room(receipts.length),
      reply: this.quotes,
      writeLinks,
      clearPreview: () => (due.message && previews.current?.presence === 'posted' ? previews.clear() : of(undefined)),
      onGivenUp: () => due.message && buttons.notSent.push(due.message),
    };
    return defer(() => placeButtons(caller, due.buttons, ending)).pipe(
      tap((receipt) => {
        if (!caller.transport.buttons) this.inChat.push(receipt.message);
        this.record(receipt);
      }),
    );
  }

  /** If it fails, its images still wait, and each then has the fallbacks of a single file. */
  private sendAlbum(images: readonly FileToSend[]): Observable<unknown> {
    const { caller, previews, quotes } = this;
    return previews.clear().pipe(
      concatMap(() => uploadAlbum(caller, images, quotes)),
      tap((outcome) => {
        if (E.isRight(outcome)) return outcome.right.forEach((receipt) => this.accept(receipt.message, receipt));
        if (outcome.left.kind === 'stopped' || caller.stop.isHalted) return;
        this.fileGroups.noteRefused(images.length, outcome.left.mayHaveArrived === true);
        caller.absorb('sent-one-by-one', outcome.left.reason);
      }),
    );
  }

  /** Each image counts as a message, and no album takes the places that are kept for the rest of the reply. */
  private get mostInAnAlbum(): number {
    const sent = this.receipts.length;
    const room = this.cap.room(sent);
    if (room === Infinity) return room;
    const allFits = this.source !== 'open' && this.fileGroups.places + (this.buttons.endsOnButtons ? 1 : 0) <= room;
    return allFits ? room : this.cap.unreserved(sent);
  }

  private dispatch(message: Message, file: FileToSend | undefined): Observable<Outcome<Receipt>> {
    const { caller, previews, quotes } = this;
    if (this.overflows()) return sendAsFile(caller, previews, this.forFile(), this.inChat, quotes);
    const outgoing: Outgoing = {
      message,
      reply: quotes,
      buttons: () => this.buttonsFor(message),
      onButtonsSent: () => {
        this.hasCarried = true;
        this.buttons.noteCarried();
      },
    };
    if (!file) return previews.finish(outgoing);
    return sendFile(caller, previews, outgoing, file).pipe(flaggedIf(() => this.fileGroups.mayBeShowing));
  }

  private buttonsFor(message: Message): readonly Button[] | undefined {
    const { caller } = this;
    const buttons = this.buttons.underNext(this.waiting.length);
    if (!buttons || message.file) return undefined;
    return canCarry(caller, caller.mention.contentOf(message)) ? buttons : undefined;
  }

  /** Whether the messages that wait are more than `maxMessages` has room for. */
  private overflows(): boolean {
    const { cap } = this;
    const sent = this.receipts.length;
    if (!cap.isNear(sent)) return false;
    const { places } = this.fileGroups;
    if (places === 1) return false;
    return places + this.placesForButtons > cap.room(sent);
  }

  /** 1 if the buttons under the last message that waits need a message of their own, and else 0. */
  private get placesForButtons(): number {
    const { caller, waiting } = this;
    const buttons = this.buttons.last.flatMap((entry) => entry.buttons);
    // A chat with no buttons shows only those that are links.
    if (!buttons.some((button) => caller.transport.buttons || 'url' in button)) return 0;
    const last = waiting.at(-1) as Message;
    return last.file || last.isCaption || !canCarry(caller, toContent(last)) ? 1 : 0;
  }

  /** The messages that go as one file. A last question stays out if there is room, so the reader sees what a click answers. */
  private forFile(): Message[] {
    const { waiting } = this;
    const last = waiting.at(-1) as Message;
    const isQuestion = !last.file && !last.isCaption && this.buttons.last.some(({ message }) => message);
    const hasRoom = isQuestion && this.cap.room(this.receipts.length) >= 2 + this.placesForButtons;
    return waiting.slice(0, hasRoom ? -1 : undefined);
  }

  private accept(message: Message, receipt: Receipt): void {
    const { mention } = this.caller;
    // The receipt holds another message if this one went as plain text, or in the file for the rest of the reply.
    const mayTakeButtons = !this.hasCarried && receipt.message === message && !message.file;
    this.last = mayTakeButtons ? { id: receipt.id, content: mention.contentOf(message) } : undefined;
    this.hasCarried = false;
    if (receipt.holds) this.buttons.dropAllButLast();
    if (!receipt.message.file || receipt.fileNotSent) mention.markSent();
    // The file for the rest of a reply has the text and the code of its messages, but not their other files.
    for (const held of receipt.holds ?? []) (held.file && !standsForText(held) ? this.leftOut : this.inChat).push(held);
    if (!receipt.holds) this.inChat.push(receipt.message);
    if (receipt.caption) this.inChat.push(receipt.caption);
    if (message.file) this.fileGroups.noteGone();
    this.changeWaiting(0, receipt.holds?.length ?? (receipt.caption ? 2 : 1), []);
    this.record(receipt);
  }

  private changeWaiting(at: number, count: number, added: readonly Message[]): void {
    for (const { text } of this.waiting.splice(at, count, ...added)) this.waitingChars -= text.length;
    for (const { text } of added) this.waitingChars += text.length;
  }

  private record(receipt: Receipt): void {
    this.receipts.push(receipt);
    this.caller.tell({ type: 'message', id: receipt.id, maybeRepeated: receipt.maybeRepeated });
    this.onReceipt(receipt);
  }

  private refuse(message: Message, failure: CallFailure): void {
    const { caller } = this;
    if (failure.kind === 'stopped' || caller.stop.isHalted) return;
    const mayDivide = (message.file || failure.kind === 'tooLong') && !this.overflows();
    const parts = mayDivide ? caller.origins.alternativesTo(message)[message.file ? 'asText' : 'smaller']() : [];
    if (parts.length === 0) return void (this.failure = refusedBy(caller.transport.channel.id, failure));
    if (message.file) this.fileGroups.noteGone();
    // An image's label is often its caption too, and the image as text already shows the label.
    const [, next] = this.waiting;
    const showsCaption =
      message.hasCaption && next?.isCaption && parts[0]?.text.replace(/^\[/, '').startsWith(next.text);
    this.changeWaiting(0, showsCaption ? 2 : 1, parts);
    caller.absorb(message.file ? 'sent-as-text' : 'sent-smaller', failure.reason);
  }
}
