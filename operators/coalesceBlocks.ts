import { asyncScheduler, type MonoTypeOperatorFunction, type SchedulerLike } from 'rxjs';
import { checkBlock } from '../lib/blocks/block.js';
import { coalesceSettings, type CoalesceBlocksOptions } from '../lib/blocks/coalesceOptions.js';
import { joinBlocks } from '../lib/blocks/joinBlocks.js';
import { isVoid, madeFrom, partsOf, type Block, type TextPart } from '../lib/model/index.js';
import { operate } from '../lib/support/operate.js';

/**
 * Merges blocks that come close together, so that a fast model does not send a burst of small messages. A merge undoes
 * the cut between two blocks exactly. Blocks that were never one text are joined by a blank line.
 *
 * ```text
 * blocks  -a-b-c------d-|
 *         coalesceBlocks({ minChars: 0, idleMs: 3 })
 * merged  --------x-----(d|)  x: a, b and c
 * ```
 *
 * The text held leaves when the next block would take it past `maxChars` (2000), when `idleMs` (1000) passes while it
 * has `minChars` (800) or ends a text part, or when its oldest block has waited `maxWaitMs` (5000). A file
 * is never merged or held, and the text before it leaves first.
 *
 * When the source completes or fails, the text held is emitted first.
 */
export function coalesceBlocks(
  options: CoalesceBlocksOptions = {},
  scheduler: SchedulerLike = asyncScheduler,
): MonoTypeOperatorFunction<Block> {
  const { minChars, maxChars, idleMs, maxWaitMs } = coalesceSettings(options);

  return operate(({ emit, alarm }) => {
    let held: Block | undefined;
    let holdsLast = false;
    let deadline = 0;
    /** The text parts in `held`, and what was held before the newest of them began. */
    let parts: TextPart[] = [];
    let earlier: Block | undefined;

    const dropVoidText = (): void => {
      if (!parts.at(-1)?.isVoid) return;
      parts.pop();
      held = earlier;
    };
    const flush = (): void => {
      timer.clear();
      dropVoidText();
      if (held) emit(madeFrom(held, parts));
      held = undefined;
      parts = [];
      holdsLast = false;
    };
    const timer = alarm(scheduler, flush);

    const next = (block: Block): void => {
      dropVoidText();
      if (isVoid(block)) return;
      if (checkBlock(block).file) {
        flush();
        return emit(block);
      }
      if (block.text.trim() === '') {
        // An operator may have emptied it, but it can still end a text part.
        if (!held || !block.last) return;
        held = { ...held, last: true };
      } else {
        const joined = held && joinBlocks(held, block);
        if (joined && joined.text.length > maxChars) flush();
        if (!held) deadline = scheduler.now() + maxWaitMs;
        for (const part of partsOf(block)) {
          if (part === parts.at(-1)) continue;
          parts.push(part);
          earlier = held;
        }
        held = (held && joined) ?? block;
      }
      holdsLast ||= block.last === true;
      const ready = holdsLast || held.text.length >= minChars;
      timer.set(Math.max(0, Math.min(deadline - scheduler.now(), ready ? idleMs : Infinity)));
    };

    return { next, flush };
  });
}
