import { toContent, type Message } from '../model/index.js';
import { canCarry } from './buttons.js';
import type { Caller } from './calls/caller.js';
import type { Outbox } from './outbox.js';
import type { SentMessages } from './sentMessages.js';

/** The arithmetic of `maxMessages`: which of the messages that wait have room in the chat, and which go as one file. */
export class MessageCap {
  /** How many places are kept free: one for a file with the rest of the reply, and one for its buttons. */
  private readonly reserved: number;

  constructor(
    private readonly caller: Caller,
    private readonly outbox: Outbox,
    private readonly sent: SentMessages,
  ) {
    this.reserved = caller.transport.upload ? (caller.settings.buttons ? 2 : 1) : 0;
  }

  /** How many more messages there may be. */
  get room(): number {
    return Math.max(0, Math.min(this.optionRoom, this.platformRoom));
  }

  /** Whether the next message must wait for the reply's end, which shows if it goes alone or in a file with the rest. */
  get isNear(): boolean {
    return this.room <= this.reserved;
  }

  /** No preview takes a reserved place, since the platform may count it even after it has been removed for the file. */
  get allowsPreview(): boolean {
    return this.optionRoom > 0 && this.platformRoom > this.reserved;
  }

  /** Whether the messages that wait are more than there is room for. */
  get overflows(): boolean {
    if (!this.isNear) return false;
    const { places } = this.outbox;
    return places !== 1 && places + this.placesForButtons > this.room;
  }

  /** Each image counts as a message, and no album takes the places that are kept for the rest of the reply. */
  get mostInAnAlbum(): number {
    const { room, outbox } = this;
    if (room === Infinity) return room;
    const allFits = !outbox.isSourceOpen && outbox.places + (outbox.buttons.endsOnButtons ? 1 : 0) <= room;
    return allFits ? room : room - this.reserved;
  }

  /** The messages that go as one file. A last question stays out if there is room, so the reader sees what a click answers. */
  get forFile(): Message[] {
    const { waiting, buttons } = this.outbox;
    const last = waiting.at(-1) as Message;
    const isQuestion = !last.file && !last.isCaption && buttons.last.some(({ isFromOption }) => !isFromOption);
    const hasRoom = isQuestion && this.room >= 2 + this.placesForButtons;
    return waiting.slice(0, hasRoom ? -1 : undefined);
  }

  /** 1 if the buttons under the last message that waits need a message of their own, and else 0. */
  private get placesForButtons(): number {
    const { caller, outbox } = this;
    const buttons = outbox.buttons.last.flatMap((entry) => entry.buttons);
    // A chat with no buttons shows only those that are links.
    if (!buttons.some((button) => caller.transport.buttons || 'url' in button)) return 0;
    const last = outbox.waiting.at(-1) as Message;
    return last.file || last.isCaption || !canCarry(caller, toContent(last)) ? 1 : 0;
  }

  private get optionRoom(): number {
    return this.caller.settings.maxMessages - this.sent.count + this.sent.voidCount;
  }

  private get platformRoom(): number {
    return (this.caller.transport.maxMessages ?? Infinity) - this.sent.count;
  }
}
