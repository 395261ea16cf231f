import type { OperatorFunction } from 'rxjs';
import { blockOf } from '../lib/blocks/block.js';
import { joinBlocks } from '../lib/blocks/joinBlocks.js';
import { blockBounds, BREAK_ON, DEFAULT_BLOCK_SIZES, type BufferBlocksOptions } from '../lib/blocks/options.js';
import { Splitter } from '../lib/markdown/split/splitter.js';
import { madeFrom, readReply, TextPart, type Block, type ReplyInput } from '../lib/model/index.js';
import { operate } from '../lib/support/operate.js';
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
 * is one. On reaching `maxChars` (1200) it leaves at the best break it has. There is no timer. A `text_reset` drops
 * what is held of the part, here and in a later `coalesceBlocks` or `humanDelay`.
 *
 * When the source completes or fails, the text held is emitted first.
 */
export function bufferBlocks(options: BufferBlocksOptions = {}): OperatorFunction<ReplyInput, Block> {
  const bounds = blockBounds(options, DEFAULT_BLOCK_SIZES);
  const holds = choice('breakOn', options.breakOn, BREAK_ON) === 'message_end';

  return operate(({ emit }) => {
    const held: Block[] = [];
    const heldOfPart: Block[] = [];
    let splitter: Splitter | undefined;
    let part = new TextPart();

    // The end of a text part is no reason to break here, so two parts that fit one block share it.
    const hold = (block: Block): void => {
      const previous = held.at(-1);
      const joined = previous?.last && joinBlocks(previous, block);
      if (joined && joined.text.length <= bounds.maxChars) held[held.length - 1] = joined;
      else held.push(block);
    };

    const take = (block: Block): void => (holds ? void heldOfPart.push(block) : emit(madeFrom(block, [part])));

    return readReply({
      text(text) {
        splitter ??= new Splitter(bounds, (content, piece) => take(blockOf(content.text, piece)));
        splitter.write(text);
      },
      signal({ type }) {
        if (type === 'text_end') {
          splitter?.end();
          heldOfPart.forEach(hold);
        }
        if (type === 'text_reset') part.void();
        if (type === 'text_end' || type === 'text_reset') {
          splitter = undefined;
          heldOfPart.length = 0;
          part = new TextPart();
        }
        if (type === 'message_end') for (const block of held.splice(0)) emit(block);
      },
    });
  });
}
