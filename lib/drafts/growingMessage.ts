import { Chunker } from '../chunks/chunker.js';
import type { ChunkSettings } from '../chunks/options.js';
import { sameContent } from '../model/content.js';
import type { Bounds } from '../markdown/split/passage.js';
import type { Piece } from '../markdown/write/piece.js';
import { writePreview, writeUpTo } from './finishedLook.js';
import { Splitter } from '../markdown/split/splitter.js';
import type { Content, Message } from '../model/messages.js';

/** Chunks one text part as it is written, and draws the message that is not finished yet. */
export class GrowingMessage {
  private readonly chunker: Chunker;
  private readonly splitter: Splitter;
  /** Where blocks end, when the draft grows by whole blocks. */
  private readonly blocks: Splitter | undefined;
  private lastBlock: Piece | undefined;
  private shown: Content | undefined;
  private written = 0;
  /** The amount of text from which a redraw is worth trying. */
  private dueAt = 0;
  private fruitlessSince = 0;

  constructor(chunking: ChunkSettings, blocks: Bounds | undefined, emit: (message: Message) => void) {
    this.chunker = new Chunker(chunking, (message) => {
      this.shown = undefined;
      this.due();
      emit(message);
    });
    this.splitter = this.chunker.splitter;
    if (!blocks) return;
    this.blocks = new Splitter(blocks, (_, piece) => {
      this.lastBlock = piece;
      this.due();
    });
  }

  write(text: string): void {
    this.written += text.length;
    this.splitter.write(text);
    this.blocks?.write(text);
  }

  end(): void {
    this.splitter.end();
  }

  /** The draft, if there is one and it differs from the last. */
  redraw(): Content | undefined {
    if (this.written < this.dueAt) return undefined;
    const content = this.chunker.sendable(this.markdown());
    const changed = content !== undefined && !sameContent(content, this.shown);
    if (changed) {
      this.shown = content;
      this.fruitlessSince = this.written;
    }
    // A redraw that shows nothing is not throttled, so a long run of them backs off to stay linear.
    this.dueAt = this.blocks ? Infinity : this.written + 1 + ((this.written - this.fruitlessSince) >> 5);
    return changed ? content : undefined;
  }

  private markdown(): string {
    const held = this.splitter.held();
    if (!this.blocks) return writePreview(held);
    return this.lastBlock ? writeUpTo(held.piece, this.lastBlock) : '';
  }

  private due(): void {
    this.dueAt = 0;
    this.fruitlessSince = this.written;
  }
}
