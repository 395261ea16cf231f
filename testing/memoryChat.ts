import { BehaviorSubject } from 'rxjs';
import type { Content } from '../lib/model/messages.js';

export interface ShownMessage extends Content {
  readonly id: string;
  /** Whether it quotes the message that is being answered. */
  readonly reply: boolean;
  /** Whether it is a native stream that has not been stopped. */
  readonly streaming: boolean;
}

/** What a reader sees at one moment. A later change never alters it. */
export interface ChatView {
  readonly messages: readonly ShownMessage[];
  /** The native draft. It does not lapse: only a new message clears it. */
  readonly draft: Content | undefined;
  /** It does not lapse either: a new message or draft clears it. */
  readonly typing: boolean;
}

/** The platform's side of a chat. */
export class MemoryChat {
  readonly views = new BehaviorSubject<ChatView>({ messages: [], draft: undefined, typing: false });
  private posted = 0;

  find(id: string): ShownMessage | undefined {
    return this.views.value.messages.findLast((message) => message.id === id);
  }

  post(message: Omit<ShownMessage, 'id'>): { id: string } {
    const id = String(++this.posted);
    this.show({ messages: [...this.views.value.messages, { id, ...message }], draft: undefined, typing: false });
    return { id };
  }

  /** Puts `next` in the place of `old`, or nothing. */
  replace(old: ShownMessage, ...next: [ShownMessage] | []): void {
    const { messages } = this.views.value;
    this.show({ messages: messages.toSpliced(messages.lastIndexOf(old), 1, ...next) });
  }

  show(change: Partial<ChatView>): void {
    this.views.next({ ...this.views.value, ...change });
  }
}
