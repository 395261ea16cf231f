import type { Message } from '../model/index.js';
import { ButtonQueue } from './buttonQueue.js';
import { pointerOf } from './buttons.js';
import type { Caller } from './calls/caller.js';
import type { DeliveryFailure } from './failure.js';
import { FileGroups } from './fileGroups.js';

/** A text part that had not ended when some of its messages came, so that a reset can still take those back. */
export interface OpenPart {
  readonly number: number;
  isVoid: boolean;
}

/** A reply's finished messages that have not been sent, and why they cannot be. */
export class Outbox {
  readonly waiting: Message[] = [];
  waitingChars = 0;
  failure: DeliveryFailure | undefined;
  isSourceOpen = true;
  readonly buttons: ButtonQueue;
  /** Missing until the reply has a file. */
  files: FileGroups | undefined;
  /** The files for which `maxMessages` left no room. */
  readonly leftOut: Message[] = [];
  /** The part of the newest message, if that is open. */
  private openPart: OpenPart | undefined;
  private parts: WeakMap<Message, OpenPart> | undefined;

  constructor(private readonly caller: Caller) {
    this.buttons = new ButtonQueue(caller);
  }

  get undelivered(): readonly Message[] {
    return [...this.leftOut, ...this.buttons.notSent, ...this.buttons.among(this.waiting)];
  }

  /** How many messages those that wait will be in the chat, where a file may carry its caption. */
  get places(): number {
    return this.files?.places ?? this.waiting.length;
  }

  /** Whether buttons may yet come for the next message, and its send is the best or the only way to put them there. */
  get mayGetButtons(): boolean {
    const { settings, transport } = this.caller;
    const isWorthATick = settings.buttons !== undefined || (transport.buttons !== undefined && !transport.buttons.add);
    return isWorthATick && this.isSourceOpen && this.waiting.length === 1 && !this.buttons.endsOnButtons;
  }

  /** `part` is the number of the open text part that the message is made of, if any. */
  add(message: Message, part?: number): void {
    const { transport, clock } = this.caller;
    if (message.buttons) return this.addWithButtons(message);
    if (message.file) this.files ??= new FileGroups(transport, this.waiting, this.buttons);
    this.files?.noteArrival(clock.now());
    this.buttons.countMessages(1);
    if (part !== this.openPart?.number)
      this.openPart = part === undefined ? undefined : { number: part, isVoid: false };
    this.splice(this.waiting.length, 0, [message], this.openPart);
  }

  private addWithButtons({ buttons = [], ...message }: Message): void {
    if (message.text !== pointerOf(this.caller)?.text) this.add(message);
    this.buttons.add(buttons);
  }

  partOf(message: Message): OpenPart | undefined {
    return this.parts?.get(message);
  }

  /** Makes a text part void, and drops its messages. The first that waits may be on its way, so it is left for `dropVoid`. */
  reset(part: number): OpenPart | undefined {
    const { openPart, waiting } = this;
    if (openPart?.number !== part) return undefined;
    openPart.isVoid = true;
    this.openPart = undefined;
    const from = Math.max(1, waiting.findLastIndex((message) => this.partOf(message) !== openPart) + 1);
    const count = Math.max(0, waiting.length - from);
    this.buttons.countMessages(-count);
    this.splice(from, count, []);
    return openPart;
  }

  /** Drops the first message if it is void. No call may be under way. */
  dropVoid(): void {
    const [first] = this.waiting;
    if (first && this.partOf(first)?.isVoid) this.take(1);
  }

  /** The first messages wait no more. `instead` are the parts that they were cut into, if they were refused. */
  take(count: number, instead: readonly Message[] = []): void {
    const first = this.waiting[0] as Message;
    if (first.file) this.files?.noteGone();
    this.splice(0, count, instead, this.partOf(first));
  }

  endSource(hasCompleted: boolean): void {
    this.isSourceOpen = false;
    const { buttons } = this.caller.settings;
    if (buttons && hasCompleted) this.buttons.addFromOption(buttons);
  }

  private splice(at: number, count: number, added: readonly Message[], part?: OpenPart): void {
    for (const { text } of this.waiting.splice(at, count, ...added)) this.waitingChars -= text.length;
    for (const message of added) {
      this.waitingChars += message.text.length;
      if (part) (this.parts ??= new WeakMap()).set(message, part);
    }
  }
}
