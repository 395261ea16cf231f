import { BehaviorSubject } from 'rxjs';
import type { Button, Content, ReplyFile } from '../lib/model/index.js';

export type ShownMessage<C extends Content = Content> = C & {
  readonly id: string;
  /** Whether it quotes the message that is being answered. */
  readonly reply: boolean;
  /** Whether it is a native stream that has not been stopped. */
  readonly streaming: boolean;
  /** A file that was uploaded. `text` is then its name. */
  readonly file?: ReplyFile;
  /** The caption that the file carried. */
  readonly caption?: C;
  /** Set if a file went as a document, because its `as` says so or because it was refused otherwise. */
  readonly asDocument?: true;
  /** On each image of an album: the id of its first. */
  readonly album?: string;
  readonly buttons?: readonly Button[];
};

/** What a reader sees at one moment. A later change never alters it. */
export interface ChatView<C extends Content = Content> {
  readonly messages: readonly ShownMessage<C>[];
  /** The native draft. It does not lapse: only a new message clears it. */
  readonly draft: C | undefined;
  /** It does not lapse either: a new message or draft clears it. */
  readonly typing: boolean;
}

/** The platform's side of a chat. */
export class MemoryChat<C extends Content> {
  readonly views = new BehaviorSubject<ChatView<C>>({ messages: [], draft: undefined, typing: false });
  private posted = 0;

  find(id: string): ShownMessage<C> | undefined {
    return this.views.value.messages.findLast((message) => message.id === id);
  }

  post(content: C, reply: boolean, streaming: boolean): { id: string } {
    const id = String(++this.posted);
    const message = { ...content, id, reply, streaming };
    this.show({ messages: [...this.views.value.messages, message], draft: undefined, typing: false });
    return { id };
  }

  /** Posts the images of an album, in one change. */
  postAlbum(images: readonly C[], reply: boolean): { ids: string[] } {
    const album = String(this.posted + 1);
    const posted = images.map((image) => ({ ...image, id: String(++this.posted), reply, streaming: false, album }));
    this.show({ messages: [...this.views.value.messages, ...posted], draft: undefined, typing: false });
    return { ids: posted.map(({ id }) => id) };
  }

  /** Puts `next` in the place of `old`, or nothing. */
  replace(old: ShownMessage<C>, ...next: [ShownMessage<C>] | []): void {
    const { messages } = this.views.value;
    this.show({ messages: messages.toSpliced(messages.lastIndexOf(old), 1, ...next) });
  }

  show(change: Partial<ChatView<C>>): void {
    this.views.next({ ...this.views.value, ...change });
  }
}
