import * as E from 'fp-ts/lib/Either.js';
import { concat, concatMap, defer, of, tap, type Observable } from 'rxjs';
import type { Button, Message, Receipt } from '../model/index.js';
import { canCarry, placeButtons, type ButtonPlace } from './buttons.js';
import type { Caller } from './calls/caller.js';
import type { CallFailure } from './calls/outcome.js';
import { withPossibleCopies, type Delivered, type Outgoing } from './calls/send.js';
import { uploadAlbum, type FileToSend } from './calls/upload.js';
import { MessageCap } from './messageCap.js';
import { overCap, refusedBy } from './failure.js';
import { sendAsFile, sendFile, standsForText } from './files.js';
import type { Outbox } from './outbox.js';
import type { PreviewChain } from './previews/previewChain.js';
import { asShown, type SentMessage, type SentMessages } from './sentMessages.js';

/** Makes the calls that take a reply's messages and buttons from its outbox to the chat. */
export class Sender {
  private readonly cap: MessageCap;

  constructor(
    private readonly caller: Caller,
    private readonly previews: PreviewChain,
    private readonly outbox: Outbox,
    private readonly sent: SentMessages,
    private readonly onReceipt: (receipt: Receipt) => void,
  ) {
    this.cap = new MessageCap(caller, outbox, sent);
  }

  /** Whether the chat has room for a preview of the next draft. */
  get mayPreview(): boolean {
    return this.outbox.waiting.length === 0 && this.cap.allowsPreview;
  }

  /** How much longer the next message should wait, if it is a file that its caption or another image may yet join. */
  get gatherMs(): number {
    const { isSourceOpen, files } = this.outbox;
    return files && isSourceOpen ? files.waitMs(this.cap.mostInAnAlbum, this.caller.clock.now()) : 0;
  }

  /** The message to send now, if any. */
  next(): Message | undefined {
    const { outbox, cap } = this;
    const [message] = outbox.waiting;
    if (message && cap.room === 0) outbox.failure ??= overCap(this.sent.count);
    return outbox.failure || (outbox.isSourceOpen && cap.isNear) ? undefined : message;
  }

  /** Whether other replies let this message go. One whose preview is in the chat has its place, and need not wait. */
  maySend(message: Message): boolean {
    const { turn, clock } = this.caller;
    if (!turn || turn.sendQueue.ask(turn, clock.now())) return true;
    return this.previews.isPosted && !message.file;
  }

  /** Delivers the first message that waits, with those that share its upload, or all as a file if they are too many. */
  send(message: Message): Observable<unknown> {
    const { caller, previews, outbox, sent, cap } = this;
    return defer(() => {
      if (cap.overflows)
        return this.settle(message, sendAsFile(caller, previews, cap.forFile, sent.shown, sent.nextQuotes));
      const files = outbox.files?.next(cap.mostInAnAlbum).files ?? [];
      return files.length > 1 ? this.sendAlbum(files) : this.sendOne(message, files[0]);
    });
  }

  /** The calls for the first buttons that wait, if the messages before them have arrived without them. */
  sendButtons(): Observable<unknown> | undefined {
    const { caller, previews, outbox, sent } = this;
    const due = outbox.failure ? undefined : outbox.buttons.takeDue(outbox.waiting.length);
    // A reply with no message has nothing to put its last buttons under.
    if (!due || (due.isFromOption && sent.isEmpty)) return undefined;
    const place: ButtonPlace = {
      last: sent.takeForButtons(),
      room: this.cap.room,
      reply: sent.nextQuotes,
      clearPreview: () => (!due.isFromOption && previews.isPosted ? previews.clear() : of(undefined)),
      onGivenUp: () => outbox.buttons.giveUp(due.buttons),
    };
    return defer(() => placeButtons(caller, due.buttons, place)).pipe(
      tap((receipt) => this.record({ receipt, shows: caller.transport.buttons ? [] : [receipt.message] })),
    );
  }

  /** The calls that take the messages of a void text part out of the chat, if any are due. */
  takeBack(): Observable<unknown> | undefined {
    const { caller, previews, sent } = this;
    this.outbox.dropVoid();
    const removals = sent.removeVoid();
    if (!removals || !sent.isEmpty || caller.stop.isHalted) return removals;
    // The quote and the mention go with the first message. An edit of the preview could not bring them back, so it goes too.
    caller.mention.markRemoved();
    if (!previews.isPosted) return removals;
    return concat(
      removals,
      defer(() => previews.clear()),
    );
  }

  private sendOne(message: Message, file: FileToSend | undefined): Observable<unknown> {
    const { caller, previews, outbox } = this;
    let hasCarried = false;
    const outgoing: Outgoing = {
      message,
      reply: this.sent.nextQuotes,
      buttons: () => this.buttonsFor(message),
      onButtonsSent: () => {
        hasCarried = true;
        outbox.buttons.noteCarried();
      },
    };
    const delivered = file
      ? sendFile(caller, previews, outgoing, file).pipe(withPossibleCopies(outbox.files?.mayBeShowing ? 1 : 0))
      : previews.finish(outgoing);
    return this.settle(message, delivered, () => hasCarried);
  }

  /** If it fails, its images still wait, and each then has the fallbacks of a single file. */
  private sendAlbum(images: readonly FileToSend[]): Observable<unknown> {
    const { caller, previews } = this;
    const reply = this.sent.nextQuotes;
    return previews.clear().pipe(
      concatMap(() => uploadAlbum(caller, images, reply)),
      tap((outcome) => {
        if (E.isRight(outcome)) return outcome.right.forEach((receipt) => this.accept(receipt.message, receipt, false));
        if (outcome.left.kind === 'stopped' || caller.stop.isHalted) return;
        this.outbox.files?.noteRefused(images.length, outcome.left.possibleCopies !== undefined);
        caller.absorb('sent-one-by-one', outcome.left.reason);
      }),
    );
  }

  private buttonsFor(message: Message): readonly Button[] | undefined {
    const { caller, outbox } = this;
    const buttons = outbox.buttons.underNext(outbox.waiting.length);
    if (!buttons || message.file) return undefined;
    return canCarry(caller, caller.mention.contentOf(message)) ? buttons : undefined;
  }

  private settle(message: Message, delivered: Delivered, hasButtons?: () => boolean): Observable<unknown> {
    return delivered.pipe(
      tap((outcome) => {
        if (E.isRight(outcome)) this.accept(message, outcome.right, hasButtons?.() ?? false);
        else this.refuse(message, outcome.left);
      }),
    );
  }

  private accept(message: Message, given: Receipt, hasButtons: boolean): void {
    const { caller, outbox } = this;
    const { holds, caption } = given;
    // The receipt holds another message if this one went as plain text, or in the file for the rest of the reply.
    const takesButtons = !hasButtons && given.message === message && !message.file;
    const forButtons = takesButtons ? caller.mention.contentOf(message) : undefined;
    const receipt = { ...given, message: asShown(caller, given.id, given.message) };
    if (!receipt.message.file || receipt.fileNotSent) caller.mention.markSent();
    // The file for the rest of a reply has the text and the code of its messages, but not their other files.
    const shows: Message[] = holds ? [] : caption ? [receipt.message, caption] : [receipt.message];
    for (const held of holds ?? []) (held.file && !standsForText(held) ? outbox.leftOut : shows).push(held);
    if (holds) outbox.buttons.dropAllButLast();
    outbox.take(holds?.length ?? shows.length);
    this.record({ receipt, shows, part: outbox.partOf(message), forButtons });
  }

  private record(message: SentMessage): void {
    const { id, maybeRepeated } = message.receipt;
    this.sent.add(message);
    this.caller.tell({ type: 'message', id, maybeRepeated });
    this.onReceipt(message.receipt);
  }

  private refuse(message: Message, failure: CallFailure): void {
    const { caller, outbox } = this;
    if (failure.kind === 'stopped' || caller.stop.isHalted || outbox.partOf(message)?.isVoid) return;
    const mayDivide = (message.file || failure.kind === 'tooLong') && !this.cap.overflows;
    const parts = mayDivide ? caller.markup.alternativesTo(message)[message.file ? 'asText' : 'smaller']() : [];
    if (parts.length === 0) return void (outbox.failure = refusedBy(caller.transport.channel.id, failure));
    // An image's label is often its caption too, and the image as text already shows the label.
    const [, next] = outbox.waiting;
    const showsCaption =
      message.hasCaption && next?.isCaption && parts[0]?.text.replace(/^\[/, '').startsWith(next.text);
    outbox.take(showsCaption ? 2 : 1, parts);
    caller.absorb(message.file ? 'sent-as-text' : 'sent-smaller', failure.reason);
  }
}
