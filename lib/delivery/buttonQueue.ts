import type { Button, Message } from '../model/index.js';
import { messageOf } from '../support/redact.js';
import type { Caller } from './calls/caller.js';
import { checkButtons } from './checkButtons.js';
import { badButtons, type DeliveryFailure } from './failure.js';

/** Buttons that have yet to be placed. */
export interface WaitingButtons {
  readonly buttons: readonly Button[];
  /** How many of the reply's messages came before them. */
  readonly after: number;
  /** The message that they came in. Those of the `buttons` option have none. */
  readonly message: Message | undefined;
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

  noteMessage(): void {
    this.messages += 1;
  }

  /** Adds buttons under the newest message. `choose` may be the bot's own function. */
  add(choose: () => readonly Button[], message?: Message): void {
    try {
      const buttons = checkButtons(this.caller.transport, choose());
      if (buttons.length > 0) this.queue.push({ buttons, after: this.messages, message });
    } catch (cause) {
      this.failure ??= badButtons(cause);
      if (message) this.notSent.push(message);
      this.caller.absorb('buttons-not-sent', messageOf(cause));
    }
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
    for (const { message } of this.queue.splice(0, this.queue.length - this.last.length)) {
      if (message) this.notSent.push(message);
      this.caller.absorb('buttons-not-sent', 'maxMessages leaves no room for them.');
    }
  }

  /** The waiting messages, with those of the buttons in their places. */
  among(waiting: readonly Message[]): Message[] {
    const all = [...waiting];
    for (const entry of this.queue.toReversed())
      if (entry.message) all.splice(Math.max(0, this.before(entry, waiting.length)), 0, entry.message);
    return all;
  }

  /** How many of the waiting messages come before some buttons. */
  private before({ after }: WaitingButtons, waiting: number): number {
    return waiting - (this.messages - after);
  }
}
