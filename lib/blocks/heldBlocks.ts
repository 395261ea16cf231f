import type { Block } from '../model/index.js';
import { closeFence, PART_GAP } from './joinBlocks.js';

/** Blocks that wait. The end of a text part is no reason to break here, so parts that fit one block share it. */
export class HeldBlocks {
  /** Each group becomes one block. Joining them one by one would take quadratic time. */
  private readonly groups: Block[][] = [];
  /** The length of the last group, with the gap before another part. */
  private length = 0;

  constructor(private readonly maxChars: number) {}

  add(block: Block): void {
    const group = this.groups.at(-1);
    const previous = group?.at(-1);
    if (group && previous?.last && !previous.file && !block.file) {
      this.length += closeFence(previous).length + PART_GAP.length;
      if (this.length + block.text.length <= this.maxChars) return void group.push(block);
    }
    this.groups.push([block]);
    this.length = 0;
  }

  take(): Block[] {
    return this.groups.splice(0).map((group) =>
      group[0]?.file
        ? group[0]
        : {
            ...group.at(-1),
            text: group
              .map((block, index) => (index < group.length - 1 ? closeFence(block) : block.text))
              .join(PART_GAP),
            seam: group.flatMap(({ seam = [] }) => seam),
          },
    );
  }
}
