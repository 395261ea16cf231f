import type { OperatorFunction } from 'rxjs';
import { fileBlock } from '../lib/blocks/block.js';
import { BlockCutter } from '../lib/blocks/blockCutter.js';
import { HeldBlocks } from '../lib/blocks/heldBlocks.js';
import { BLOCK_OPTIONS, blockBounds, DEFAULT_BLOCK_SIZES, FLUSH_POINTS } from '../lib/blocks/options.js';
import type { BufferBlocksOptions } from '../lib/blocks/options.js';
import { readAnswer, type Block, type ReplyInput } from '../lib/model/index.js';
import type { Gate } from '../lib/support/gate.js';
import { operate } from '../lib/support/operate.js';
import { knownOptions } from '../lib/support/knownOptions.js';
import { choice } from '../lib/support/options.js';

/**
 * Gathers a model's tokens into blocks: passages of Markdown that each render correctly alone.
 *
 * ```text
 * tokens  --a--b--c--d--|     a: 'One ', b: 'two.\n\n', c: 'Three ', d: 'four.'
 *         bufferBlocks({ minChars: 5 })
 * blocks  --------x-----(y|)  x: 'One two.', y: 'Three four.'
 * ```
 *
 * A block leaves at the first preferred break at or past `minChars` (800), as soon as the text after it shows that it
 * is one. On reaching `maxChars` (1200) it leaves at the best break it has. There is no timer. A file is a block of
 * its own, and so are `buttons`. A `text_reset` drops what is held of the part. If some of it has left, an empty block that `voids` it follows,
 * for a later `coalesceBlocks` or `humanDelay`.
 *
 * When the source completes or fails, the text held is emitted first. Text that an error, `wrapUp` or the token limit
 * cut short ends as a draft of it would, and at the token limit a line `[…]` follows.
 */
export function bufferBlocks(options: BufferBlocksOptions = {}): OperatorFunction<ReplyInput, Block> {
  return bufferBlocksBehind(undefined, options);
}

/** `bufferBlocks`, as `streamReply` runs it. */
export function bufferBlocksBehind(
  gate: Gate | undefined,
  options: BufferBlocksOptions,
): OperatorFunction<ReplyInput, Block> {
  const bounds = blockBounds(knownOptions(options, BLOCK_OPTIONS), DEFAULT_BLOCK_SIZES);
  const breakOn = choice('breakOn', options.breakOn, FLUSH_POINTS);
  const holds = breakOn !== 'text_end';

  return operate<ReplyInput, Block>(({ emit }) => {
    const held = new HeldBlocks(bounds.maxChars);
    const heldOfPart: Block[] = [];
    const cutter = new BlockCutter(bounds, holds ? (block) => heldOfPart.push(block) : emit, gate);

    return readAnswer({
      text: (text) => cutter.text(text),
      signal(event) {
        const { type } = event;
        cutter.signal(event);
        if (type === 'text_end') for (const block of heldOfPart.splice(0)) held.add(block);
        if (type === 'text_reset') heldOfPart.length = 0;
        if (type === 'file' && holds) held.add(fileBlock(event.file));
        else if (type === 'file') emit(fileBlock(event.file));
        if (type === 'message_end' || type === 'buttons' || type === breakOn)
          for (const block of held.take()) emit(block);
        if (type === 'buttons') emit({ text: '', buttons: event.buttons, last: true });
      },
    });
  });
}
