import { isPicture, toContent, type Message, type Transport } from '../model/index.js';
import type { ButtonQueue } from './buttonQueue.js';
import { albumItemOf, type FileToSend } from './calls/upload.js';

/** How long an image waits for another, and any file for its caption. */
const LONGEST_WAIT_MS = 250;

/** The files that one call sends: none if the next message is text, and several for an album. */
interface Group {
  readonly files: readonly FileToSend[];
  /** Whether the message after those that wait could still go in the same call. */
  readonly mayGrow: boolean;
}

/** Decides which of the messages that wait go in one upload: a file with its caption, or images in a row as an album. */
export class FileGroups {
  private lastArrivalAt = -Infinity;
  /** The images of a refused album that have yet to go, one by one. */
  private refused = { left: 0, mayHaveArrived: false };

  constructor(
    private readonly transport: Transport,
    /** The outbox's own list, which changes. */
    private readonly waiting: readonly Message[],
    /** Buttons end an album, as text does. */
    private readonly buttons: ButtonQueue,
  ) {}

  /** How many messages those that wait will be, when each file carries its caption where it can. */
  get places(): number {
    return this.waiting.length - this.waiting.filter((_, at) => this.fileAt(at)?.caption).length;
  }

  /** Whether the chat may already show the next file, in an album that had no answer. */
  get mayBeShowing(): boolean {
    return this.refused.left > 0 && this.refused.mayHaveArrived;
  }

  noteArrival(now: number): void {
    this.lastArrivalAt = now;
  }

  noteRefused(images: number, mayHaveArrived: boolean): void {
    this.refused = { left: images, mayHaveArrived };
  }

  /** A file has stopped waiting, whether it arrived or not. */
  noteGone(): void {
    this.refused.left = Math.max(0, this.refused.left - 1);
  }

  /** How much longer the next upload should wait for what may join it. */
  waitMs(most: number, now: number): number {
    return this.next(most).mayGrow ? Math.max(0, this.lastArrivalAt + LONGEST_WAIT_MS - now) : 0;
  }

  /** The next upload, of at most so many files. */
  next(most: number): Group {
    const { waiting, transport } = this;
    const first = this.fileAt(0);
    if (!first) return { files: [], mayGrow: false };
    const files = [first];
    let end = first.caption ? 2 : 1;
    const isAlbum = this.refused.left === 0 && this.fitAnAlbum(files);
    const hasRoom = (): boolean => isAlbum && files.length < most && end < this.buttons.messagesBefore(waiting.length);
    while (hasRoom()) {
      const next = this.fileAt(end);
      if (!next || !this.fitAnAlbum([...files, next])) break;
      files.push(next);
      end += next.caption ? 2 : 1;
    }
    const awaitsCaption = transport.captions !== undefined && waiting.at(-1)?.hasCaption === true;
    return { files, mayGrow: end === waiting.length && (awaitsCaption || hasRoom()) };
  }

  private fileAt(at: number): FileToSend | undefined {
    const { transport } = this;
    const [message, next] = [this.waiting[at], this.waiting[at + 1]];
    if (!message?.file) return undefined;
    const { file } = message;
    const carriesNext =
      transport.upload && message.hasCaption && next?.isCaption && transport.captions?.fit(toContent(next), file);
    return { message, file, caption: carriesNext ? next : undefined };
  }

  private fitAnAlbum(files: readonly FileToSend[]): boolean {
    const { transport } = this;
    if (!transport.upload || !transport.albums || !files.every(({ file }) => isPicture(file))) return false;
    return transport.albums.fit(files.map(albumItemOf));
  }
}
