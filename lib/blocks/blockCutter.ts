import type { Bounds } from '../markdown/split/passage.js';
import { madeFrom, TextPart, type Block, type Signal } from '../model/index.js';
import type { Gate } from '../support/join.js';
import { blockOf } from './block.js';
import { PartSplitter } from './partSplitter.js';

/** Cuts each text part of a reply into blocks, which a `text_reset` of their part makes void. */
export class BlockCutter {
  private splitter: PartSplitter | undefined;
  private part = new TextPart();

  constructor(
    private readonly bounds: Bounds,
    private readonly take: (block: Block) => void,
    private readonly gate?: Gate,
  ) {}

  text(text: string): void {
    this.splitter ??= new PartSplitter(this.bounds, (content, piece) =>
      this.take(madeFrom(blockOf(content.text, piece), [this.part])),
    );
    this.splitter.write(text);
    if (this.gate) this.splitter.advise(this.gate);
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') this.splitter?.close(event);
    else if (event.type === 'text_reset') this.part.void();
    else return;
    this.splitter = undefined;
    this.part = new TextPart();
  }
}
