import type { Button, Message } from '../model/index.js';
import { messageOf } from '../support/redact.js';
import { pointerOf } from './buttons.js';
import type { Caller } from './calls/caller.js';
import { checkButtons } from './checkButtons.js';
import { badButtons, type DeliveryFailure } from './failure.js';

/** Buttons that have yet to be placed. */
interface WaitingButtons {
  readonly buttons: readonly Button[];
  /** How many of the reply's messages came before them. */
  readonly after: number;
  /** Whether they are those of the `buttons` option, as against some that came among the messages. */
  readonly isFromOption: boolean;
}

/**
 * A reply's buttons, each with its place among the messages. They wait apart from those, since they mostly need no
 * message of their own. `waiting` is always how many messages have not been sent yet.
 */
export class ButtonQueue {
  /** Why some were left out. The reply goes on, and fails with this at its end. */
  failure: DeliveryFailure | undefined;
  /** The messages of buttons that were left out or given up. */
  readonly notSent: Message[] = [];
  private readonly queue: WaitingButtons[] = [];
  private messages = 0;

  constructor(private readonly caller: Caller) {}

  /** Whether the newest message has buttons under it. */
  get endsOnButtons(): boolean {
    return this.queue.at(-1)?.after === this.messages;
  }

  /** The buttons under the newest message. */
  get last(): readonly WaitingButtons[] {
    return this.endsOnButtons ? this.queue.filter(({ after }) => after === this.messages) : [];
  }

  /** So many messages have been added at the end of those that wait, or taken from there if it is negative. */
  countMessages(added: number): void {
    this.messages += added;
  }

  /** Adds buttons under the newest message. */
  add(buttons: readonly Button[]): void {
    if (!this.tryToAdd(() => buttons, false)) this.giveUp(buttons);
  }

  /** `choose` may be the bot's own function. */
  addFromOption(choose: () => readonly Button[]): void {
    this.tryToAdd(choose, true);
  }

  giveUp(buttons: readonly Button[]): void {
    this.notSent.push(this.messageWith(buttons));
  }

  /** The buttons that go under the next message. */
  underNext(waiting: number): readonly Button[] | undefined {
    const [first] = this.queue;
    return first && this.before(first, waiting) === 1 ? first.buttons : undefined;
  }

  /** How many of the waiting messages come before any buttons. */
  messagesBefore(waiting: number): number {
    const [first] = this.queue;
    return first ? this.before(first, waiting) : Infinity;
  }

  /** Takes the first buttons, if every message before them has been sent. */
  takeDue(waiting: number): WaitingButtons | undefined {
    const [first] = this.queue;
    return first && this.before(first, waiting) <= 0 ? this.queue.shift() : undefined;
  }

  /** The next message has carried its buttons. */
  noteCarried(): void {
    this.queue.shift();
  }

  /** The waiting messages have gone as one file. Under that, a reader could not tell what each button answers. */
  dropAllButLast(): void {
    for (const { buttons } of this.queue.splice(0, this.queue.length - this.last.length)) {
      this.giveUp(buttons);
      this.caller.absorb('buttons-not-sent', 'maxMessages leaves no room for them.');
    }
  }

  /** The waiting messages, with those of the buttons in their places. */
  among(waiting: readonly Message[]): Message[] {
    const all = [...waiting];
    for (const entry of this.queue.toReversed())
      if (!entry.isFromOption || this.messages > 0)
        all.splice(Math.max(0, this.before(entry, waiting.length)), 0, this.messageWith(entry.buttons));
    return all;
  }

  private tryToAdd(choose: () => readonly Button[], isFromOption: boolean): boolean {
    try {
      const buttons = checkButtons(this.caller.transport, choose());
      if (buttons.length > 0) this.queue.push({ buttons, after: this.messages, isFromOption });
      return true;
    } catch (cause) {
      this.failure ??= badButtons(cause);
      this.caller.absorb('buttons-not-sent', messageOf(cause));
      return false;
    }
  }

  private messageWith(buttons: readonly Button[]): Message {
    return { type: 'message', text: '', ...pointerOf(this.caller), buttons };
  }

  /** How many of the waiting messages come before some buttons. */
  private before({ after }: WaitingButtons, waiting: number): number {
    return waiting - (this.messages - after);
  }
}
