import type { Bounds } from '../markdown/split/passage.js';
import type { Block, Signal } from '../model/index.js';
import type { Gate } from '../support/gate.js';
import { blockOf } from './block.js';
import { PartSplitter } from './partSplitter.js';

/** Cuts each text part of a reply into blocks. If a part is reset after it gave some, a block that `voids` them follows. */
export class BlockCutter {
  private splitter: PartSplitter | undefined;
  private part = 1;
  private partHasBlocks = false;

  constructor(
    private readonly bounds: Bounds,
    private readonly take: (block: Block) => void,
    private readonly gate?: Gate,
  ) {}

  text(text: string): void {
    this.splitter ??= new PartSplitter(this.bounds, (content, piece) => {
      this.partHasBlocks = true;
      this.take(blockOf(content.text, piece, this.part, this.bounds.reading.choice));
    });
    this.splitter.write(text);
    if (this.gate) this.splitter.advise(this.gate);
  }

  signal(event: Signal): void {
    if (event.type === 'text_end') this.splitter?.close(event);
    else if (event.type !== 'text_reset') return;
    else if (this.partHasBlocks) this.take({ text: '', voids: this.part });
    this.splitter = undefined;
    this.part += 1;
    this.partHasBlocks = false;
  }
}
